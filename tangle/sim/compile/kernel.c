/* Generates one kernel, and puts it into the form that the machine runs. */
#include "generator.h"

static SimParameter describe_parameter(Generator *g, Symbol *symbol)
{
    const Type *type = symbol->type;
    bool is_pointer = type->kind == TYPE_POINTER;
    const Type *inner = is_pointer ? type_innermost(type->to) : type;
    SimParameter parameter = {
        .name = symbol->name,
        .type_name = arena_printf(g->c->arena, "%s%s", inner->name ? inner->name : "void",
                                  is_pointer ? "*" : ""),
        .kind = is_pointer                   ? SIM_PARAMETER_POINTER
                : type->kind == TYPE_RECORD  ? SIM_PARAMETER_STRUCTURE
                : type->kind == TYPE_IMAGE   ? SIM_PARAMETER_IMAGE
                : type->kind == TYPE_SAMPLER ? SIM_PARAMETER_SAMPLER
                                             : SIM_PARAMETER_VALUE,
        .space = type->kind == TYPE_IMAGE ? SIM_GLOBAL : inner->is.space,
        .element = inner->kind == TYPE_RECORD ? SIM_U8 : inner->element,
        .count = (uint32_t)type->lanes,
        .size = type_size(type),
        .is_const = is_pointer && (inner->is.is_const || inner->is.space == SIM_CONSTANT),
        .is_restrict = type->is.is_restrict,
        .is_volatile = is_pointer && inner->is.is_volatile,
        .is_write_only = type->is.is_write_only};
    Location location = location_allot(g, symbol);
    if (type->kind == TYPE_RECORD) {
        parameter.first = symbol->object;
    } else if (location.in_memory) {
        parameter.first = emit_registers(g, type->lanes);
        location_write(g, &location, value_at(parameter.first, type->lanes), UINT32_MAX);
    } else {
        parameter.first = symbol->first;
    }
    return parameter;
}

static void settle(const Generator *g, uint32_t *r)
{
    if (*r & WORKING_REGISTER)
        *r += g->constants.count - WORKING_REGISTER;
    else if (*r & CONSTANT_REGISTER)
        *r -= CONSTANT_REGISTER;
}

static void settle_code(const Generator *g)
{
    for (uint32_t i = 0; i < g->code.count; i++) {
        SimInstruction *at = &g->code.items[i];
        settle(g, &at->d);
        settle(g, &at->a);
        settle(g, &at->b);
        settle(g, &at->c);
        if (at->opcode >= SIM_JUMP && at->opcode <= SIM_JUMP_UNLESS)
            at->number = g->labels.items[at->number];
    }
    for (uint32_t i = 0; i < g->operands.count; i++)
        settle(g, &g->operands.items[i]);
}

static void check_private_bytes(const Generator *g, const Symbol *kernel)
{
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < g->variables.count; i++) {
        const SimVariable *variable = &g->c->variables.items[g->variables.items[i] - 1];
        bytes += variable->space == SIM_PRIVATE ? variable->size : 0;
    }
    if (bytes > SIM_MAX_PRIVATE_BYTES)
        fail(g->c, kernel->at, "'%s' is over the limit of %d KiB of private memory", kernel->name,
             SIM_MAX_PRIVATE_BYTES >> 10);
}

SimKernel generate_kernel(Compiler *c, Symbol *kernel, uint32_t number)
{
    Generator g = {.c = c,
                   .frame = &(Frame){.function = kernel},
                   .at = kernel->at,
                   .kernel = number,
                   .constant_slots = must_alloc(2 * SIM_MAX_REGISTERS, sizeof(uint16_t))};
    uint32_t count = kernel->parameters.count;
    SimParameter *parameters = arena_alloc(c->arena, count * sizeof *parameters);
    for (uint32_t i = 0; i < count; i++)
        parameters[i] = describe_parameter(&g, kernel->parameters.items[i]);
    generate_body(&g, kernel, (Value){{0}});
    g.at = kernel->last_token;
    emit(&g, (SimInstruction){.opcode = SIM_RETURN});
    free(g.constant_slots);
    check_private_bytes(&g, kernel);
    if (failed(c))
        return (SimKernel){0};
    settle_code(&g);
    for (uint32_t i = 0; i < count; i++)
        settle(&g, &parameters[i].first);
    return (SimKernel){.name = kernel->name,
                       .parameters = parameters,
                       .parameter_count = count,
                       .required_group = {kernel->group[0], kernel->group[1], kernel->group[2]},
                       .code = g.code.items,
                       .code_length = g.code.count,
                       .operands = g.operands.items,
                       .constants = g.constants.items,
                       .constant_count = g.constants.count,
                       .register_count = g.constants.count + g.most,
                       .variables = g.variables.items,
                       .variable_count = g.variables.count};
}
