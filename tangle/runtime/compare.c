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
    unsigned spare = arg->size < 8 ? 64 - 8 * (unsigned)arg->size : 0;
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

/* Such as "y, n = 13, local = 8": enough to tell which case it was, in any language. */
static const char *label(const Launch *launch, const Arg *arg)
{
    static char text[3 * LABEL_BYTES];
    const char *rest = harness_describe(launch, true);
    const char *kernel = launch->kernel ? launch->kernel : runtime_round_kernels();
    kernel = harness_names_kernels ? kernel : "";
    snprintf(text, sizeof text, "%.255s%s%.40s%s%s", kernel, *kernel ? ": " : "", plain_name(arg),
             *rest ? ", " : "", rest);
    return text;
}

static const Arg *being_sorted;

static int ascending(const void *left, const void *right)
{
    double a = element(being_sorted, left, 0), b = element(being_sorted, right, 0);
    return (a > b) - (a < b);
}

static double error_of(const Arg *arg, double got, double want)
{
    return fabs(got - want) / (is_real(arg) && fabs(want) > 1 ? fabs(want) : 1);
}

static bool is_close(const Arg *arg, const void *got, const void *want, size_t i, double tolerance)
{
    double a = element(arg, got, i), b = element(arg, want, i);
    if (is_real(arg))
        return a == b || error_of(arg, a, b) <= tolerance;
    return memcmp((const uint8_t *)got + i * arg->size, (const uint8_t *)want + i * arg->size,
                  arg->size) == 0 ||
           (tolerance >= 1 && arg->kind != OF_OTHER && fabs(a - b) <= tolerance);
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

/* An element that a sample leaves out must only have a value. */
static void require_written(const Launch *launch, const Arg *arg, const uint8_t *got, size_t i)
{
    if (is_poison(arg, got, i) || !isfinite(element(arg, got, i)))
        runtime_reject("unwritten", label(launch, arg), i, arg->count, 0, 0);
}

/* The index of the first float that is not close, or `count`. It is is_close for the usual case,
 * where an output may be a GPU's hundred million. */
static size_t pass_close_floats(const float *got, const float *want, size_t count, double tolerance,
                                double *largest)
{
    for (size_t i = 0; i < count; i++) {
        double size = fabs((double)want[i]), scale = size > 1 ? size : 1;
        double difference = fabs((double)got[i] - want[i]);
        if (difference <= *largest * scale && size < INFINITY)
            continue;
        if (!(difference / scale <= tolerance))
            return i;
        *largest = difference / scale;
    }
    return count;
}

double harness_compare(const Launch *launch, const Arg *arg, uint8_t *got, size_t guard)
{
    size_t count = arg->any_order ? arg->any_order - 1 : arg->count;
    for (size_t i = 0; i < guard; i++)
        if (got[arg->count * arg->size + i] != HARNESS_GUARD_BYTE)
            runtime_reject("overrun", label(launch, arg), arg->count + i / arg->size, arg->count, 0,
                           0);
    for (size_t i = 0; arg->any_order && i < count; i++)
        if (is_poison(arg, got, i))
            runtime_reject("unwritten", label(launch, arg), i, count, 0,
                           element(arg, arg->want, i));
    void *sorted =
        arg->any_order ? memcpy(host_alloc(count, arg->size), arg->want, count * arg->size) : NULL;
    if (sorted) {
        being_sorted = arg;
        qsort(sorted, count, arg->size, ascending);
        qsort(got, count, arg->size, ascending);
    }
    const void *want = sorted ? sorted : arg->want;
    /* Comparing bytes first spares a large, exact output the slow way. */
    bool is_same = !is_real(arg) && memcmp(got, want, count * arg->size) == 0;
    double largest = 0;
    size_t first = is_same ? count : 0, step = arg->step ? arg->step : 1;
    if (arg->kind == OF_REAL && arg->size == sizeof(float) && step == 1)
        first = pass_close_floats((void *)got, want, count, launch->tolerance, &largest);
    for (size_t i = first, sampled = first + (count - 1 - first) % step; i < count; i++) {
        if (i != sampled) {
            require_written(launch, arg, got, i);
            continue;
        }
        sampled += step;
        double a = element(arg, got, i), b = element(arg, want, i);
        if (!is_close(arg, got, want, i, launch->tolerance))
            runtime_reject(is_poison(arg, got, i) ? "unwritten" : "mismatch", label(launch, arg), i,
                           count, a, b);
        if (a != b)
            largest = fmax(largest, error_of(arg, a, b));
    }
    free(sorted);
    return largest;
}
