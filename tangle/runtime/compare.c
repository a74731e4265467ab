/* Poisons the harness's buffers, and compares what comes back. */
#include "harness_internal.h"

enum { FLIP = 0xA5, LABEL_BYTES = 256 };

bool harness_names_kernels = true;

static uint64_t bits_of(const Arg *arg, const void *array, size_t index)
{
    uint64_t bits = 0;
    memcpy(&bits, (const uint8_t *)array + index * arg->size, arg->size < 8 ? arg->size : 8);
    return bits;
}

static double element(const Arg *arg, const void *array, size_t index)
{
    if (arg->kind == OF_REAL)
        return arg->size == 4 ? ((const float *)array)[index] : ((const double *)array)[index];
    uint64_t bits = bits_of(arg, array, index);
    unsigned spare = (64 - 8 * (unsigned)arg->size) % 64; /* of a signed integer */
    if (arg->kind == OF_HALF)
        return harness_from_half((cl_half)bits);
    return arg->kind == OF_SIGNED ? (double)((int64_t)(bits << spare) >> spare) : (double)bits;
}

static bool is_real(const Arg *arg)
{
    return arg->kind == OF_REAL || arg->kind == OF_HALF;
}

/* All ones is not a number in every real type. An integer differs from what is wanted in its top
 * bit, which no tolerance covers. */
void harness_poison(const Arg *arg, size_t from, size_t size, uint8_t *bytes)
{
    memset(bytes, 0xFF, size);
    if (is_real(arg) || !arg->want)
        return;
    const uint8_t *want = (const uint8_t *)arg->want + from;
    size_t i = 0;
    for (uint64_t word = 0; i + sizeof word <= size; i += sizeof word) {
        memcpy(&word, want + i, sizeof word);
        word ^= FLIP * 0x0101010101010101U;
        memcpy(bytes + i, &word, sizeof word);
    }
    for (; i < size; i++)
        bytes[i] = want[i] ^ FLIP;
}

static const char *plain_name(const Arg *arg)
{
    const char *dot = strrchr(arg->name, '.');
    return dot ? dot + 1 : arg->name + (*arg->name == '&');
}

const char *harness_describe(const Launch *launch, bool with_group)
{
    static char text[LABEL_BYTES];
    size_t used = 0;
    for (const Arg *arg = launch->args; arg < launch->args + LAUNCH_MAX_ARGS; arg++)
        if (arg->role == ARG_VALUE && arg->kind <= OF_SIGNED && used < sizeof text / 2)
            used += (size_t)snprintf(text + used, sizeof text - used, ", %.20s = %.0f",
                                     plain_name(arg), element(arg, arg->data, 0));
    for (int d = 0; with_group && d < 3 && launch->group[d]; d++)
        used += (size_t)snprintf(text + used, sizeof text - used, "%s%zu",
                                 d ? "×" : ", local = ", launch->group[d]);
    return used ? text + strlen(", ") : "";
}

/* Its label, such as "y, n = 13, local = 8", is enough to tell which case it was, in any language.
 */
void harness_reject(const Harness *h, const Launch *launch, const Arg *arg, Comparison wrong)
{
    char text[3 * LABEL_BYTES];
    const char *rest = harness_describe(launch, true);
    rest = *rest ? rest : h->state->size;
    const char *kernel = launch->kernel ? launch->kernel : runtime_round_kernels();
    kernel = harness_names_kernels ? kernel : "";
    snprintf(text, sizeof text, "%.255s%s%.40s%s%s", kernel, *kernel ? ": " : "", plain_name(arg),
             *rest ? ", " : "", rest);
    runtime_reject(wrong.fault, text, wrong.index, wrong.count, wrong.got, wrong.want);
}

static const Arg *being_sorted;

static int ascending(const void *left, const void *right)
{
    double a = element(being_sorted, left, 0), b = element(being_sorted, right, 0);
    return (a > b) - (a < b);
}

static double scale_of(ErrorScale error, double want)
{
    if (error == ERROR_RELATIVE || (error == ERROR_MIXED && fabs(want) > 1))
        return fabs(want);
    return 1;
}

static bool is_same_integer(const Arg *arg, const void *got, const void *want, size_t i)
{
    size_t at = i * arg->size;
    return memcmp((const uint8_t *)got + at, (const uint8_t *)want + at, arg->size) == 0;
}

static bool is_poison(const Arg *arg, const uint8_t *got, size_t index)
{
    for (size_t i = index * arg->size; i < (index + 1) * arg->size; i++) {
        uint8_t poison = 0;
        harness_poison(arg, i, 1, &poison);
        if (got[i] != poison)
            return false;
    }
    return arg->role == ARG_OUT;
}

static Comparison compare_element(const Launch *launch, const Arg *arg, const uint8_t *got,
                                  const void *want, size_t i)
{
    Comparison c = {.index = i, .got = element(arg, got, i), .want = element(arg, want, i)};
    if (c.got != c.want)
        c.error = fabs(c.got - c.want) / (is_real(arg) ? scale_of(launch->error, c.want) : 1);
    bool is_close = c.error <= launch->tolerance;
    if (!is_real(arg))
        is_close = is_same_integer(arg, got, want, i) ||
                   (is_close && launch->tolerance >= 1 && arg->kind != OF_OTHER);
    if (!is_close)
        c.fault = is_poison(arg, got, i) ? "unwritten" : "mismatch";
    return c;
}

/* An element that a sample leaves out must only have a value. */
static bool is_written(const Arg *arg, const uint8_t *got, size_t i)
{
    return is_real(arg) ? isfinite(element(arg, got, i)) : !is_poison(arg, got, i);
}

/* How many of the first floats are close. It is compare_element for the usual case, where an output
 * may be a GPU's hundred million. */
static size_t pass_close_floats(const Launch *launch, const float *got, const float *want,
                                size_t count, double *largest)
{
    for (size_t i = 0; i < count; i++) {
        double scale = scale_of(launch->error, want[i]);
        double difference = fabs((double)got[i] - want[i]);
        if (difference <= *largest * scale && scale < INFINITY)
            continue;
        if (!(difference / scale <= launch->tolerance))
            return i;
        *largest = difference / scale;
    }
    return count;
}

static Comparison compare_in_order(const Launch *launch, const Arg *arg, const uint8_t *got,
                                   const void *want, size_t count)
{
    /* Comparing bytes first spares a large, exact output the slow way. */
    bool is_same = !is_real(arg) && memcmp(got, want, count * arg->size) == 0;
    double largest = 0;
    size_t first = is_same ? count : 0, step = arg->step ? arg->step : 1;
    if (arg->kind == OF_REAL && arg->size == sizeof(float) && step == 1)
        first = pass_close_floats(launch, (const void *)got, want, count, &largest);
    for (size_t i = first, sampled = first + (count - 1 - first) % step; i < count; i++) {
        if (i != sampled) {
            if (!is_written(arg, got, i))
                return (Comparison){"unwritten", i, .count = count};
            continue;
        }
        sampled += step;
        Comparison c = compare_element(launch, arg, got, want, i);
        c.count = count;
        if (c.fault)
            return c;
        largest = fmax(largest, c.error);
    }
    return (Comparison){.error = largest};
}

Comparison harness_compare(const Launch *launch, const Arg *arg, uint8_t *got, size_t guard)
{
    for (size_t i = 0; i < guard; i++)
        if (got[arg->count * arg->size + i] != HARNESS_GUARD_BYTE)
            return (Comparison){"overrun", arg->count + i / arg->size, .count = arg->count};
    if (!arg->any_order)
        return compare_in_order(launch, arg, got, arg->want, arg->count);

    size_t count = arg->any_order - 1;
    for (size_t i = 0; i < count; i++)
        if (is_poison(arg, got, i))
            return (Comparison){"unwritten", i, count, .want = element(arg, arg->want, i)};
    void *sorted = memcpy(host_alloc(count, arg->size), arg->want, count * arg->size);
    being_sorted = arg;
    qsort(sorted, count, arg->size, ascending);
    qsort(got, count, arg->size, ascending);
    Comparison c = compare_in_order(launch, arg, got, sorted, count);
    free(sorted);
    return c;
}
