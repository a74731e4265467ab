/* The harness's cases and test data. */
#include "harness_internal.h"

size_t harness_group(const Harness *h, size_t wanted)
{
    while (wanted > h->state->group_limit)
        wanted /= 2;
    return wanted;
}

size_t harness_square(const Harness *h, size_t wanted)
{
    while (wanted * wanted > h->state->group_limit)
        wanted /= 2;
    return wanted;
}

size_t harness_count(const Harness *h, size_t on_simulator, size_t on_cpu, size_t on_gpu,
                     size_t element_bytes)
{
    return lesson_fit(&h->cl, lesson_size(&h->cl, on_simulator, on_cpu, on_gpu), element_bytes);
}

size_t harness_rows(const Harness *h, size_t rows)
{
    return h->state->rival ? rows : rows - 1;
}

bool harness_next_case(Harness *h, Case *c, size_t largest_group)
{
    /* The first is small enough to follow by hand, and to trace. */
    const cl_uint cases[][2] = {{13, 8},  {1, 64},   {7, 1},      {63, 16},
                                {65, 64}, {128, 32}, {1031, 256}, {c->large, 256}};
    if (c->number == 0)
        c->mark = harness_mark(h);
    harness_release(h, c->mark);
    if ((size_t)c->number == harness_rows(h, COUNT_OF(cases)) || cases[c->number][0] == 0)
        return false;
    c->n = cases[c->number][0];
    c->group = cases[c->number++][1];
    while (c->group > harness_group(h, largest_group))
        c->group /= 2;
    return true;
}

/* For one, two and three dimensions. All are small enough for the simulator. */
static const cl_uint AWKWARD[3][SIZE_MAX_AWKWARD][3] = {
    {{1}, {101}, {255}, {257}, {1031}},
    {{1, 1}, {17, 1}, {37, 2}, {33, 31}, {31, 65}, {1, 255}, {3, 257}, {2, 1031}},
    {{1, 1, 1}, {7, 13, 5}, {17, 15, 33}, {3, 65, 31}, {33, 2, 1}}};

static int dimensions_of(const cl_uint size[3])
{
    return 1 + (size[1] > 0) + (size[2] > 0);
}

static bool is_given(const Size *s)
{
    return s->given && strcmp(s->given, "all") != 0;
}

static void take_given(Size *s)
{
    enum { LONGEST = 1 << 20, MOST = 1 << 28 };
    int dimensions = dimensions_of(s->large);
    const char *at = s->given;
    double elements = 1;
    for (int d = 0; d < dimensions; d++) {
        char *end = NULL;
        long length = strtol(at, &end, 10);
        elements *= (double)length;
        if (length < 1 || length > LONGEST || elements > MOST ||
            *end != (d + 1 < dimensions ? 'x' : '\0'))
            lesson_fail("expected \"all\" or a size such as %.*s, with sides up to %d and up to %d "
                        "elements, found \"%s\"",
                        2 * dimensions - 1, "8x4x2", LONGEST, MOST, s->given);
        s->large[d] = (cl_uint)length;
        at = end + 1;
    }
}

/* The next awkward size, or NULL if there is none left. */
static const cl_uint *awkward_size(const Harness *h, const Size *s)
{
    int most = h->cl.is_simulator && s->on_simulator ? s->on_simulator : SIZE_MAX_AWKWARD;
    if (is_given(s) || s->is_large || s->number == most)
        return NULL;
    const cl_uint *size =
        s->awkward[0][0] ? s->awkward[s->number] : AWKWARD[dimensions_of(s->large) - 1][s->number];
    return size[0] ? size : NULL;
}

bool harness_next_size(Harness *h, Size *s)
{
    if (s->number == 0 && is_given(s))
        take_given(s);
    if (s->number == 0)
        s->mark = harness_mark(h);
    else if (!s->is_large)
        h->state->awkward_loops--;
    harness_release(h, s->mark);
    const cl_uint *size = awkward_size(h, s);
    *h->state->size = '\0';
    if (!size && (s->is_large || !s->large[0]))
        return false;
    s->is_large = !size;
    if (s->is_large)
        size = s->large;
    else
        h->state->awkward_loops++;
    s->rows = size[0];
    s->columns = size[1] ? size[1] : 1;
    s->depth = size[2] ? size[2] : 1;
    if (s->rows > UINT32_MAX / s->columns)
        lesson_fail("%u×%u elements are too many to count in 32 bits", s->rows, s->columns);
    s->n = s->rows * s->columns;
    s->number++;
    if (size[0] == size[1] && size[1] == size[2])
        snprintf(h->state->size, sizeof h->state->size, "%u³", size[0]);
    else if (size[1])
        snprintf(h->state->size, sizeof h->state->size, "%u×%u%s%.0u", size[0], size[1],
                 size[2] ? "×" : "", size[2]);
    return true;
}

const char *harness_last_word(const char *kernel)
{
    const char *last = strrchr(kernel, '_');
    return last && last[1] ? last + 1 : kernel;
}

static bool is_prime(size_t n)
{
    for (size_t divisor = 2; divisor * divisor <= n; divisor++)
        if (n % divisor == 0)
            return false;
    return true;
}

size_t harness_step(size_t count, size_t terms)
{
    enum { QUICK = 1 << 24, SAMPLE = 2000 };
    size_t step = (double)count * (double)terms <= QUICK ? 1 : divide_up(count, SAMPLE);
    while (step > 1 && (count % step == 0 || !is_prime(step)))
        step++;
    return step;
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

uint32_t *harness_uints(Harness *h, size_t count, uint32_t low, uint32_t high)
{
    uint32_t *values = ZEROS(h, uint32_t, count);
    for (size_t i = 0; i < count; i++)
        values[i] = (uint32_t)between(low, high);
    return values;
}

uint32_t *harness_numbers(Harness *h, char **words, uint32_t high, cl_uint *count)
{
    for (*count = 1; words[*count - 1] && words[*count];)
        ++*count;
    uint32_t *values = ZEROS(h, uint32_t, *count);
    for (size_t i = 0; i < *count; i++)
        values[i] = (uint32_t)host_parse_number(words[i], 0, (long)high);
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
