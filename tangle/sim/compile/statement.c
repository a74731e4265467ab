/* Statements, which become labels and jumps in the order of the source, as code.h requires. */
#include "compiler.h"

enum { NO_LABEL = -1, MAX_LABELS = 4096 };

typedef struct {
    const Token *name;
    int label;
    bool is_placed;
} NamedLabel;

typedef struct {
    Node *value; /* a variable */
    Node *tests; /* a block of jumps, one for each case */
    int otherwise;
} Switch;

typedef struct Flow {
    int on_break, on_continue;
    Switch *in_switch;
    LIST(NamedLabel) named;
} Flow;

static void parse_statement(Compiler *c, Node *block);

static int new_label(Compiler *c)
{
    return (int)c->function->label_count++;
}

static void place(Compiler *c, Node *block, int label)
{
    Node *node = node_new(c, NODE_LABEL, block->at, c->void_type, NULL, NULL);
    node->number = label;
    node_add(c, block, node);
}

static void jump(Compiler *c, Node *block, const Token *at, int label, Node *test, bool when)
{
    Node *node = node_new(c, NODE_JUMP, at, c->void_type, test, NULL);
    node->number = label;
    node->when = when;
    node_add(c, block, node);
}

static Node *new_block(Compiler *c)
{
    return node_new(c, NODE_BLOCK, peek(c), c->void_type, NULL, NULL);
}

static Node *parse_test(Compiler *c)
{
    expect(c, "(");
    Node *test = node_condition(c, parse_expression(c));
    expect(c, ")");
    return test;
}

/* Attributes here, such as opencl_unroll_hint, belong to a statement. */
static bool starts_declaration(Compiler *c)
{
    const Token *start = c->next;
    parse_attributes(c, &(Attributes){0});
    bool declares = starts_type(peek(c)) && !is(peek(c) + 1, ":");
    if (declares)
        c->next = start;
    return declares;
}

static Node *parse_block(Compiler *c)
{
    Node *block = new_block(c);
    expect(c, "{");
    while (!failed(c) && !accept(c, "}")) {
        if (peek(c)->kind == TOKEN_END)
            fail(c, block->at, "this '{' is never closed with '}'");
        else if (starts_declaration(c))
            parse_declaration(c, block);
        else
            parse_statement(c, block);
    }
    return block;
}

static void parse_if(Compiler *c, Node *block, const Token *at)
{
    int end = new_label(c);
    for (;;) {
        int next = new_label(c);
        jump(c, block, at, next, parse_test(c), false);
        parse_statement(c, block);
        bool has_else = accept(c, "else");
        if (has_else)
            jump(c, block, at, end, NULL, true);
        place(c, block, next);
        if (has_else && is(peek(c), "if")) {
            at = take(c);
            continue;
        }
        if (has_else)
            parse_statement(c, block);
        break;
    }
    place(c, block, end);
}

static void parse_loop(Compiler *c, Node *outer, const Token *at)
{
    Flow *flow = c->flow, before = *flow;
    uint32_t mark = scope_open(c);
    Node *block = new_block(c), *test = NULL, *step = NULL;
    int top = new_label(c);
    flow->on_break = new_label(c);
    flow->on_continue = new_label(c);
    if (is(at, "for")) {
        expect(c, "(");
        if (starts_declaration(c)) {
            parse_declaration(c, block);
        } else if (!accept(c, ";")) {
            node_add(c, block, parse_expression(c));
            expect(c, ";");
        }
        test = is(peek(c), ";") ? NULL : node_condition(c, parse_expression(c));
        expect(c, ";");
        step = is(peek(c), ")") ? NULL : parse_expression(c);
        expect(c, ")");
    } else if (is(at, "while")) {
        test = parse_test(c);
    }
    place(c, block, top);
    if (test)
        jump(c, block, at, flow->on_break, test, false);
    parse_statement(c, block);
    place(c, block, flow->on_continue);
    if (step)
        node_add(c, block, step);
    if (is(at, "do")) {
        at = peek(c);
        expect(c, "while");
        jump(c, block, at, top, parse_test(c), true);
        expect(c, ";");
    } else {
        jump(c, block, at, top, NULL, true);
    }
    place(c, block, flow->on_break);
    flow->on_break = before.on_break;
    flow->on_continue = before.on_continue;
    scope_close(c, mark);
    node_add(c, outer, block);
}

static void parse_switch(Compiler *c, Node *outer, const Token *at)
{
    Flow *flow = c->flow, before = *flow;
    Node *block = new_block(c), *body = new_block(c);
    expect(c, "(");
    Node *value = node_value(c, parse_expression(c));
    expect(c, ")");
    if (!is_integer(value->type))
        value = fail(c, at, "a switch needs an integer, not '%s'", type_text(c, value->type));
    const Node *kept = node_temporary(c, at, type_promoted(c, value->type), value);
    node_add(c, block, kept->a);
    Switch cases = {node_variable(c, at, kept->symbol), new_block(c), NO_LABEL};
    flow->in_switch = &cases;
    flow->on_break = new_label(c);
    parse_statement(c, body);
    node_add(c, block, cases.tests);
    jump(c, block, at, cases.otherwise == NO_LABEL ? flow->on_break : cases.otherwise, NULL, true);
    node_add(c, block, body);
    place(c, block, flow->on_break);
    flow->on_break = before.on_break;
    flow->in_switch = before.in_switch;
    node_add(c, outer, block);
}

static void parse_case(Compiler *c, Node *block, const Token *at)
{
    Switch *cases = c->flow->in_switch;
    if (!cases || cases->tests->list.count == MAX_LABELS) {
        fail(c, at, "'%s' belongs in a switch, which has up to %d", at->name->text, MAX_LABELS);
        return;
    }
    int label = new_label(c);
    if (is(at, "default")) {
        if (cases->otherwise != NO_LABEL)
            fail(c, at, "this switch has a default already");
        cases->otherwise = label;
    } else {
        Node *value = node_integer(c, at, cases->value->type, parse_integer(c, "a case"));
        for (uint32_t i = 0; i < cases->tests->list.count && !failed(c); i++)
            if (cases->tests->list.items[i]->a->b->value.u == value->value.u)
                fail(c, at, "this switch has a case %lld already", (long long)value->value.i);
        Node *test = node_new(c, NODE_BINARY, cases->value->at, c->int_type, cases->value, value);
        test->opcode = SIM_EQUAL;
        jump(c, cases->tests, test->at, label, test, true);
    }
    expect(c, ":");
    place(c, block, label);
}

static NamedLabel *named_label(Compiler *c, const Token *name)
{
    Flow *flow = c->flow;
    for (uint32_t i = 0; i < flow->named.count; i++)
        if (flow->named.items[i].name->name == name->name)
            return &flow->named.items[i];
    if (flow->named.count == MAX_LABELS)
        fail(c, name, "this function is over the limit of %d labels", MAX_LABELS);
    PUSH(c->arena, flow->named, (NamedLabel){name, new_label(c), false});
    return &flow->named.items[flow->named.count - 1];
}

static bool parse_label(Compiler *c, Node *block)
{
    const Token *at = peek(c);
    if (accept(c, "case") || accept(c, "default")) {
        parse_case(c, block, at);
        return true;
    }
    if (at->kind != TOKEN_WORD || !is(at + 1, ":"))
        return false;
    NamedLabel *label = named_label(c, expect_name(c, "a label"));
    if (label->is_placed)
        fail(c, at, "the label '%s' is used twice", at->name->text);
    label->is_placed = true;
    place(c, block, label->label);
    return take(c);
}

static Node *parse_return(Compiler *c, const Token *at)
{
    const Type *type = c->function->type;
    Node *value = is(peek(c), ";") ? NULL : parse_expression(c);
    if (type->kind == TYPE_VOID && value && value->type->kind != TYPE_VOID)
        return fail(c, at, "'%s' returns void, so it cannot return a value", c->function->name);
    if (type->kind != TYPE_VOID && !value)
        return fail(c, at, "'%s' must return a '%s'", c->function->name, type_text(c, type));
    if (type->kind != TYPE_VOID)
        value = node_coerce(c, value, type);
    return node_new(c, NODE_RETURN, at, c->void_type, value, NULL);
}

static void parse_simple(Compiler *c, Node *block)
{
    const Token *at = peek(c);
    if (accept(c, "break") || accept(c, "continue")) {
        int label = is(at, "break") ? c->flow->on_break : c->flow->on_continue;
        if (label == NO_LABEL)
            fail(c, at, "'%s' belongs in a loop; to end a work-item, return", at->name->text);
        jump(c, block, at, label, NULL, true);
    } else if (accept(c, "goto")) {
        jump(c, block, at, named_label(c, expect_name(c, "a label"))->label, NULL, true);
    } else if (accept(c, "return")) {
        node_add(c, block, parse_return(c, at));
    } else if (at->name->is_keyword && strstr(at->name->text, "asm")) {
        refuse(c, at, "inline assembly, such as PTX");
    } else if (is(at, "else")) {
        fail(c, at, "this 'else' has no 'if'; several statements after an 'if' need braces");
    } else if (starts_type(at)) {
        fail(c, at, "a declaration cannot stand here; put braces around it");
    } else if (!is(at, ";")) {
        node_add(c, block, parse_expression(c));
    }
    expect(c, ";");
}

static void parse_statement(Compiler *c, Node *block)
{
    while (parse_label(c, block))
        continue;
    parse_attributes(c, &(Attributes){0});
    const Token *at = peek(c);
    if (descend(c, at)) {
        if (is(at, "{")) {
            uint32_t mark = scope_open(c);
            node_add(c, block, parse_block(c));
            scope_close(c, mark);
        } else if (accept(c, "if")) {
            parse_if(c, block, at);
        } else if (accept(c, "for") || accept(c, "while") || accept(c, "do")) {
            parse_loop(c, block, at);
        } else if (accept(c, "switch")) {
            parse_switch(c, block, at);
        } else {
            parse_simple(c, block);
        }
    }
    ascend(c);
}

Node *parse_body(Compiler *c)
{
    Flow flow = {NO_LABEL, NO_LABEL, NULL, {0}};
    c->flow = &flow;
    Node *body = parse_block(c);
    for (uint32_t i = 0; i < flow.named.count; i++)
        if (!flow.named.items[i].is_placed)
            fail(c, flow.named.items[i].name, "there is no label '%s'",
                 flow.named.items[i].name->name->text);
    c->flow = NULL;
    return body;
}
