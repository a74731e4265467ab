/* The grammar of expressions. operators.c and access.c give them their types. */
#include "compiler.h"

static Node *parse_unary(Compiler *c);

static Nodes parse_arguments(Compiler *c)
{
    Nodes arguments = {0};
    if (accept(c, ")"))
        return arguments;
    do {
        Node *argument = node_value(c, parse_assignment(c));
        PUSH(c->arena, arguments, argument);
    } while (accept(c, ","));
    expect(c, ")");
    return arguments;
}

static Node *parse_call(Compiler *c, const Token *name, Symbol *function)
{
    Nodes arguments = parse_arguments(c);
    uint32_t wanted = function->parameters.count;
    if (arguments.count != wanted)
        return fail(c, name, "'%s' takes %u argument%s, but is given %u", function->name, wanted,
                    wanted == 1 ? "" : "s", arguments.count);
    const Type *type = function->type;
    Node *result = type->kind == TYPE_RECORD ? node_temporary(c, name, type, NULL) : NULL;
    Node *call = node_new(c, NODE_CALL, name, type, result, NULL);
    call->symbol = function;
    for (uint32_t i = 0; i < wanted; i++)
        node_add(c, call, node_coerce(c, arguments.items[i], function->parameters.items[i]->type));
    return call;
}

static Node *parse_name(Compiler *c)
{
    const Token *at = take(c);
    Symbol *symbol = at->name->symbol;
    if (is(at, "true") || is(at, "false"))
        return node_integer(c, at, c->bool_type, is(at, "true"));
    if (at->name->is_keyword || starts_type(at))
        return fail(c, at,
                    is(peek(c), "(") && symbol ? "a cast puts its type in brackets: (%s)"
                                               : "expected an expression, but found '%s'",
                    at->name->text);
    if (symbol && symbol->kind == SYMBOL_ENUMERATOR)
        return node_integer(c, at, symbol->type, symbol->values->i);
    if (symbol && symbol->kind == SYMBOL_VARIABLE) {
        symbol->is_named = true;
        return node_variable(c, at, symbol);
    }
    if (!symbol && !builtin_exists(c, at->name->text))
        return fail_undeclared(c, at);
    if (!accept(c, "("))
        return fail(c, at, "'%s' is a function; call it with its arguments in brackets",
                    at->name->text);
    return symbol ? parse_call(c, at, symbol) : node_builtin(c, at, parse_arguments(c));
}

static Node *parse_primary(Compiler *c)
{
    const Token *at = peek(c);
    if (at->kind == TOKEN_NUMBER)
        return parse_number(c);
    if (at->kind == TOKEN_CHARACTER)
        return parse_character(c);
    if (at->kind == TOKEN_STRING || is(at, "__func__"))
        return parse_string(c);
    if (at->kind == TOKEN_WORD)
        return parse_name(c);
    if (!accept(c, "("))
        return fail(c, at, "expected an expression before %s",
                    at->kind == TOKEN_END ? "the end"
                                          : arena_printf(c->arena, "'%s'", at->name->text));
    if (is(peek(c), "{"))
        return refuse(c, at, "statement expressions");
    Node *inner = parse_expression(c);
    expect(c, ")");
    return inner;
}

static Node *parse_postfix(Compiler *c, Node *node)
{
    for (;;) {
        const Token *at = peek(c);
        if (accept(c, "[")) {
            node = node_index(c, at, node, parse_expression(c));
            expect(c, "]");
        } else if (accept(c, ".")) {
            node = node_member(c, expect_name(c, "a member"), node);
        } else if (accept(c, "->")) {
            node = node_dereference(c, at, node);
            node = node_member(c, expect_name(c, "a member"), node);
        } else if (accept(c, "++") || accept(c, "--")) {
            node = node_assign(c, at, node, NULL);
            node->gives_old = true;
        } else if (is(at, "(") && at->line == at[-1].line) {
            return fail(c, at, "this is a '%s', which cannot be called; is an operator missing?",
                        type_text(c, node->type));
        } else {
            return node;
        }
    }
}

/* (float4)(a, b, c, d), after its opening bracket. One scalar fills every element. */
static Node *parse_vector(Compiler *c, const Token *at, const Type *type)
{
    Nodes parts = parse_arguments(c);
    if (parts.count == 1)
        return is_vector(parts.items[0]->type)
                   ? node_cast(c, at, parse_postfix(c, parts.items[0]), type)
                   : node_cast(c, at, parts.items[0], type);
    Node *vector = node_new(c, NODE_VECTOR, at, type, NULL, NULL);
    int lanes = 0;
    for (uint32_t i = 0; i < parts.count; i++) {
        int own = parts.items[i]->type->lanes;
        node_add(c, vector, node_coerce(c, parts.items[i], c->numbers[type->element][own]));
        lanes += own;
    }
    if (lanes != type->lanes)
        return fail(c, at, "a '%s' needs %d values, or one, but is given %d", type->name,
                    type->lanes, lanes);
    return vector;
}

/* Whether (float4)( starts a vector, and not a cast of (a)[i] or of (int)x. */
static bool starts_vector(Compiler *c, const Type *type)
{
    if (!is_vector(type) || !is(peek(c), "(") || starts_type(peek(c) + 1))
        return false;
    const Token *start = c->next++;
    skip_brackets(c);
    bool goes_on = is(peek(c), "[") || is(peek(c), "->");
    c->next = start;
    return !goes_on;
}

static Node *parse_cast(Compiler *c)
{
    const Token *at = take(c);
    const Type *type = parse_type_name(c);
    expect(c, ")");
    if (is(peek(c), "{")) {
        Node *literal = node_temporary(c, at, type, NULL);
        literal->a = parse_initializer(c, literal->symbol);
        literal->type = literal->symbol->type;
        if (!is_aggregate(type) && literal->a->list.count == 1)
            literal = literal->a->list.items[0]->a;
        else if (type_size(literal->type) == 0)
            literal = fail(c, at, "the size of '%s' is not known here", type_text(c, type));
        return parse_postfix(c, literal);
    }
    if (starts_vector(c, type) && take(c))
        return parse_postfix(c, parse_vector(c, at, type));
    return node_cast(c, at, parse_unary(c), type);
}

static Node *parse_measure(Compiler *c)
{
    const Token *at = take(c);
    const Type *type = NULL;
    if (is(peek(c), "(") && starts_type(peek(c) + 1)) {
        take(c);
        type = parse_type_name(c);
        expect(c, ")");
    } else {
        type = parse_unary(c)->type;
    }
    if (type_size(type) == 0)
        return fail(c, at, "the size of '%s' is not known here", type_text(c, type));
    if (is(at, "vec_step"))
        return node_integer(c, at, c->int_type, type->lanes == 3 ? 4 : type->lanes);
    return node_integer(c, at, c->size_type,
                        is(at, "sizeof") ? type_size(type) : type_alignment(type));
}

static Node *parse_prefixed(Compiler *c)
{
    const Token *at = peek(c);
    if (is(at, "(") && starts_type(at + 1))
        return parse_cast(c);
    if (is(at, "sizeof") || is(at, "vec_step") || is(at, "__alignof__") || is(at, "_Alignof"))
        return parse_measure(c);
    if (accept(c, "++") || accept(c, "--"))
        return node_assign(c, at, parse_unary(c), NULL);
    if (accept(c, "&"))
        return node_address(c, at, parse_unary(c));
    if (accept(c, "*"))
        return node_dereference(c, at, parse_unary(c));
    if (accept(c, "+") || accept(c, "-") || accept(c, "~") || accept(c, "!"))
        return node_unary(c, at, parse_unary(c));
    return parse_postfix(c, parse_primary(c));
}

static Node *deeper(Compiler *c, Node *parse(Compiler *))
{
    Node *node = descend(c, peek(c)) ? parse(c) : node_integer(c, peek(c), c->int_type, 1);
    ascend(c);
    return node;
}

static Node *parse_unary(Compiler *c)
{
    return deeper(c, parse_prefixed);
}

static int precedence(const Token *token)
{
    static const char *const levels[][5] = {{"||"},
                                            {"&&"},
                                            {"|"},
                                            {"^"},
                                            {"&"},
                                            {"==", "!="},
                                            {"<", ">", "<=", ">="},
                                            {"<<", ">>"},
                                            {"+", "-"},
                                            {"*", "/", "%"}};
    for (int level = 0; token->kind == TOKEN_MARK && level < (int)COUNT(levels); level++)
        for (const char *const *mark = levels[level]; *mark; mark++)
            if (is(token, *mark))
                return level + 1;
    return 0;
}

static Node *parse_binary(Compiler *c, int least)
{
    Node *left = parse_unary(c);
    for (int level = 0; (level = precedence(peek(c))) >= least;) {
        const Token *at = take(c);
        left = node_binary(c, at, at->name->text, left, parse_binary(c, level + 1));
    }
    return left;
}

static Node *parse_choice(Compiler *c)
{
    Node *test = parse_binary(c, 1);
    const Token *at = peek(c);
    if (!accept(c, "?"))
        return test;
    Node *chosen = deeper(c, parse_expression);
    expect(c, ":");
    return node_choice(c, at, test, chosen, deeper(c, parse_choice));
}

Node *parse_assignment(Compiler *c)
{
    Node *left = parse_choice(c);
    const Token *at = peek(c);
    if (at->kind != TOKEN_MARK || !strchr(at->name->text, '=') || precedence(at))
        return left;
    take(c);
    return node_assign(c, at, left, deeper(c, parse_assignment));
}

Node *parse_expression(Compiler *c)
{
    Node *node = parse_assignment(c);
    for (const Token *at = peek(c); accept(c, ","); at = peek(c)) {
        Node *last = node_value(c, parse_assignment(c));
        node = node_new(c, NODE_COMMA, at, last->type, node, last);
    }
    return node;
}

int64_t parse_integer(Compiler *c, const char *what)
{
    const Token *at = peek(c);
    const Node *node = parse_choice(c);
    SimValue values[MAX_LANES];
    if (is_integer(node->type) && evaluate(c, node, values))
        return values[0].i;
    return fail(c, at, "%s must be a whole number that is known when compiling", what)->value.i;
}
