/* The integer functions, for every width at once. */
#include "../operate.h"
#include "library.h"

/* A signed number of 128 bits holds any sum, and any product but that of two large ulongs. */
typedef struct {
    uint64_t high, low;
} Wide;

static Wide widen(SimValue x, SimType type)
{
    return (Wide){sim_type_is_signed(type) && x.i < 0 ? UINT64_MAX : 0, x.u};
}

static Wide add(Wide a, Wide b)
{
    return (Wide){a.high + b.high + (a.low + b.low < a.low), a.low + b.low};
}

static Wide negate(Wide a)
{
    return add((Wide){~a.high, ~a.low}, (Wide){0, 1});
}

static Wide multiply(Wide a, Wide b)
{
    uint64_t a0 = (uint32_t)a.low, a1 = a.low >> 32, b0 = (uint32_t)b.low, b1 = b.low >> 32;
    uint64_t middle = a1 * b0 + (a0 * b0 >> 32), other = a0 * b1 + (uint32_t)middle;
    return (Wide){a1 * b1 + (middle >> 32) + (other >> 32) + a.high * b.low + a.low * b.high,
                  a.low * b.low};
}

static uint64_t shifted(Wide a, unsigned by)
{
    return by == 64 ? a.high : a.low >> by | a.high << (64 - by);
}

static uint64_t saturate(Wide a, bool is_negative, SimType type)
{
    if (!is_negative)
        return a.high || a.low > sim_largest(type) ? sim_largest(type) : a.low;
    uint64_t least = (uint64_t)sim_smallest(type);
    return a.high != UINT64_MAX || !least || a.low < least ? least : a.low;
}

static uint64_t saturate_signed(Wide a, SimType type)
{
    return saturate(a, a.high >> 63, type);
}

static uint64_t multiply_add_saturated(Wide a, Wide b, Wide c, SimType type)
{
    Wide sum = add(multiply(a, b), c);
    return saturate(sum, sim_type_is_signed(type) && sum.high >> 63, type);
}

static uint64_t leading_zeros(uint64_t bits, unsigned width)
{
    for (; bits; bits >>= 1)
        width--;
    return width;
}

static uint64_t ones(uint64_t bits)
{
    uint64_t count = 0;
    for (; bits; bits &= bits - 1)
        count++;
    return count;
}

static uint64_t rotated(uint64_t bits, uint64_t by, unsigned width)
{
    by %= width;
    return by ? bits << by | bits >> (width - by) : bits;
}

static SimValue larger(SimValue a, SimValue b, SimType type)
{
    return sim_less(type, a, b) ? b : a;
}

static SimValue smaller(SimValue a, SimValue b, SimType type)
{
    return sim_less(type, b, a) ? b : a;
}

/* What the expressions below may use. */
#define TYPE ((SimType)instruction->from)
#define WIDTH (8 * sim_type_size(TYPE))
#define X widen(in[0], TYPE)
#define Y widen(in[1], TYPE)
#define BITS (in[0].u << (64 - WIDTH) >> (64 - WIDTH))

// clang-format off
#define FUNCTIONS(F)                                                                               \
    F(abs, "UT", INTEGERS, X.high ? -in[0].u : in[0].u)                                            \
    F(abs_diff, "UTT", INTEGERS, larger(in[0], in[1], TYPE).u - smaller(in[0], in[1], TYPE).u)     \
    F(add_sat, "TTT", INTEGERS, saturate_signed(add(X, Y), TYPE))                                  \
    F(sub_sat, "TTT", INTEGERS, saturate_signed(add(X, negate(Y)), TYPE))                          \
    F(hadd, "TTT", INTEGERS, shifted(add(X, Y), 1))                                                \
    F(rhadd, "TTT", INTEGERS, shifted(add(add(X, Y), (Wide){0, 1}), 1))                            \
    F(clamp, "TTTT TTtt", INTEGERS, smaller(larger(in[0], in[1], TYPE), in[2], TYPE).u)            \
    F(max, "TTT TTt", INTEGERS, larger(in[0], in[1], TYPE).u)                                      \
    F(min, "TTT TTt", INTEGERS, smaller(in[0], in[1], TYPE).u)                                     \
    F(clz, "TT", INTEGERS, leading_zeros(BITS, WIDTH))                                             \
    F(popcount, "TT", INTEGERS, ones(BITS))                                                        \
    F(rotate, "TTT", INTEGERS, rotated(BITS, in[1].u, WIDTH))                                      \
    F(mul_hi, "TTT", INTEGERS, shifted(multiply(X, Y), WIDTH))                                     \
    F(mad_hi, "TTTT", INTEGERS, shifted(multiply(X, Y), WIDTH) + in[2].u)                          \
    F(mad_sat, "TTTT", INTEGERS, multiply_add_saturated(X, Y, widen(in[2], TYPE), TYPE))           \
    F(mul24, "TTT", INTS, in[0].u *in[1].u)                                                        \
    F(mad24, "TTTT", INTS, in[0].u *in[1].u + in[2].u)                                             \
    F(upsample, "WTU", INTEGERS & ~LONGS, in[0].u << WIDTH | in[1].u)                              \
    F(bitselect, "TTTT", NUMBERS, (in[0].u & ~in[2].u) | (in[1].u & in[2].u))
// clang-format on

#define DEFINE(name, signatures, elements, bits)                                                   \
    static void do_##name(SimValue *out, const SimValue *in, const SimInstruction *instruction)    \
    {                                                                                              \
        *out = sim_value_of_bits(bits, instruction->type);                                         \
    }
FUNCTIONS(DEFINE)

#define ROW(name, signatures, elements, bits)                                                      \
    {#name, signatures, (elements) | ANY_WIDTH, do_##name, FORM_EACH, 0, 0},
const Builtin library_integers[] = {FUNCTIONS(ROW){0}};
