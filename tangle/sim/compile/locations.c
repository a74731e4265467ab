/* Where a value is kept, in registers or in memory, and the code that reads and writes it. */
#include "generator.h"

static bool lives_in_memory(const Symbol *variable)
{
    return variable->is_addressed || is_aggregate(variable->type) ||
           variable->type->is.space != SIM_PRIVATE;
}

Location location_at(uint32_t address, const Type *type)
{
    return (Location){type, true, address, type_alignment(type), value_at(0, MAX_LANES)};
}

static Location locate_variable(Generator *g, Symbol *variable)
{
    const Type *type = variable->type;
    if (type->kind == TYPE_IMAGE || !lives_in_memory(variable)) {
        g->varies = true;
        return (Location){type, .parts = value_at(variable->first | WORKING_REGISTER, type->lanes)};
    }
    if (g->frame && !variable->is_defined)
        fail(g->c, g->at, "'%s' is declared, but defined nowhere", variable->name);
    g->varies |= type->is.space != SIM_CONSTANT;
    uint32_t object = object_of(g->c, variable);
    if (g->frame && variable->used_by != g->kernel && type->is.space != SIM_CONSTANT) {
        variable->used_by = g->kernel;
        PUSH(g->c->arena, g->variables, object);
    }
    return location_at(emit_constant(g, (SimValue){.u = sim_pointer(object, 0)}), type);
}

Location location_allot(Generator *g, Symbol *variable)
{
    if (variable->type->kind == TYPE_IMAGE || !lives_in_memory(variable))
        variable->first = emit_registers(g, variable->type->lanes);
    return locate_variable(g, variable);
}

/* The fourth element of a vector of three exists, in .hi and .odd, and means nothing. */
static Location locate_swizzle(Generator *g, const Node *node)
{
    Location whole = locate(g, node->a), part = whole;
    part.type = node->type;
    for (int i = 0; i < node->type->lanes; i++) {
        bool is_there = node->picks[i] < whole.type->lanes;
        part.parts.r[i] =
            is_there || whole.in_memory ? whole.parts.r[node->picks[i]] : emit_registers(g, 1);
        if (!is_there && !whole.in_memory)
            emit(g, (SimInstruction){SIM_UNSET, .d = part.parts.r[i], .name = "a fourth element"});
    }
    uint32_t size = sim_type_size(node->type->element);
    part.alignment = whole.alignment < size ? whole.alignment : size;
    return part;
}

Location locate(Generator *g, const Node *node)
{
    if (node->kind == NODE_VARIABLE) {
        if (node->a)
            generate_statement(g, node->a);
        return locate_variable(g, node->symbol);
    }
    if (node->kind == NODE_SWIZZLE)
        return locate_swizzle(g, node);
    if (node->kind == NODE_MEMBER) {
        Location whole = locate(g, node->a);
        uint32_t address = emit_offset(g, whole.address, emit_integer(g, node->number), 1);
        Location member = location_at(address, node->type);
        member.alignment = whole.alignment < node->alignment ? whole.alignment : node->alignment;
        return member;
    }
    if (node->kind == NODE_DEREFERENCE) {
        Location location = location_at(generate(g, node->a).r[0], node->type);
        /* An array in a packed structure may lie anywhere. */
        const Node *base = node->a->kind == NODE_OFFSET ? node->a->a : node->a;
        if (base->kind == NODE_ADDRESS && base->a->kind == NODE_MEMBER)
            location.alignment = 1;
        return location;
    }
    Value value = generate(g, node);
    if (node->type->kind != TYPE_RECORD)
        return (Location){node->type, .parts = value};
    Location location = location_at(value.r[0], node->type);
    location.alignment = 1;
    return location;
}

/* One access for each run of neighbouring elements. */
static void transfer(Generator *g, const Location *location, SimOpcode opcode, uint32_t first)
{
    const Type *type = location->type;
    const uint32_t *parts = location->parts.r;
    for (int i = 0, run = 1; i < type->lanes; i += run) {
        for (run = 1; i + run < type->lanes && parts[i + run] == parts[i] + run;)
            run++;
        uint32_t address = emit_offset(g, location->address, emit_integer(g, parts[i]),
                                       sim_type_size(type->element));
        emit(g, (SimInstruction){
                    opcode, type->element, .count = (uint8_t)run, .variant = type->is.is_volatile,
                    .a = address, .d = opcode == SIM_LOAD ? first + i : 0,
                    .b = opcode == SIM_LOAD ? 0 : first + i, .number = location->alignment});
    }
}

Value location_read(Generator *g, const Location *location)
{
    if (!location->in_memory)
        return location->parts;
    if (is_aggregate(location->type))
        return (Value){{location->address}};
    uint32_t first = emit_registers(g, location->type->lanes);
    transfer(g, location, SIM_LOAD, first);
    return value_at(first, location->type->lanes);
}

void location_write(Generator *g, const Location *location, Value value, uint32_t spare)
{
    int lanes = location->type->lanes;
    if (!location->in_memory) {
        emit_moves(g, location->parts, value, lanes, spare);
    } else if (is_aggregate(location->type)) {
        emit(g, (SimInstruction){SIM_COPY, .a = location->address, .b = value.r[0],
                                 .number = type_size(location->type)});
    } else {
        Value in_a_row = value_at(value.r[0], lanes);
        if (memcmp(&in_a_row, &value, (size_t)lanes * sizeof *value.r) != 0)
            value = emit_copy(g, value, lanes);
        transfer(g, location, SIM_STORE, value.r[0]);
    }
}
