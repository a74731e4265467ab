/* Poisons the harness's buffers, and compares what comes back. */
#include "harness_internal.h"

enum { GUARD_BYTE = 0x5A, LABEL_BYTES = 256 };

static uint64_t bits_of(const Arg *arg, const void *array, size_t index)
{
    uint64_t bits = 0;
    memcpy(&bits, (const uint8_t *)array + index * arg->size, arg->size < 8 ? arg->size : 8);
    return bits;
}

static double element(const Arg *arg, const void *array, size_t index)
{
    uint64_t bits = bits_of(arg, array, index);
    unsigned spare = arg->size < 8 ? 64 - 8 * (unsigned)arg->size : 0;
    if (arg->kind == OF_REAL)
        return arg->size == 4 ? ((const float *)array)[index] : ((const double *)array)[index];
    if (arg->kind == OF_HALF)
        return harness_from_half((cl_half)bits);
    return arg->kind == OF_SIGNED ? (double)((int64_t)(bits << spare) >> spare) : (double)bits;
}

/* All ones is not a number in every real type. An integer differs from what is wanted in its top
 * bit, which no tolerance covers. */
static uint8_t poison(const Arg *arg, size_t byte)
{
    bool is_real = arg->kind == OF_REAL || arg->kind == OF_HALF;
    return is_real || !arg->want ? 0xFF : ((const uint8_t *)arg->want)[byte] ^ 0xA5;
}

uint8_t *harness_fill(const Arg *arg, size_t guard)
{
    size_t size = arg->count * arg->size;
    uint8_t *bytes = host_alloc(size + guard, 1);
    for (size_t i = 0; i < size; i++)
        bytes[i] = arg->data ? ((const uint8_t *)arg->data)[i] : poison(arg, i);
    memset(bytes + size, GUARD_BYTE, guard);
    return bytes;
}

static const char *plain_name(const Arg *arg)
{
    const char *dot = strrchr(arg->name, '.');
    return dot ? dot + 1 : arg->name + (*arg->name == '&');
}

/* Such as "y, n = 13, local = 8": enough to tell which case it was, in any language. */
static const char *label(const Launch *launch, const Arg *arg)
{
    static char text[LABEL_BYTES];
    size_t used = (size_t)snprintf(text, sizeof text, "%.40s", plain_name(arg));
    for (const Arg *other = launch->args; other < launch->args + LAUNCH_MAX_ARGS; other++)
        if (other->role == ARG_VALUE && other->kind <= OF_SIGNED && used < sizeof text / 2)
            used += (size_t)snprintf(text + used, sizeof text - used, ", %.20s = %.0f",
                                     plain_name(other), element(other, other->data, 0));
    for (int d = 0; d < 3 && launch->group[d]; d++)
        used += (size_t)snprintf(text + used, sizeof text - used, "%s%zu",
                                 d ? "×" : ", local = ", launch->group[d]);
    return text;
}

static const Arg *being_sorted;

static int ascending(const void *left, const void *right)
{
    double a = element(being_sorted, left, 0), b = element(being_sorted, right, 0);
    return (a > b) - (a < b);
}

static bool is_close(const Arg *arg, const void *got, const void *want, size_t i, double tolerance)
{
    double a = element(arg, got, i), b = element(arg, want, i);
    if (arg->kind == OF_REAL || arg->kind == OF_HALF)
        return a == b || fabs(a - b) / fmax(1, fabs(b)) <= tolerance;
    return memcmp((const uint8_t *)got + i * arg->size, (const uint8_t *)want + i * arg->size,
                  arg->size) == 0 ||
           (tolerance >= 1 && arg->kind != OF_OTHER && fabs(a - b) <= tolerance);
}

static bool is_poison(const Arg *arg, const uint8_t *got, size_t index)
{
    for (size_t i = index * arg->size; i < (index + 1) * arg->size; i++)
        if (got[i] != poison(arg, i))
            return false;
    return arg->role == ARG_OUT;
}

void harness_compare(const Launch *launch, const Arg *arg, uint8_t *got, size_t guard)
{
    size_t count = arg->any_order ? arg->any_order - 1 : arg->count;
    for (size_t i = 0; i < guard; i++)
        if (got[arg->count * arg->size + i] != GUARD_BYTE)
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
    for (size_t i = 0; i < count; i++)
        if (!is_close(arg, got, want, i, launch->tolerance))
            runtime_reject(is_poison(arg, got, i) ? "unwritten" : "mismatch", label(launch, arg), i,
                           count, element(arg, got, i), element(arg, want, i));
    free(sorted);
}
