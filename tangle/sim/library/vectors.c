/* The functions that take a vector as a whole. Its width is the instruction's `variant`. */
#include "../operate.h"
#include "library.h"

#include <math.h>

static double element(const SimValue *in, int index, const SimInstruction *instruction)
{
    return sim_real_of(in[index], instruction->from);
}

static void dot(SimValue *out, const SimValue *in, const SimInstruction *instruction)
{
    double sum = -0.0;
    for (int i = 0; i < instruction->variant; i++)
        sum += element(in, i, instruction) * element(in, instruction->variant + i, instruction);
    *out = sim_real(sum, instruction->type);
}

static void cross(SimValue *out, const SimValue *in, const SimInstruction *instruction)
{
    const SimValue *other = in + instruction->variant;
    for (int i = 0; i < instruction->variant; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        double area = element(in, j, instruction) * element(other, k, instruction) -
                      element(in, k, instruction) * element(other, j, instruction);
        out[i] = sim_real(i < 3 ? area : 0, instruction->type);
    }
}

static void length(SimValue *out, const SimValue *in, const SimInstruction *instruction)
{
    double size = 0;
    for (int i = 0; i < instruction->variant; i++)
        size = hypot(size, element(in, i, instruction));
    *out = sim_real(size, instruction->type);
}

static void distance(SimValue *out, const SimValue *in, const SimInstruction *instruction)
{
    SimValue difference[4] = {0};
    for (int i = 0; i < instruction->variant; i++)
        difference[i] =
            sim_operate(SIM_SUBTRACT, instruction->from, in[i], in[instruction->variant + i]);
    length(out, difference, instruction);
}

/* An infinite element counts as 1, and beside it a finite one as 0. */
static void normalize(SimValue *out, const SimValue *in, const SimInstruction *instruction)
{
    double largest = 0, size = 0, scaled[4] = {0};
    for (int i = 0; i < instruction->variant; i++)
        largest = fmax(largest, fabs(element(in, i, instruction)));
    for (int i = 0; i < instruction->variant; i++) {
        double x = element(in, i, instruction);
        scaled[i] = isinf(x) ? copysign(1, x) : largest ? x / largest : x;
        size += scaled[i] * scaled[i];
    }
    for (int i = 0; i < instruction->variant; i++)
        out[i] = sim_real(size != 0 ? scaled[i] / sqrt(size) : scaled[i], instruction->type);
}

static int negatives(const SimValue *in, const SimInstruction *instruction)
{
    int count = 0;
    for (int i = 0; i < instruction->variant; i++)
        count += in[i].i < 0;
    return count;
}

static void any(SimValue *out, const SimValue *in, const SimInstruction *instruction)
{
    out->u = negatives(in, instruction) > 0;
}

static void all(SimValue *out, const SimValue *in, const SimInstruction *instruction)
{
    out->u = negatives(in, instruction) == instruction->variant;
}

/* The mask comes last, and has as many elements as the result. */
static void shuffle(SimValue *out, const SimValue *in, const SimInstruction *instruction)
{
    uint32_t choices = instruction->b - instruction->count;
    for (int i = 0; i < instruction->count; i++)
        out[i] = in[in[choices + i].u % choices];
}

const Builtin library_vectors[] = {
    {"dot", "tTT", REALS | UP_TO_4, dot, .form = FORM_WHOLE},
    {"cross", "TTT", REALS | WIDE(3) | WIDE(4), cross, .form = FORM_WHOLE},
    {"length", "tT", REALS | UP_TO_4, length, .form = FORM_WHOLE},
    {"distance", "tTT", REALS | UP_TO_4, distance, .form = FORM_WHOLE},
    {"normalize", "TT", REALS | UP_TO_4, normalize, .form = FORM_WHOLE},
    {"fast_length", "tT", OF(SIM_F32) | UP_TO_4, length, .form = FORM_WHOLE},
    {"fast_distance", "tTT", OF(SIM_F32) | UP_TO_4, distance, .form = FORM_WHOLE},
    {"fast_normalize", "TT", OF(SIM_F32) | UP_TO_4, normalize, .form = FORM_WHOLE},
    {"any", "iT", SIGNED_INTEGERS | ANY_WIDTH, any, .form = FORM_WHOLE},
    {"all", "iT", SIGNED_INTEGERS | ANY_WIDTH, all, .form = FORM_WHOLE},
    {"shuffle", "kTK", NUMBERS | POWERS, shuffle, .form = FORM_WHOLE},
    {"shuffle2", "kTTK", NUMBERS | POWERS, shuffle, .form = FORM_WHOLE},
    {"select", "TTTS TTTU", NUMBERS | ANY_WIDTH, .form = FORM_SELECT},
    {0}};
