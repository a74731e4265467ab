/* Code for statements, and calls, which are all inlined. */
#include "generator.h"

static void declare(Generator *g, const Node *node)
{
    Location location = location_allot(g, node->symbol);
    const Type *type = node->symbol->type;
    bool is_whole = node->list.count == 1 && type_same(node->list.items[0]->type, type);
    if (location.in_memory && !is_whole)
        emit(g,
             (SimInstruction){node->when ? SIM_ZERO : SIM_FORGET, .number = node->symbol->object});
    else if (!location.in_memory && (!node->list.count || node->symbol->is_self_made))
        emit(g, (SimInstruction){SIM_UNSET, .count = (uint8_t)type->lanes, .d = location.parts.r[0],
                                 .name = node->symbol->name});
    if (node->symbol->values && !location.in_memory)
        return;
    for (uint32_t i = 0, top = g->top; i < node->list.count; i++) {
        const Node *part = node->list.items[i];
        Value value = generate(g, part->a);
        Location target = location;
        if (location.in_memory) {
            target = location_at(emit_offset(g, location.address, emit_integer(g, part->number), 1),
                                 part->type);
            target.alignment = 1;
        }
        location_write(g, &target, value, top);
        g->top = top;
    }
}

static void leave(Generator *g, const Node *node)
{
    const Frame *frame = g->frame;
    const Type *type = frame->function->type;
    uint32_t top = g->top;
    Value value = node->a ? generate(g, node->a) : frame->result;
    Location result = type->kind == TYPE_RECORD ? location_at(frame->result.r[0], type)
                                                : (Location){type, .parts = frame->result};
    if (type->kind != TYPE_VOID)
        location_write(g, &result, value, top);
    g->top = top;
    const Nodes *statements = &frame->function->body->list;
    if (node != statements->items[statements->count - 1])
        emit(g, (SimInstruction){SIM_JUMP, .number = frame->exit_label});
}

void generate_statement(Generator *g, const Node *node)
{
    g->varies |= !g->frame;
    if (!generate_may_enter(g, node) || !g->frame)
        return;
    const Token *outer = g->at;
    uint32_t top = g->top, label = g->frame->first_label + (uint32_t)node->number;
    g->at = node->at;
    g->height++;
    if (node->kind == NODE_BLOCK) {
        for (uint32_t i = 0; i < node->list.count; i++)
            generate_statement(g, node->list.items[i]);
        g->top = top;
    } else if (node->kind == NODE_DECLARE) {
        declare(g, node);
    } else if (node->kind == NODE_LABEL) {
        emit_label_here(g, label);
    } else if (node->kind == NODE_JUMP && node->a) {
        generate_branch(g, node->a, node->when, label);
    } else if (node->kind == NODE_JUMP) {
        emit(g, (SimInstruction){SIM_JUMP, .number = label});
    } else if (node->kind == NODE_RETURN) {
        leave(g, node);
    } else {
        generate_effects(g, node);
    }
    g->height--;
    g->at = outer;
}

void generate_body(Generator *g, Symbol *function, Value result)
{
    Frame *outer = g->frame, frame = {function, .exit_label = emit_label(g), .result = result};
    frame.first_label = frame.exit_label + 1;
    for (uint32_t i = 0; i < function->label_count; i++)
        emit_label(g);
    g->frame = &frame;
    function->is_being_inlined = true;
    generate_statement(g, function->body);
    function->is_being_inlined = false;
    g->frame = outer;
    emit_label_here(g, frame.exit_label);
}

static bool ends_with_return(const Symbol *function)
{
    Nodes statements = function->body ? function->body->list : (Nodes){0};
    return statements.count > 0 && statements.items[statements.count - 1]->kind == NODE_RETURN;
}

Value generate_call(Generator *g, const Node *call)
{
    Symbol *function = call->symbol;
    int lanes = call->type->lanes;
    Value result = call->a ? generate(g, call->a) : value_at(emit_registers(g, lanes), lanes);
    g->varies = true;
    if (g->frame && !function->body)
        fail(g->c, call->at, "'%s' is declared, but defined nowhere", function->name);
    if (function->is_being_inlined)
        fail(g->c, call->at, "'%s' calls itself, and OpenCL C has no recursion", function->name);
    if (!g->frame || failed(g->c))
        return result;

    /* An argument may call this same function, so none is bound until all are known. */
    uint32_t top = g->top;
    Value *arguments = must_alloc(call->list.count, sizeof *arguments);
    for (uint32_t i = 0; i < call->list.count; i++)
        arguments[i] = generate(g, call->list.items[i]);
    for (uint32_t i = 0; i < call->list.count; i++) {
        Location parameter = location_allot(g, function->parameters.items[i]);
        location_write(g, &parameter, arguments[i], UINT32_MAX);
    }
    free(arguments);
    if (!call->a && call->type->kind != TYPE_VOID && !ends_with_return(function))
        emit(g, (SimInstruction){SIM_UNSET, .count = (uint8_t)lanes, .d = result.r[0],
                                 .name = arena_printf(g->c->arena, "%s()", function->name)});
    generate_body(g, function, result);
    g->top = top;
    return result;
}
