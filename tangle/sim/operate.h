/* What each arithmetic instruction does to one value. The compiler folds constants with these, and
 * the machine inlines them into its loops over lanes, so the two cannot disagree. */
#ifndef SIM_OPERATE_H
#define SIM_OPERATE_H

#include "code.h"

#include <string.h>

#define SIM_INLINE static inline __attribute__((always_inline))

SIM_INLINE SimValue sim_float(float number)
{
    uint32_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return (SimValue){.u = bits};
}

SIM_INLINE double sim_real_of(SimValue value, SimType type)
{
    return type == SIM_F32 ? value.f : value.d;
}

SIM_INLINE SimValue sim_real(double number, SimType type)
{
    return type == SIM_F32 ? sim_float((float)number) : (SimValue){.d = number};
}

SIM_INLINE uint64_t sim_largest(SimType type)
{
    return UINT64_MAX >> (64 - 8 * sim_type_size(type) + sim_type_is_signed(type));
}

SIM_INLINE int64_t sim_smallest(SimType type)
{
    return sim_type_is_signed(type) ? -(int64_t)sim_largest(type) - 1 : 0;
}

SIM_INLINE SimValue sim_convert(SimValue a, SimType from, SimType type)
{
    if (from < SIM_F32 && type < SIM_F32)
        return sim_value_of_bits(a.u, type);
    if (from < SIM_F32 && type == SIM_F32)
        return sim_float(from == SIM_U64 ? (float)a.u : (float)a.i);
    if (from < SIM_F32)
        return (SimValue){.d = from == SIM_U64 ? (double)a.u : (double)a.i};
    double x = sim_real_of(a, from);
    if (type >= SIM_F32)
        return sim_real(x, type);
    if (x >= (double)sim_largest(type))
        return (SimValue){.u = sim_largest(type)};
    if (x > (double)sim_smallest(type))
        return x < 0 ? (SimValue){.i = (int64_t)x} : (SimValue){.u = (uint64_t)x};
    return (SimValue){.i = x <= 0 ? sim_smallest(type) : 0};
}

/* A double holds the exact sum, product or quotient of two floats well enough that rounding it
 * again gives the float's own result. */
SIM_INLINE SimValue sim_operate_real(SimOpcode opcode, SimType type, double x, double y)
{
    switch (opcode) {
    case SIM_ADD:
        return sim_real(x + y, type);
    case SIM_SUBTRACT:
        return sim_real(x - y, type);
    case SIM_MULTIPLY:
        return sim_real(x * y, type);
    case SIM_DIVIDE:
        return sim_real(x / y, type);
    case SIM_NEGATE:
        return sim_real(-x, type);
    case SIM_EQUAL:
        return (SimValue){.u = x == y};
    case SIM_NOT_EQUAL:
        return (SimValue){.u = x != y};
    case SIM_LESS:
        return (SimValue){.u = x < y};
    default:
        return (SimValue){.u = x <= y};
    }
}

SIM_INLINE uint64_t sim_operate_bits(SimOpcode opcode, SimType type, SimValue a, SimValue b)
{
    bool is_signed = sim_type_is_signed(type);
    uint64_t shift = b.u & (8 * sim_type_size(type) - 1);
    switch (opcode) {
    case SIM_ADD:
        return a.u + b.u;
    case SIM_SUBTRACT:
        return a.u - b.u;
    case SIM_MULTIPLY:
        return a.u * b.u;
    case SIM_DIVIDE:
        return !b.u ? 0 : !is_signed ? a.u / b.u : b.i == -1 ? -a.u : (uint64_t)(a.i / b.i);
    case SIM_REMAINDER:
        return !b.u ? 0 : !is_signed ? a.u % b.u : b.i == -1 ? 0 : (uint64_t)(a.i % b.i);
    case SIM_AND:
        return a.u & b.u;
    case SIM_OR:
        return a.u | b.u;
    case SIM_XOR:
        return a.u ^ b.u;
    case SIM_SHIFT_LEFT:
        return a.u << shift;
    case SIM_SHIFT_RIGHT:
        return is_signed ? (uint64_t)(a.i >> shift) : a.u >> shift;
    case SIM_NEGATE:
        return -a.u;
    case SIM_EQUAL:
        return a.u == b.u;
    case SIM_NOT_EQUAL:
        return a.u != b.u;
    case SIM_LESS:
        return is_signed ? a.i < b.i : a.u < b.u;
    default:
        return is_signed ? a.i <= b.i : a.u <= b.u;
    }
}

/* For the opcodes from SIM_ADD to SIM_NEGATE. */
SIM_INLINE SimValue sim_operate(SimOpcode opcode, SimType type, SimValue a, SimValue b)
{
    if (type >= SIM_F32)
        return sim_operate_real(opcode, type, sim_real_of(a, type), sim_real_of(b, type));
    return sim_value_of_bits(sim_operate_bits(opcode, type, a, b), type);
}

SIM_INLINE bool sim_less(SimType type, SimValue a, SimValue b)
{
    return sim_operate(SIM_LESS, type, a, b).u;
}

#endif
