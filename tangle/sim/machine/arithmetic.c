/* The instructions that touch only registers. A result is unset wherever an operand is. */
#include "machine.h"

/* When no other lane still needs its value, all 32 are worked out, in a loop with no tests. */
// NOLINTBEGIN(bugprone-macro-parentheses)
#define FOR_LANES(step, statement)                                                                 \
    if ((step)->lanes == ((step)->warp->ready | (step)->warp->waiting))                            \
        for (int lane = 0; lane < SIM_WARP; lane++)                                                \
            statement;                                                                             \
    else                                                                                           \
        EACH_LANE (lane, (step)->lanes)                                                            \
        statement
// NOLINTEND(bugprone-macro-parentheses)

static void inherit(const Step *step, Register *d, const Register *a, const Register *b)
{
    step_mark(step, d, a->unset | b->unset, a->unset & step->lanes ? a->origin : b->origin);
}

SIM_INLINE void operate_in(const Step *step, SimOpcode opcode, SimType type)
{
    const SimInstruction *instruction = step->instruction;
    SimValue *d = step_register(step, instruction->d)->lane;
    const SimValue *a = step_register(step, instruction->a)->lane;
    const SimValue *b = step_register(step, instruction->b)->lane;
    FOR_LANES(step, d[lane] = sim_operate(opcode, type, a[lane], b[lane]));
}

SIM_INLINE void operate(const Step *step, SimOpcode opcode)
{
    switch (step->instruction->type) {
    case SIM_I32:
        operate_in(step, opcode, SIM_I32);
        break;
    case SIM_U32:
        operate_in(step, opcode, SIM_U32);
        break;
    case SIM_I64:
        operate_in(step, opcode, SIM_I64);
        break;
    case SIM_U64:
        operate_in(step, opcode, SIM_U64);
        break;
    case SIM_F32:
        operate_in(step, opcode, SIM_F32);
        break;
    default:
        operate_in(step, opcode, SIM_F64);
    }
}

// clang-format off
#define OPERATIONS(F)                                                                              \
    F(SIM_ADD) F(SIM_SUBTRACT) F(SIM_MULTIPLY) F(SIM_DIVIDE) F(SIM_REMAINDER) F(SIM_AND) F(SIM_OR) \
    F(SIM_XOR) F(SIM_SHIFT_LEFT) F(SIM_SHIFT_RIGHT) F(SIM_EQUAL) F(SIM_NOT_EQUAL) F(SIM_LESS)      \
    F(SIM_LESS_EQUAL) F(SIM_NEGATE)
// clang-format on
#define DEFINE(opcode)                                                                             \
    static void do_##opcode(const Step *step)                                                      \
    {                                                                                              \
        operate(step, opcode);                                                                     \
    }
#define ENTRY(opcode) [opcode] = do_##opcode,
OPERATIONS(DEFINE)
static void (*const operations[])(const Step *) = {OPERATIONS(ENTRY)};

/* OpenCL lets an integer be divided by zero, and gives the result no meaning. */
static void run_operation(const Step *step, Register *d, const Register *a, const Register *b)
{
    const SimInstruction *instruction = step->instruction;
    Lanes by_zero = 0;
    if (instruction->type < SIM_F32 &&
        (instruction->opcode == SIM_DIVIDE || instruction->opcode == SIM_REMAINDER))
        EACH_LANE (lane, step->lanes & ~b->unset)
            by_zero |= (Lanes)(b->lane[lane].u == 0) << lane;
    inherit(step, d, a, b);
    if (by_zero)
        step_mark(step, d, d->unset | by_zero, step_origin(step, 0));
    operations[instruction->opcode](step);
}

static void choose(const Step *step, Register *d, const Register *a, const Register *b)
{
    const Register *test = step_register(step, step->instruction->c);
    Lanes chosen = 0;
    EACH_LANE (lane, step->lanes) {
        chosen |= (Lanes)(test->lane[lane].u != 0) << lane;
        d->lane[lane] = chosen >> lane & 1 ? a->lane[lane] : b->lane[lane];
    }
    const Register *culprit = test->unset & step->lanes ? test : a->unset & chosen ? a : b;
    step_mark(step, d, test->unset | (a->unset & chosen) | (b->unset & ~chosen), culprit->origin);
}

static void call(const Step *step, Register *d)
{
    const SimInstruction *instruction = step->instruction;
    enum { MAX_OPERANDS = 48 };
    const Register *operands[MAX_OPERANDS];
    uint32_t count = instruction->b;
    Lanes unset = 0;
    Origin origin = {0};
    for (uint32_t i = 0; i < count; i++) {
        operands[i] = step_operand(step, i);
        unset |= operands[i]->unset;
        if (operands[i]->unset & step->lanes)
            origin = operands[i]->origin;
    }
    EACH_LANE (lane, step->lanes) {
        SimValue in[MAX_OPERANDS], out[16];
        for (uint32_t i = 0; i < count; i++)
            in[i] = operands[i]->lane[lane];
        instruction->function(out, in, instruction);
        for (int i = 0; i < instruction->count; i++)
            d[i].lane[lane] = out[i];
    }
    for (int i = 0; i < instruction->count; i++)
        step_mark(step, &d[i], unset, origin);
}

static uint64_t query(const Step *step, uint32_t lane, uint64_t dimension)
{
    const Machine *machine = step->machine;
    const SimLaunch *launch = machine->launch;
    const Warp *warp = step->warp;
    SimQuery what = step->instruction->variant;
    if (dimension > 2)
        return what == SIM_GLOBAL_SIZE || what == SIM_LOCAL_SIZE || what == SIM_NUM_GROUPS;
    uint32_t id = warp->first + lane;
    if (what == SIM_GLOBAL_ID || what == SIM_LOCAL_ID) {
        for (uint64_t d = 0; d < dimension; d++)
            id /= (uint32_t)launch->local[d];
        id %= (uint32_t)launch->local[dimension];
    }
    switch (what) {
    case SIM_WORK_DIM:
        return launch->dimensions;
    case SIM_GLOBAL_SIZE:
        return launch->global[dimension];
    case SIM_GLOBAL_ID:
        return launch->offset[dimension] + warp->group->id[dimension] * launch->local[dimension] +
               id;
    case SIM_LOCAL_SIZE:
        return launch->local[dimension];
    case SIM_LOCAL_ID:
        return id;
    case SIM_NUM_GROUPS:
        return machine->groups[dimension];
    case SIM_GROUP_ID:
        return warp->group->id[dimension];
    case SIM_GLOBAL_OFFSET:
        return launch->offset[dimension];
    case SIM_SUB_GROUP_SIZE:
        return (uint64_t)__builtin_popcount(warp->present);
    case SIM_MAX_SUB_GROUP_SIZE:
        return machine->group_size < SIM_WARP ? machine->group_size : SIM_WARP;
    case SIM_NUM_SUB_GROUPS:
        return machine->warp_count;
    case SIM_SUB_GROUP_ID:
        return warp->first / SIM_WARP;
    default:
        return lane;
    }
}

static void run_unary(const Step *step, Register *d, const Register *a)
{
    const SimInstruction *instruction = step->instruction;
    SimType type = instruction->type, from = instruction->from;
    inherit(step, d, a, a);
    if (instruction->opcode == SIM_MOVE) {
        FOR_LANES(step, d->lane[lane] = a->lane[lane]);
    } else if (instruction->opcode == SIM_QUERY) {
        EACH_LANE (lane, step->lanes)
            d->lane[lane].u = query(step, lane, a->lane[lane].u);
    } else if (instruction->opcode == SIM_BITS || (type < SIM_F32 && from < SIM_F32)) {
        FOR_LANES(step, d->lane[lane] = sim_value_of_bits(a->lane[lane].u, type));
    } else {
        FOR_LANES(step, d->lane[lane] = sim_convert(a->lane[lane], from, type));
    }
}

void step_compute(const Step *step)
{
    const SimInstruction *instruction = step->instruction;
    Register *d = step_register(step, instruction->d);
    if (instruction->opcode == SIM_CALL) {
        call(step, d);
        return;
    }
    const Register *a = step_register(step, instruction->a),
                   *b = step_register(step, instruction->b);
    if (instruction->opcode >= SIM_ADD && instruction->opcode <= SIM_NEGATE) {
        run_operation(step, d, a, b);
    } else if (instruction->opcode == SIM_OFFSET) {
        int64_t bytes = instruction->number;
        inherit(step, d, a, b);
        FOR_LANES(step, d->lane[lane].u = sim_moved(a->lane[lane].u, b->lane[lane].i, bytes));
    } else if (instruction->opcode == SIM_SELECT) {
        choose(step, d, a, b);
    } else if (instruction->opcode == SIM_UNSET) {
        for (int i = 0; i < instruction->count; i++) {
            FOR_LANES(step, d[i].lane[lane].u = 0);
            step_mark(step, &d[i], step->lanes, step_origin(step, 0));
        }
    } else {
        for (int i = 0; i < instruction->count; i++)
            run_unary(step, &d[i], &a[i]);
    }
}
