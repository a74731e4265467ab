/* convert_, as_ and halves. WebAssembly has no rounding modes, so each rounds to the nearest and
 * then steps back if that went the wrong way. */
#include "../operate.h"
#include "library.h"

#include <math.h>

static double round_by(double x, Rounding rounding)
{
    return rounding == ROUND_EVEN   ? rint(x)
           : rounding == ROUND_ZERO ? trunc(x)
           : rounding == ROUND_UP   ? ceil(x)
                                    : floor(x);
}

/* The sign of `rounded` less the exact value. */
static int excess(double rounded, SimValue exact, SimType from)
{
    if (from >= SIM_F32)
        return (rounded > sim_real_of(exact, from)) - (rounded < sim_real_of(exact, from));
    SimType wide = from == SIM_U64 ? SIM_U64 : SIM_I64;
    if (rounded >= (double)sim_largest(wide))
        return 1;
    SimValue back = sim_convert((SimValue){.d = rounded}, SIM_F64, wide);
    return sim_less(wide, exact, back) - sim_less(wide, back, exact);
}

static SimValue to_real(SimValue value, SimType from, SimType type, Rounding rounding)
{
    SimValue nearest = sim_convert(value, from, type);
    double x = sim_real_of(nearest, type);
    int allowed = rounding == ROUND_UP || (rounding == ROUND_ZERO && signbit(x)) ? 1 : -1;
    if (rounding == ROUND_EVEN || excess(x, value, from) != -allowed)
        return nearest;
    return sim_real(type == SIM_F32 ? nextafterf(nearest.f, (float)allowed * INFINITY)
                                    : nextafter(x, allowed * (double)INFINITY),
                    type);
}

void library_convert(SimValue *out, const SimValue *in, const SimInstruction *instruction)
{
    SimType from = instruction->from, type = instruction->type;
    Rounding rounding = instruction->variant & ROUNDING_MASK;
    if (type >= SIM_F32)
        *out = to_real(*in, from, type, rounding);
    else if (from >= SIM_F32)
        *out =
            sim_convert((SimValue){.d = round_by(sim_real_of(*in, from), rounding)}, SIM_F64, type);
    else if (!(instruction->variant & SATURATE))
        *out = sim_convert(*in, from, type);
    else if (sim_type_is_signed(from) && in->i < 0)
        out->i = in->i < sim_smallest(type) ? sim_smallest(type) : in->i;
    else
        out->u = in->u > sim_largest(type) ? sim_largest(type) : in->u;
}

void library_reinterpret(SimValue *out, const SimValue *in, const SimInstruction *instruction)
{
    uint8_t bytes[16 * sizeof *in] = {0};
    size_t from = sim_type_size(instruction->from), to = sim_type_size(instruction->type);
    for (size_t i = 0; i < instruction->b; i++)
        memcpy(bytes + i * from, &in[i], from);
    for (size_t i = 0; i < instruction->count; i++) {
        uint64_t bits = 0;
        memcpy(&bits, bytes + i * to, to);
        out[i] = sim_value_of_bits(bits, instruction->type);
    }
}

enum { HALF_SIGN = 0x8000, HALF_INFINITY = 0x7c00, HALF_NAN = 0x7e00, HALF_ONES = 0x400 };

double library_half_value(uint16_t bits)
{
    int exponent = bits >> 10 & 31, fraction = bits % HALF_ONES;
    double size = exponent == 31  ? (fraction ? NAN : INFINITY)
                  : exponent == 0 ? ldexp(fraction, -24)
                                  : ldexp(HALF_ONES + fraction, exponent - 25);
    return bits & HALF_SIGN ? -size : size;
}

uint16_t library_half_bits(double number, Rounding rounding)
{
    int sign = signbit(number) ? HALF_SIGN : 0;
    if (!isfinite(number))
        return (uint16_t)(sign | (isnan(number) ? HALF_NAN : HALF_INFINITY));
    int exponent = fabs(number) < 0x1p-14 ? -14 : ilogb(number);
    /* A fraction that rounds up to 2 carries into the exponent by itself. */
    int bits =
        (exponent + 14) * HALF_ONES + (int)fabs(round_by(ldexp(number, 10 - exponent), rounding));
    bool goes_outward = rounding == ROUND_EVEN || rounding == (sign ? ROUND_DOWN : ROUND_UP);
    return (uint16_t)(sign | (bits < HALF_INFINITY ? bits : HALF_INFINITY - !goes_outward));
}

void library_from_half(SimValue *out, const SimValue *in, const SimInstruction *instruction)
{
    *out = sim_real(library_half_value((uint16_t)in->u), instruction->type);
}

void library_to_half(SimValue *out, const SimValue *in, const SimInstruction *instruction)
{
    out->u = library_half_bits(sim_real_of(*in, instruction->from),
                               instruction->variant & ROUNDING_MASK);
}
