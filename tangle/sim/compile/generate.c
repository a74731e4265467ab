/* Code for expressions. The same code works out constant expressions, by folding alone. */
#include "generator.h"

enum { MAX_WORK = 1 << 24 };

static Value generate_convert(Generator *g, const Node *node)
{
    const Type *from = node->a->type, *type = node->type;
    Value value = generate(g, node->a);
    if (type->kind == TYPE_BOOL && from->kind != TYPE_BOOL)
        return (Value){
            {emit_operation(g, SIM_NOT_EQUAL, from->element, value.r[0], emit_integer(g, 0))}};
    for (int i = 0; i < type->lanes && type->kind != TYPE_VOID; i++)
        value.r[i] = i < from->lanes ? emit_convert(g, value.r[i], from->element, type->element)
                                     : value.r[0];
    return value;
}

static Value generate_vector(Generator *g, const Node *node)
{
    Value value = {{0}};
    for (uint32_t i = 0, filled = 0; i < node->list.count; i++) {
        Value part = generate(g, node->list.items[i]);
        for (int j = 0; j < node->list.items[i]->type->lanes; j++)
            value.r[filled++] = part.r[j];
    }
    return value;
}

static Value generate_operation(Generator *g, const Node *node)
{
    SimOpcode opcode = node->kind == NODE_NEGATE ? SIM_NEGATE : node->opcode;
    Value a = generate(g, node->a), b = node->b ? generate(g, node->b) : a;
    bool compares = opcode >= SIM_EQUAL && opcode <= SIM_LESS_EQUAL;
    for (int i = 0; i < node->type->lanes; i++) {
        uint32_t r =
            emit_operation(g, opcode, node->a->type->element, node->is_swapped ? b.r[i] : a.r[i],
                           node->is_swapped ? a.r[i] : b.r[i]);
        a.r[i] =
            compares && node->type->lanes > 1 ? emit_operation(g, SIM_NEGATE, SIM_I32, r, r) : r;
    }
    return a;
}

static void jump(Generator *g, uint32_t test, bool when, uint32_t label)
{
    const SimValue *known = constant_in(g, test);
    if (!known)
        emit(g, (SimInstruction){when ? SIM_JUMP_IF : SIM_JUMP_UNLESS, .a = test, .number = label});
    else if ((known->u != 0) == when)
        emit(g, (SimInstruction){SIM_JUMP, .number = label});
}

void generate_branch(Generator *g, const Node *test, bool when, uint32_t label)
{
    if (test->kind != NODE_AND && test->kind != NODE_OR) {
        uint32_t top = g->top;
        jump(g, generate(g, test).r[0], when, label);
        g->top = top;
        return;
    }
    bool settles = test->kind == NODE_OR;
    uint32_t after = emit_label(g);
    generate_branch(g, test->a, settles, settles == when ? label : after);
    generate_branch(g, test->b, when, label);
    emit_label_here(g, after);
}

static uint32_t truth_of(Generator *g, const Node *node)
{
    return emit_operation(g, SIM_NOT_EQUAL, SIM_U64, generate(g, node).r[0], emit_integer(g, 0));
}

static Value generate_logical(Generator *g, const Node *node)
{
    bool settles = node->kind == NODE_OR;
    Value value = {{truth_of(g, node->a)}};
    const SimValue *known = constant_in(g, value.r[0]);
    if (known)
        return known->u == settles ? value : (Value){{truth_of(g, node->b)}};
    uint32_t end = emit_label(g), top = g->top;
    jump(g, value.r[0], settles, end);
    emit_moves(g, value, (Value){{truth_of(g, node->b)}}, 1, top);
    emit_label_here(g, end);
    g->top = top;
    return value;
}

static Value generate_choice(Generator *g, const Node *node)
{
    int lanes = node->type->lanes;
    Value test = generate(g, node->a);
    if (is_vector(node->a->type)) {
        Value chosen = generate(g, node->b), otherwise = generate(g, node->c);
        for (int i = 0; i < lanes; i++) {
            uint32_t sign =
                emit_convert(g, test.r[i], node->a->type->element, node->a->type->element & ~1U);
            sign = emit_operation(g, SIM_LESS, SIM_I64, sign, emit_integer(g, 0));
            test.r[i] = emit_select(g, sign, chosen.r[i], otherwise.r[i]);
        }
        return test;
    }
    if (constant_in(g, test.r[0]))
        return generate(g, constant_in(g, test.r[0])->u ? node->b : node->c);
    Value result = value_at(emit_registers(g, lanes), lanes);
    uint32_t labels[] = {emit_label(g), emit_label(g)}, top = g->top;
    jump(g, test.r[0], false, labels[0]);
    for (int side = 0; side < 2; side++) {
        Value value = generate(g, side ? node->c : node->b);
        emit_moves(g, result, value, node->type->kind == TYPE_VOID ? 0 : lanes, top);
        g->top = top;
        if (side == 0)
            emit(g, (SimInstruction){SIM_JUMP, .number = labels[1]});
        emit_label_here(g, labels[side]);
    }
    return result;
}

static Value generate_assignment(Generator *g, const Node *node, bool is_used)
{
    uint32_t spare = g->top;
    Value value = generate(g, node->b), old = value;
    Location location = locate(g, node->a);
    if (node->c) {
        old = location_read(g, &location);
        if (node->gives_old && is_used && !location.in_memory)
            old = emit_copy(g, old, node->type->lanes);
        g->old = old;
        g->right = value;
        value = generate(g, node->c);
    }
    location_write(g, &location, value, spare);
    if (node->gives_old)
        return old;
    return location.in_memory && !is_aggregate(node->type) ? value : location_read(g, &location);
}

static Value generate_read(Generator *g, const Node *node)
{
    const Node *whole = node;
    while (whole->kind == NODE_SWIZZLE)
        whole = whole->a;
    if (whole->kind == NODE_VARIABLE && whole->symbol->values) {
        Value value = {{0}};
        Value all = node == whole ? value : generate(g, node->a);
        for (int i = 0; i < node->type->lanes; i++)
            value.r[i] = node == whole ? emit_constant(g, node->symbol->values[i])
                                       : all.r[node->picks[i] % node->a->type->lanes];
        return value;
    }
    Location location = locate(g, node);
    return location_read(g, &location);
}

static Value generate_kind(Generator *g, const Node *node)
{
    switch (node->kind) {
    case NODE_CONSTANT:
        return (Value){{emit_constant(g, node->value)}};
    case NODE_ADDRESS:
        return (Value){{locate(g, node->a).address}};
    case NODE_CONVERT:
        return generate_convert(g, node);
    case NODE_VECTOR:
        return generate_vector(g, node);
    case NODE_OFFSET: {
        uint32_t pointer = generate(g, node->a).r[0];
        return (Value){{emit_offset(g, pointer, generate(g, node->b).r[0], node->number)}};
    }
    case NODE_BINARY:
    case NODE_NEGATE:
        return generate_operation(g, node);
    case NODE_AND:
    case NODE_OR:
        return generate_logical(g, node);
    case NODE_CHOICE:
        return generate_choice(g, node);
    case NODE_COMMA:
        generate_statement(g, node->a);
        return generate(g, node->b);
    case NODE_OLD:
        return g->old;
    case NODE_RIGHT:
        return g->right;
    case NODE_CALL:
        return generate_call(g, node);
    case NODE_BUILTIN:
        return generate_builtin(g, node);
    default:
        return generate_read(g, node);
    }
}

bool generate_may_enter(Generator *g, const Node *node)
{
    if (g->height > MAX_HEIGHT || ++g->c->work > MAX_WORK)
        fail(g->c, node->at, "with its calls inlined, this is too large for the simulator");
    return !failed(g->c) && (g->frame || !g->varies);
}

static Value generate_as(Generator *g, const Node *node, bool is_used)
{
    if (!generate_may_enter(g, node))
        return value_at(WORKING_REGISTER, MAX_LANES);
    const Token *outer = g->at;
    g->at = node->at;
    g->height++;
    Value value =
        node->kind == NODE_ASSIGN ? generate_assignment(g, node, is_used) : generate_kind(g, node);
    g->height--;
    g->at = outer;
    return value;
}

Value generate(Generator *g, const Node *node)
{
    return generate_as(g, node, true);
}

void generate_effects(Generator *g, const Node *node)
{
    uint32_t top = g->top;
    generate_as(g, node, false);
    g->top = top;
}

bool evaluate(Compiler *c, const Node *node, SimValue *values)
{
    SimValue room[MAX_LANES];
    Generator g = {.c = c, .at = node->at, .constants = {room, 0, MAX_LANES}};
    Value value = generate(&g, node);
    for (int i = 0; i < node->type->lanes; i++) {
        if (g.varies || failed(c) || !constant_in(&g, value.r[i]))
            return false;
        values[i] = *constant_in(&g, value.r[i]);
    }
    return true;
}
