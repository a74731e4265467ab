/* Code for each form of built-in function. */
#include "generator.h"

enum { MAX_ARGUMENTS = 5 };

typedef struct {
    Generator *g;
    const Node *node;
    const Builtin *row;
    int count;
    Value values[MAX_ARGUMENTS];
    const Type *types[MAX_ARGUMENTS];
} Call;

static Value one(uint32_t r)
{
    return (Value){{r}};
}

static uint32_t emit_for_result(Generator *g, SimInstruction instruction)
{
    instruction.d = emit_registers(g, 1);
    emit(g, instruction);
    return instruction.d;
}

// NOLINTBEGIN(clang-analyzer-core.NullDereference): a call has the arguments that its row names

/* Appends the elements of the arguments from `first` to before `end`, and returns the new count. */
static int flatten(const Call *call, int first, int end, uint32_t *operands, int count)
{
    for (int i = first; i < end; i++)
        for (int lane = 0; lane < call->types[i]->lanes; lane++)
            operands[count++] = call->values[i].r[lane];
    return count;
}

static SimInstruction calling(const Call *call, SimFunction *function, int results)
{
    return (SimInstruction){
        SIM_CALL,         call->node->type->element, call->node->generic->element,
        (uint8_t)results, call->row->variant,        .function = function};
}

static Value on_each(const Call *call, SimFunction *function)
{
    Generator *g = call->g;
    const Type *last = call->types[call->count - 1];
    int has_second = last->kind == TYPE_POINTER, lanes = call->node->type->lanes;
    Value result = {{0}}, second = {{0}};
    for (int lane = 0; lane < lanes; lane++) {
        uint32_t operands[MAX_ARGUMENTS];
        for (int i = 0; i < call->count; i++)
            operands[i] = call->values[i].r[call->types[i]->lanes > 1 ? lane : 0];
        uint32_t r = emit_listed(g, calling(call, function, 1 + has_second), operands,
                                 call->count - has_second);
        bool negates = call->row->form == FORM_TEST && lanes > 1;
        result.r[lane] = negates ? emit_operation(g, SIM_NEGATE, SIM_I32, r, r) : r;
        second.r[lane] = r + 1;
    }
    if (has_second) {
        Location location = location_at(call->values[call->count - 1].r[0], last->to);
        location_write(g, &location, second, UINT32_MAX);
    }
    return result;
}

static Value on_whole(const Call *call, SimFunction *function)
{
    uint32_t operands[3 * MAX_LANES];
    int count = flatten(call, 0, call->count, operands, 0), lanes = call->node->type->lanes;
    SimInstruction instruction = calling(call, function, lanes);
    instruction.variant = (uint8_t)call->node->generic->lanes;
    return value_at(emit_listed(call->g, instruction, operands, count), lanes);
}

static Value choose(const Call *call)
{
    Generator *g = call->g;
    Value result = call->values[2];
    SimType mask = call->types[2]->element;
    for (int lane = 0; lane < call->node->type->lanes; lane++) {
        uint32_t test = result.r[lane];
        if (call->node->type->lanes > 1)
            test = emit_operation(g, SIM_LESS, SIM_I64, emit_convert(g, test, mask, mask & ~1U),
                                  emit_integer(g, 0));
        result.r[lane] = emit_select(g, test, call->values[1].r[lane], call->values[0].r[lane]);
    }
    return result;
}

static Value reinterpret(const Call *call)
{
    const Type *type = call->node->type;
    if (sim_type_size(type->element) != sim_type_size(call->types[0]->element))
        return on_whole(call, library_reinterpret);
    Value result = call->values[0];
    for (int lane = 0; lane < type->lanes; lane++)
        result.r[lane] = lane < call->types[0]->lanes
                             ? emit_bits(call->g, result.r[lane], type->element)
                             : emit_integer(call->g, 0);
    return result;
}

/* vload and vstore, whose last two arguments are an offset and a pointer. */
static Value transfer(const Call *call)
{
    Generator *g = call->g;
    const Type *type = call->node->generic;
    uint8_t how = call->row->variant;
    const Type *stored = how & IN_HALVES ? g->c->numbers[SIM_U16][type->lanes] : type;
    uint32_t size = sim_type_size(stored->element);
    uint32_t step = how & ALIGNED ? type_size(stored) : size * (uint32_t)type->lanes;
    Location location = location_at(emit_offset(g, call->values[call->count - 1].r[0],
                                                call->values[call->count - 2].r[0], step),
                                    stored);
    location.alignment = how & ALIGNED ? step : size;
    bool loads = call->row->form == FORM_LOAD;
    Value value = loads ? location_read(g, &location) : call->values[0];
    SimInstruction converting = {
        SIM_CALL, SIM_F32, type->element,
        1,        how,     .function = loads ? library_from_half : library_to_half};
    for (int lane = 0; how & IN_HALVES && lane < type->lanes; lane++)
        value.r[lane] = emit_listed(g, converting, &value.r[lane], 1);
    if (!loads)
        location_write(g, &location, value, UINT32_MAX);
    return value;
}

static uint32_t query(Generator *g, SimQuery what, uint32_t dimension)
{
    return emit_for_result(g, (SimInstruction){SIM_QUERY, .variant = what, .a = dimension});
}

static Value exchange(const Call *call)
{
    Generator *g = call->g;
    uint32_t value = call->values[0].r[0], lane = call->values[call->count - 1].r[0];
    if (*call->row->signatures == 'i')
        value = emit_operation(g, SIM_NOT_EQUAL, SIM_I32, value, emit_integer(g, 0));
    if (call->count == 2 && call->row->detail != SIM_MOVE)
        lane = emit_operation(g, call->row->detail, SIM_U32,
                              query(g, SIM_SUB_GROUP_LOCAL_ID, emit_integer(g, 0)), lane);
    return one(emit_for_result(g, (SimInstruction){SIM_SUB_GROUP, call->node->type->element,
                                                   .variant = call->row->variant, .a = value,
                                                   .b = lane, .number = call->row->detail}));
}

static Value copy_async(const Call *call)
{
    const Value *values = call->values;
    uint32_t operands[] = {values[0].r[0], values[1].r[0], values[2].r[0],
                           call->count == 5 ? values[3].r[0] : emit_integer(call->g, 1),
                           values[call->count - 1].r[0]};
    SimInstruction instruction = {SIM_ASYNC_COPY, .number = type_size(call->node->generic)};
    return one(emit_listed(call->g, instruction, operands, COUNT(operands)));
}

static Value use_image(const Call *call)
{
    uint32_t operands[2 + 2 * 4] = {call->values[0].r[0]};
    bool reads = call->row->form == FORM_IMAGE_READ;
    int place = reads ? call->count - 1 : 1;
    int count = flatten(call, reads ? 1 : 2, reads ? place : 3, operands, 1);
    if (count == 1)
        operands[count++] = emit_integer(call->g, 0);
    count = flatten(call, place, place + 1, operands, count) - (call->types[place]->lanes == 4);
    SimInstruction instruction = {reads ? SIM_IMAGE_READ : SIM_IMAGE_WRITE,
                                  call->node->generic->element, call->types[place]->element,
                                  .count = 4};
    return value_at(emit_listed(call->g, instruction, operands, count), 4);
}

static Value query_image(const Call *call)
{
    Value result = {{0}};
    for (int lane = 0; lane < call->node->type->lanes; lane++)
        result.r[lane] =
            lane == 3
                ? emit_integer(call->g, 0)
                : emit_for_result(call->g,
                                  (SimInstruction){SIM_IMAGE_QUERY,
                                                   .variant = (uint8_t)(call->row->variant + lane),
                                                   .a = call->values[0].r[0]});
    return result;
}

/* No other warp may run between the pieces, so their values come first. */
static Value print(Generator *g, const Node *call)
{
    Value *values = must_alloc(call->list.count, sizeof *values);
    for (uint32_t i = 0; i < call->list.count; i++)
        if (call->list.items[i]->a)
            values[i] = generate(g, call->list.items[i]->a);
    for (uint32_t i = 0; i < call->list.count; i++) {
        const Node *piece = call->list.items[i];
        SimInstruction instruction = {SIM_PRINT, piece->a ? piece->a->type->element : SIM_U8,
                                      .variant = i + 1 == call->list.count,
                                      .name = piece->builtin->name};
        emit_listed(g, instruction, values[i].r, piece->a ? piece->a->type->lanes : 0);
    }
    free(values);
    return one(emit_integer(g, 0));
}

static Value generate_form(const Call *call)
{
    Generator *g = call->g;
    const Builtin *row = call->row;
    uint32_t first = call->count ? call->values[0].r[0] : emit_integer(g, 0);
    uint32_t last = call->count > 1 ? call->values[call->count - 1].r[0] : 0;
    switch ((Form)row->form) {
    case FORM_EACH:
    case FORM_TEST:
        return on_each(call, row->function);
    case FORM_WHOLE:
        return on_whole(call, row->function);
    case FORM_SELECT:
        return choose(call);
    case FORM_CONVERT:
        return on_each(call, library_convert);
    case FORM_REINTERPRET:
        return reinterpret(call);
    case FORM_LOAD:
    case FORM_STORE:
        return transfer(call);
    case FORM_QUERY:
        return one(query(g, row->variant, first));
    case FORM_ATOMIC:
        last = last ? last : emit_integer(g, 1);
        return one(emit_for_result(
            g, (SimInstruction){SIM_ATOMIC, call->node->type->element, .variant = row->variant,
                                .a = first, .b = last,
                                .c = call->count == 3 ? call->values[1].r[0] : last}));
    case FORM_BARRIER:
    case FORM_WAIT:
        emit(g, (SimInstruction){row->form == FORM_WAIT ? SIM_WAIT : SIM_BARRIER,
                                 .variant = row->variant, .a = first, .b = last});
        return one(first);
    case FORM_EXCHANGE:
        return exchange(call);
    case FORM_ASYNC_COPY:
        return copy_async(call);
    case FORM_IMAGE_READ:
    case FORM_IMAGE_WRITE:
        return use_image(call);
    case FORM_IMAGE_QUERY:
    case FORM_IMAGE_SIZE:
        return query_image(call);
    default:
        return one(first);
    }
}

Value generate_builtin(Generator *g, const Node *node)
{
    if (node->builtin->form == FORM_PRINT)
        return print(g, node);
    Call *call = must_alloc(1, sizeof *call); /* too large for each level of a deep recursion */
    *call = (Call){.g = g, .node = node, .row = node->builtin, .count = (int)node->list.count};
    for (int i = 0; i < call->count; i++) {
        call->values[i] = generate(g, node->list.items[i]);
        call->types[i] = node->list.items[i]->type;
    }
    Value value = generate_form(call);
    free(call);
    return value;
}

// NOLINTEND(clang-analyzer-core.NullDereference)
