/* Appends instructions, hands out registers and labels, and folds constants. */
#include "../operate.h"
#include "generator.h"

static const char *text_of_function(Compiler *c, Symbol *function)
{
    const Line *first = function->first_token->line, *last = function->last_token->line;
    const char *end = first->start;
    for (int line = first->number; !function->text && line <= last->number && *end; line++) {
        end += strcspn(end, "\n");
        end += *end == '\n';
    }
    if (!function->text)
        function->text = arena_copy(c->arena, first->start, (size_t)(end - first->start));
    return function->text;
}

static uint32_t place_of(Generator *g)
{
    Compiler *c = g->c;
    Line *line = g->at->line;
    Symbol *function = g->frame->function;
    if (!line->place) {
        SimPlace place = {line->file, line->number, line->start,
                          function->first_token->line->number, text_of_function(c, function)};
        PUSH(c->arena, c->places, place);
        line->place = c->places.count;
    }
    return line->place - 1;
}

void emit(Generator *g, SimInstruction instruction)
{
    if (g->code.count == SIM_MAX_INSTRUCTIONS)
        fail(g->c, g->at,
             "with its calls inlined, this kernel is over the limit of %d instructions",
             SIM_MAX_INSTRUCTIONS);
    g->varies = true;
    if (!g->frame || failed(g->c))
        return;
    instruction.place = place_of(g);
    instruction.count += !instruction.count;
    PUSH(g->c->arena, g->code, instruction);
}

static void check_registers(Generator *g)
{
    if (g->frame && g->most + g->constants.count > SIM_MAX_REGISTERS)
        fail(g->c, g->at, "this kernel is over the limit of %d variables and constants at once",
             SIM_MAX_REGISTERS);
}

uint32_t emit_registers(Generator *g, int count)
{
    uint32_t first = g->top;
    g->top += (uint32_t)count;
    g->most = g->top > g->most ? g->top : g->most;
    check_registers(g);
    return WORKING_REGISTER + first;
}

Value value_at(uint32_t first, int count)
{
    Value value = {{0}};
    for (int i = 0; i < count; i++)
        value.r[i] = first + (uint32_t)i;
    return value;
}

uint32_t emit_constant(Generator *g, SimValue value)
{
    uint16_t *slot = NULL;
    for (uint64_t hash = value.u * 0x9E3779B97F4A7C15U >> 40; g->frame && !failed(g->c); hash++) {
        slot = &g->constant_slots[hash % (2 * SIM_MAX_REGISTERS)];
        if (!*slot)
            break;
        if (g->constants.items[*slot - 1].u == value.u)
            return CONSTANT_REGISTER + *slot - 1U;
    }
    PUSH(g->c->arena, g->constants, value);
    if (slot)
        *slot = (uint16_t)g->constants.count;
    check_registers(g);
    return CONSTANT_REGISTER + g->constants.count - 1;
}

uint32_t emit_integer(Generator *g, int64_t number)
{
    return emit_constant(g, (SimValue){.i = number});
}

const SimValue *constant_in(const Generator *g, uint32_t r)
{
    return r & CONSTANT_REGISTER ? &g->constants.items[r - CONSTANT_REGISTER] : NULL;
}

static uint32_t emit_result(Generator *g, SimInstruction instruction)
{
    instruction.d = emit_registers(g, instruction.count ? instruction.count : 1);
    emit(g, instruction);
    return instruction.d;
}

uint32_t emit_convert(Generator *g, uint32_t a, SimType from, SimType type)
{
    /* A register holds an integer in 64 bits, so most widenings change nothing. */
    bool keeps_bits =
        from < SIM_F32 && type < SIM_F32 &&
        (type >= SIM_I64 || (sim_type_size(type) > sim_type_size(from) &&
                             (sim_type_is_signed(type) || !sim_type_is_signed(from))));
    if (from == type || keeps_bits)
        return a;
    if (constant_in(g, a))
        return emit_constant(g, sim_convert(*constant_in(g, a), from, type));
    return emit_result(g, (SimInstruction){SIM_CONVERT, type, from, .a = a});
}

uint32_t emit_bits(Generator *g, uint32_t a, SimType type)
{
    if (constant_in(g, a))
        return emit_constant(g, sim_value_of_bits(constant_in(g, a)->u, type));
    return emit_result(g, (SimInstruction){SIM_BITS, type, .a = a});
}

uint32_t emit_operation(Generator *g, SimOpcode opcode, SimType type, uint32_t a, uint32_t b)
{
    if (type < SIM_I32) {
        if (opcode == SIM_SHIFT_LEFT || opcode == SIM_SHIFT_RIGHT)
            b = emit_operation(g, SIM_AND, SIM_I32, b,
                               emit_integer(g, 8 * sim_type_size(type) - 1));
        uint32_t wide = emit_operation(g, opcode, SIM_I32, a, b);
        bool compares = opcode >= SIM_EQUAL && opcode <= SIM_LESS_EQUAL;
        return compares ? wide : emit_convert(g, wide, SIM_I32, type);
    }
    const SimValue *x = constant_in(g, a), *y = constant_in(g, b);
    bool divides = (opcode == SIM_DIVIDE || opcode == SIM_REMAINDER) && type < SIM_F32;
    if (x && y && !(divides && y->u == 0))
        return emit_constant(g, sim_operate(opcode, type, *x, *y));
    return emit_result(g, (SimInstruction){opcode, type, .a = a, .b = b});
}

uint32_t emit_offset(Generator *g, uint32_t pointer, uint32_t index, int64_t step)
{
    const SimValue *base = constant_in(g, pointer), *known = constant_in(g, index);
    if (known && known->u == 0)
        return pointer;
    if (base && known)
        return emit_constant(g, (SimValue){.u = sim_moved(base->u, known->i, step)});
    return emit_result(g, (SimInstruction){SIM_OFFSET, .a = pointer, .b = index, .number = step});
}

uint32_t emit_select(Generator *g, uint32_t test, uint32_t chosen, uint32_t otherwise)
{
    if (constant_in(g, test))
        return constant_in(g, test)->u ? chosen : otherwise;
    return emit_result(g, (SimInstruction){SIM_SELECT, .a = chosen, .b = otherwise, .c = test});
}

Value emit_copy(Generator *g, Value value, int count)
{
    Value copy = value_at(emit_registers(g, count), count);
    emit_moves(g, copy, value, count, UINT32_MAX);
    return copy;
}

void emit_moves(Generator *g, Value to, Value from, int count, uint32_t spare)
{
    SimInstruction *last =
        g->code.count > g->last_label_at ? &g->code.items[g->code.count - 1] : NULL;
    if (count == 1 && last && last->d == from.r[0] && last->count == 1 &&
        last->opcode != SIM_UNSET && from.r[0] - WORKING_REGISTER >= spare) {
        last->d = to.r[0];
        return;
    }
    for (int i = 0; i < count; i++)
        for (int j = 0; j < i; j++)
            if (from.r[i] == to.r[j] && from.r[j] != to.r[j])
                from.r[i] = emit_result(g, (SimInstruction){SIM_MOVE, .a = from.r[i]});
    for (int i = 0, run = 1; i < count; i += run) {
        for (run = 1; i + run < count && to.r[i + run] == to.r[i] + run &&
                      from.r[i + run] == from.r[i] + run;)
            run++;
        if (to.r[i] != from.r[i])
            emit(g,
                 (SimInstruction){SIM_MOVE, .count = (uint8_t)run, .d = to.r[i], .a = from.r[i]});
    }
}

uint32_t emit_listed(Generator *g, SimInstruction instruction, const uint32_t *operands, int count)
{
    instruction.a = g->operands.count;
    instruction.b = (uint32_t)count;
    for (int i = 0; i < count && !failed(g->c); i++)
        PUSH(g->c->arena, g->operands, operands[i]);
    return emit_result(g, instruction);
}

uint32_t emit_label(Generator *g)
{
    g->c->work++;
    PUSH(g->c->arena, g->labels, 0);
    return g->labels.count - 1;
}

void emit_label_here(Generator *g, uint32_t label)
{
    g->labels.items[label] = g->last_label_at = g->code.count;
}
