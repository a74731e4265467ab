/* The harness's cases and test data. */
#include "harness_internal.h"

size_t harness_group(const Harness *h, size_t wanted)
{
    while (wanted > h->group_limit)
        wanted /= 2;
    return wanted;
}

bool harness_next_case(Harness *h, Case *c, size_t largest_group)
{
    /* The first is small enough to follow by hand, and to trace. */
    static const Case cases[] = {{13, 8, 0},  {1, 64, 0},   {7, 1, 0},     {63, 16, 0},
                                 {65, 64, 0}, {128, 32, 0}, {1031, 256, 0}};
    harness_free_arrays(h);
    int number = c->number;
    if (number == COUNT_OF(cases))
        return false;
    *c = cases[number];
    c->number = number + 1;
    while (c->group > harness_group(h, largest_group))
        c->group /= 2;
    return true;
}

void *harness_zeros(Harness *h, size_t count, size_t element_bytes)
{
    Block *block = host_alloc(count + divide_up(sizeof *block, element_bytes), element_bytes);
    block->next = h->blocks;
    h->blocks = block;
    return block->bytes;
}

void harness_free_arrays(Harness *h)
{
    for (Block *next = NULL; h->blocks; h->blocks = next) {
        next = h->blocks->next;
        free(h->blocks);
    }
}

/* From 0 to 1, and now and then exactly one of those. */
static double fraction(void)
{
    uint32_t dice = host_random() >> 27;
    return dice < 2 ? dice : host_random() * 0x1p-32;
}

static int64_t between(int64_t low, int64_t high)
{
    int64_t number = low + (int64_t)(fraction() * (double)(high - low + 1));
    return number > high ? high : number;
}

float *harness_floats(Harness *h, size_t count, float low, float high)
{
    float *values = ZEROS(h, float, count);
    for (size_t i = 0; i < count; i++)
        values[i] = (float)(low + ((double)high - low) * fraction());
    return values;
}

int32_t *harness_ints(Harness *h, size_t count, int32_t low, int32_t high)
{
    int32_t *values = ZEROS(h, int32_t, count);
    for (size_t i = 0; i < count; i++)
        values[i] = (int32_t)between(low, high);
    return values;
}

uint8_t *harness_bytes(Harness *h, size_t count, uint8_t low, uint8_t high)
{
    uint8_t *values = ZEROS(h, uint8_t, count);
    for (size_t i = 0; i < count; i++)
        values[i] = (uint8_t)between(low, high);
    return values;
}

float harness_from_half(cl_half bits)
{
    int exponent = bits >> 10 & 31, part = bits & 1023;
    float size = exponent == 31 ? (part ? NAN : INFINITY)
                 : exponent     ? ldexpf((float)(1024 + part), exponent - 25)
                                : ldexpf((float)part, -24);
    return bits >> 15 ? -size : size;
}

cl_half harness_to_half(float value)
{
    float size = fabsf(value);
    int sign = signbit(value) ? 0x8000 : 0;
    if (!(size < 65520))
        return (cl_half)(sign | (isnan(size) ? 0x7e00 : 0x7c00));
    int exponent = size < 0x1p-14F ? -14 : ilogbf(size);
    return (cl_half)(sign | ((exponent + 14) * 1024 + (int)rintf(ldexpf(size, 10 - exponent))));
}
