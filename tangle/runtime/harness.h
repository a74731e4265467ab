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

typedef enum {
    ARG_NONE,
    ARG_SET,
    ARG_VALUE,
    ARG_LOCAL,
    ARG_IN,
    ARG_OUT,
    ARG_IN_OUT,
    ARG_BETWEEN
} ArgRole;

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
    size_t step;        /* if not 0, only the last and every step-th before it are compared */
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

/* An argument that you have set on harness_kernel's kernel, such as an SVM pointer. */
#define ALREADY_SET {.role = ARG_SET}

/* `x` is an array of `n` numbers: what goes in, or what must come out. */
#define IN(x, n) {ARG_OF(ARG_IN, x, n), .data = (x)}
#define OUT(x, n) {ARG_OF(ARG_OUT, x, n), .want = (x)}
#define IN_OUT(x, after, n) {ARG_OF(ARG_IN_OUT, x, n), .data = (x), .want = (after)}

/* A buffer of `n` that must begin with the first `used` of `x`, in any order. */
#define OUT_ANY_ORDER(x, used, n) {ARG_OF(ARG_OUT, x, n), .want = (x), .any_order = (used) + 1}

/* For a reference too slow to work out in full. Only x[n - 1], x[n - 1 - step] and so on are
 * compared; every other element must have been written, and be finite. */
#define OUT_SAMPLED(x, n, every) {ARG_OF(ARG_OUT, x, n), .want = (x), .step = (every)}

/* The same as OUT and IN_OUT for arrays of cl_half, which are compared by value. */
#define OUT_HALVES(x, n) {ARG_OUT, #x, OF_HALF, 2, (n), .want = (x)}
#define IN_OUT_HALVES(x, after, n) {ARG_IN_OUT, #x, OF_HALF, 2, (n), (x), .want = (after)}

/* A 2D image, from an array with four channels for each pixel: bytes, or floats. */
#define IN_IMAGE(x, w, h) {ARG_OF(ARG_IN, x, 4 * (w) * (h)), .data = (x), .width = (w)}
#define OUT_IMAGE(x, w, h) {ARG_OF(ARG_OUT, x, 4 * (w) * (h)), .want = (x), .width = (w)}

/* A buffer that only kernels use. Launches in a row share each buffer by its name. */
#define BETWEEN(name, Type, n) {ARG_BETWEEN, #name, OF_OTHER, sizeof(Type), .count = (n)}
// clang-format on

enum { LAUNCH_MAX_ARGS = 16 };

/* What is timed once its check has passed, as for report_timing. Without a name, nothing is.
 * Without a `size`, next_size's dimensions describe it, or the launch's whole-number arguments. */
typedef struct {
    const char *name;
    double work;
    const char *unit, *size;
} Timed;

/* What a real's error is divided by, before it meets the tolerance. */
typedef enum {
    ERROR_MIXED,    /* max(1, |want|), as in check_floats */
    ERROR_ABSOLUTE, /* 1 */
    ERROR_RELATIVE  /* |want|, so a zero must be exact */
} ErrorScale;

typedef struct Launch {
    const char *kernel;
    size_t range[3]; /* rounded up to whole groups; unused dimensions are 0 */
    size_t group[3]; /* zeros leave the choice to the driver */
    Arg args[LAUNCH_MAX_ARGS];
    double tolerance; /* for integers, the largest difference */
    ErrorScale error;
    const struct Launch *then; /* runs next, before anything is compared */
    Timed timed;
    bool afresh; /* IN_OUT buffers get their input back before each timed run */
} Launch;

/* ---- The device and its kernels ---- */

typedef struct {
    Lesson cl;
    double error; /* the largest of the last check, on the scale of its tolerance */
    struct HarnessState *state;
} Harness;

/* Opens the device, for the kernels in one file. The build's `options` may be NULL. */
Harness *harness_open(const char *path, const char *options);

/* The same for a checker, whose one argument is the answer's file. */
Harness *harness_grade(int argc, char **argv, const char *options);

/* From now on kernels come from this file; or from the same file, with options as for printf, or
 * NULL. Each pair is built once, when it is first needed. */
void harness_use(Harness *h, const char *path, const char *options);
void harness_build(Harness *h, const char *format, ...) HOST_PRINTF(2);

/* Until either of those is called, kernels come from this program, which the harness now owns. */
void harness_use_program(Harness *h, cl_program program);

/* The harness's own kernel of that name. */
cl_kernel harness_kernel(Harness *h, const char *name);

/* The count that suits this device, as lesson_size chooses it and lesson_fit shrinks it. */
size_t harness_count(const Harness *h, size_t on_simulator, size_t on_cpu, size_t on_gpu,
                     size_t element_bytes);

/* `wanted`, halved until the device allows a group of that size, or a square with that side. */
size_t harness_group(const Harness *h, size_t wanted);
size_t harness_square(const Harness *h, size_t wanted);

/* Skip on a device without. Images also choose the language, so ask before using a kernel. */
void harness_require_local(const Harness *h, size_t bytes);
void harness_require_ptx(const Harness *h, int version, bool or_later); /* 80 is 8.0 */
void harness_require_images(Harness *h);
void harness_require_simulator(const Harness *h); /* for a kernel with undefined behaviour */

/* Releases everything, and returns 0 for main to return. */
int harness_close(Harness *h);

/* ---- Launching ---- */

/* Returns the median milliseconds, or 0 if it is not timed. A device that cannot run the launch's
 * groups or images is a skip. */
double harness_check(Harness *h, const Launch *launch);
#define CHECK(h, ...) HARNESS_HERE(harness_check(h, &(Launch){.kernel = __VA_ARGS__}))

/* A launch on buffers that you hold, so its arguments are VALUE and LOCAL:
 *
 *     RUN(h, "add", {n}, {64}, {VALUE(a), VALUE(b), VALUE(sum), VALUE(n)});
 *
 * RUN waits, and returns the kernel's milliseconds. START only enqueues. */
double harness_run(Harness *h, const Launch *launch, bool waits);
#define RUN(h, ...) HARNESS_HERE(harness_run(h, &(Launch){.kernel = __VA_ARGS__}, true))
#define START(h, ...) HARNESS_HERE((void)harness_run(h, &(Launch){.kernel = __VA_ARGS__}, false))
#define HARNESS_HERE(call) (lesson_called_from(__FILE__, __LINE__), call)

/* CHECK for work that takes code of your own to launch:
 *
 *     Rounds r = {{IN(x, n), OUT(want, n)}, .timed = {"scan", 8.0 * n, "GB/s"}};
 *     while (next_round(h, &r))
 *         scan(r.buffer[0], r.buffer[1], n);
 *
 * The first round is checked, and any others are timed. A round lasts until the queue is empty,
 * unless it puts a time of its own in `ms`. Do not leave the loop early. */
typedef struct {
    Arg args[LAUNCH_MAX_ARGS]; /* a VALUE only helps to name the case */
    double tolerance;
    ErrorScale error;
    Timed timed;
    bool afresh;
    bool may_fail, failed; /* with the first, a wrong answer sets the second and ends the loop */
    cl_mem buffer[LAUNCH_MAX_ARGS];
    double ms; /* 0 as a round begins, and the median after the last */
    struct RoundsState *state;
} Rounds;

bool harness_next_round(Harness *h, Rounds *rounds);
#define next_round(h, rounds) HARNESS_HERE(harness_next_round(h, rounds))

/* ---- Cases ---- */

typedef struct {
    cl_uint n;     /* a length: 1, some just off a whole number of groups, and some long */
    size_t group;  /* a power of two */
    int number;    /* from 1 */
    cl_uint large; /* a checker's length for comparing speeds; see below */
    size_t mark;
} Case;

/* Steps through lengths and group sizes, up to `largest_group` and the device's limit:
 *
 *     for (Case c = {0}; next_case(h, &c, 64);)
 *
 * Each step releases what the harness came to own in the step before. */
#define next_case harness_next_case
bool harness_next_case(Harness *h, Case *c, size_t largest_group);

/* On a real device the grader times a checker's largest launch, for the answer and for the
 * solution. Only then does next_case end with the length `large`, and only then does this return
 * `rows` and not one less: the last row of a table of cases is the large one. */
size_t harness_rows(const Harness *h, size_t rows);

enum { SIZE_MAX_AWKWARD = 8 };

typedef struct {
    cl_uint large[3];                     /* a length; or rows, columns and perhaps a depth */
    cl_uint awkward[SIZE_MAX_AWKWARD][3]; /* if any are given, they replace the harness's own */
    int on_simulator;                     /* if not 0, a simulator gets only so many of them */
    const char *given;                    /* an argument: "all", or the one size, such as "4x8" */
    cl_uint rows, columns, depth;         /* of this step; a dimension that is not used is 1 */
    cl_uint n;                            /* the length, or rows * columns */
    bool is_large;
    int number; /* from 1 */
    size_t mark;
} Size;

/* Steps through awkward sizes with as many dimensions as `large`, and then `large` if it is given:
 *
 *     for (Size s = {.large = {rows, columns}}; next_size(h, &s);)
 *
 * At an awkward size `.timed` is ignored. Each step, and the end, releases what the harness came
 * to own in the step before. Do not leave the loop early. A given size takes the place of `large`,
 * with sides up to 2^20 and up to 2^28 elements. */
#define next_size harness_next_size
bool harness_next_size(Harness *h, Size *s);

/* ---- What the harness owns, until it closes ---- */

/* Arrays. Random ones include both ends of their range. */
void *harness_zeros(Harness *h, size_t count, size_t element_bytes);
#define ZEROS(h, Type, n) ((Type *)harness_zeros(h, n, sizeof(Type)))
float *harness_floats(Harness *h, size_t count, float low, float high);
int32_t *harness_ints(Harness *h, size_t count, int32_t low, int32_t high);
uint32_t *harness_uints(Harness *h, size_t count, uint32_t low, uint32_t high);
uint8_t *harness_bytes(Harness *h, size_t count, uint8_t low, uint8_t high);
/* The arguments from `words` to their NULL, each from 0 to `high`. There must be one at least. */
uint32_t *harness_numbers(Harness *h, char **words, uint32_t high, cl_uint *count);
const char *harness_text(Harness *h, const char *format, ...) HOST_PRINTF(2);

/* A buffer that holds a copy of an array, one that holds nothing yet, and a copy of a buffer. */
#define UPLOAD(h, x, n) OWN(h, lesson_buffer(&(h)->cl, (n) * sizeof *(x), x))
#define BUFFER(h, Type, n) OWN(h, lesson_buffer(&(h)->cl, (n) * sizeof(Type), NULL))
#define DOWNLOAD(h, Type, buffer, n)                                                               \
    ((Type *)HARNESS_HERE(harness_download(h, buffer, (n) * sizeof(Type))))
void *harness_download(Harness *h, cl_mem buffer, size_t bytes);

/* UPLOAD, or a buffer of the nearest halves, to which `values` are then rounded too. */
cl_mem harness_upload_reals(Harness *h, float *values, size_t count, bool as_halves);

/* Memory for fast transfers: a mapped CL_MEM_ALLOC_HOST_PTR buffer. Its contents are undefined. */
void *harness_pinned(Harness *h, size_t bytes);

/* Hands over an OpenCL object, or memory from malloc, and gives it back. NULL is a failure. */
typedef enum {
    OWNED_MEMORY,
    OWNED_BUFFER,
    OWNED_KERNEL,
    OWNED_PROGRAM,
    OWNED_QUEUE,
    OWNED_EVENT,
    OWNED_SAMPLER
} OwnedKind;
void *harness_own(Harness *h, void *thing, OwnedKind kind);
// clang-format off
#define OWN(h, x) ((__typeof__(x))HARNESS_HERE(harness_own(h, x, _Generic((x),                     \
    cl_mem: OWNED_BUFFER, cl_kernel: OWNED_KERNEL, cl_program: OWNED_PROGRAM,                      \
    cl_command_queue: OWNED_QUEUE, cl_event: OWNED_EVENT, cl_sampler: OWNED_SAMPLER,               \
    default: OWNED_MEMORY))))
// clang-format on

/* Releases, newest first, whatever the harness has come to own since the mark was taken. */
size_t harness_mark(const Harness *h);
void harness_release(Harness *h, size_t mark);

/* A half's value, and the half nearest to a value. */
float harness_from_half(cl_half bits);
cl_half harness_to_half(float value);

/* A step for OUT_SAMPLED, where each of `count` results takes `terms` operations: 1 if that is
 * quick, and otherwise a prime, so that the sample meets every row and column alike. */
size_t harness_step(size_t count, size_t terms);

/* "tiled" for "product_v2_tiled": a name for a kernel's timing. */
const char *harness_last_word(const char *kernel);

static inline size_t divide_up(size_t n, size_t divisor)
{
    return (n + divisor - 1) / divisor;
}

#endif
