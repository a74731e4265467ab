/* The harness: a launch as data.
 *
 *     CHECK(h, "add", .range = {n}, .group = {64},
 *           .args = {IN(a, n), IN(b, n), OUT(sum, n), VALUE(n)});
 *
 * builds the kernel, makes the buffers, poisons the outputs and guards their ends, launches,
 * compares each output with the array that is named, and releases everything. A wrong result
 * prints the first wrong element and exits with status 1. */
#ifndef LESSON_HARNESS_H
#define LESSON_HARNESS_H

#include "lesson.h"

typedef enum { ARG_NONE, ARG_VALUE, ARG_LOCAL, ARG_IN, ARG_OUT, ARG_IN_OUT, ARG_BETWEEN } ArgRole;

typedef enum { OF_UNSIGNED, OF_SIGNED, OF_REAL, OF_HALF, OF_OTHER } ArgKind;

typedef struct {
    ArgRole role;
    const char *name;
    ArgKind kind;
    size_t size, count; /* of its elements */
    const void *data;   /* what the kernel is given */
    const void *want;   /* what it must leave */
    size_t width;       /* in pixels, of an image */
    size_t any_order;   /* if not 0, only this many less one are compared, as a set */
} Arg;

// clang-format off
#define ARG_KIND(x) _Generic((x),                                                                  \
    uint8_t: OF_UNSIGNED, uint16_t: OF_UNSIGNED, uint32_t: OF_UNSIGNED, uint64_t: OF_UNSIGNED,     \
    int8_t: OF_SIGNED, int16_t: OF_SIGNED, int32_t: OF_SIGNED, int64_t: OF_SIGNED,                 \
    float: OF_REAL, double: OF_REAL, default: OF_OTHER)
#define ARG_OF(role, x, n) role, #x, ARG_KIND(*(x)), sizeof *(x), .count = (n)

/* `x` is a variable of the parameter's exact type, which may be cl_mem. */
// NOLINTNEXTLINE(bugprone-sizeof-expression)
#define VALUE(x) {ARG_VALUE, #x, ARG_KIND(x), sizeof(x), 1, .data = &(x)}
#define LOCAL(Type, n) {ARG_LOCAL, "local " #Type, OF_OTHER, sizeof(Type), .count = (n)}

/* `x` is an array of `n` numbers: what goes in, or what must come out. */
#define IN(x, n) {ARG_OF(ARG_IN, x, n), .data = (x)}
#define OUT(x, n) {ARG_OF(ARG_OUT, x, n), .want = (x)}
#define IN_OUT(x, after, n) {ARG_OF(ARG_IN_OUT, x, n), .data = (x), .want = (after)}

/* A buffer of `n` that must begin with the first `used` of `x`, in any order. */
#define OUT_ANY_ORDER(x, used, n) {ARG_OF(ARG_OUT, x, n), .want = (x), .any_order = (used) + 1}

/* The same for arrays of cl_half, which are compared by value. */
#define OUT_HALVES(x, n) {ARG_OUT, #x, OF_HALF, 2, (n), .want = (x)}
#define IN_OUT_HALVES(x, after, n) {ARG_IN_OUT, #x, OF_HALF, 2, (n), (x), .want = (after)}

/* A 2D image, from an array with four channels for each pixel: bytes, or floats. */
#define IN_IMAGE(x, w, h) {ARG_OF(ARG_IN, x, 4 * (w) * (h)), .data = (x), .width = (w)}
#define OUT_IMAGE(x, w, h) {ARG_OF(ARG_OUT, x, 4 * (w) * (h)), .want = (x), .width = (w)}

/* A buffer that only kernels use. Launches in a row share each buffer by its name. */
#define BETWEEN(name, Type, n) {ARG_BETWEEN, #name, OF_OTHER, sizeof(Type), .count = (n)}
// clang-format on

enum { LAUNCH_MAX_ARGS = 16 };

typedef struct Launch {
    const char *kernel;
    size_t range[3]; /* rounded up to whole groups; unused dimensions are 0 */
    size_t group[3]; /* zeros leave the choice to the driver */
    Arg args[LAUNCH_MAX_ARGS];
    /* For reals, as in check_floats; for integers, the largest difference. */
    double tolerance;
    const struct Launch *then; /* runs next, before anything is compared */
} Launch;

typedef struct Harness Harness;

/* Opens the device, for the kernels in one file. The build's `options` may be NULL. */
Harness *harness_open(const char *path, const char *options);

/* The same for a checker, whose one argument is the answer's file. */
Harness *harness_grade(int argc, char **argv, const char *options);

/* Has the file built again, with other options. */
void harness_build(Harness *h, const char *options);

const Lesson *harness_lesson(const Harness *h);

/* `wanted`, halved until the device allows a group of that size. */
size_t harness_group(const Harness *h, size_t wanted);

/* Releases everything, and returns 0 for main to return. */
int harness_close(Harness *h);

/* A device that cannot run the launch's groups or images is a skip. */
void harness_check(Harness *h, const Launch *launch);
#define CHECK(h, ...)                                                                              \
    (lesson_called_from(__FILE__, __LINE__), harness_check(h, &(Launch){.kernel = __VA_ARGS__}))

/* Checks the launch, times it, and returns the median. The rest is as for report_timing. */
double harness_time(Harness *h, const Launch *launch, const char *name, double work,
                    const char *rate_unit, const char *size);

/* ---- Cases ---- */

typedef struct {
    cl_uint n;    /* a length: 1, some just off a whole number of groups, and some long */
    size_t group; /* a power of two */
    int number;   /* from 1 */
} Case;

/* Steps through lengths and group sizes, up to `largest_group` and the device's limit:
 *
 *     for (Case c = {0}; next_case(h, &c, 64);)
 *
 * Each step frees the arrays that the functions below gave. */
#define next_case harness_next_case
bool harness_next_case(Harness *h, Case *c, size_t largest_group);

/* Arrays that the harness frees. Random ones include both ends of their range. */
void *harness_zeros(Harness *h, size_t count, size_t element_bytes);
#define ZEROS(h, Type, n) ((Type *)harness_zeros(h, n, sizeof(Type)))
float *harness_floats(Harness *h, size_t count, float low, float high);
int32_t *harness_ints(Harness *h, size_t count, int32_t low, int32_t high);
uint8_t *harness_bytes(Harness *h, size_t count, uint8_t low, uint8_t high);

/* A half's value, and the half nearest to a value. */
float harness_from_half(cl_half bits);
cl_half harness_to_half(float value);

static inline size_t divide_up(size_t n, size_t divisor)
{
    return (n + divisor - 1) / divisor;
}

#endif
