/* The half of the lesson runtime that needs no OpenCL: test data, checks, timing and results.
 * lesson.h includes it. A failure prints its cause and exits with status 1. */
#ifndef LESSON_HOST_H
#define LESSON_HOST_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

#define HOST_PRINTF(index) __attribute__((format(printf, index, (index) + 1)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* ---- Leaving early ---- */

__attribute__((noreturn)) void lesson_fail(const char *format, ...) HOST_PRINTF(1);

/* Says what is lacking, and exits with status 77. Every make tries the run again. */
__attribute__((noreturn)) void lesson_skip(const char *format, ...) HOST_PRINTF(1);

/* The same, when only another device or driver would help. make waits for one, or for new code. */
__attribute__((noreturn)) void lesson_skip_device(const char *format, ...) HOST_PRINTF(1);

/* Unless the arguments are as they should be, fails with "usage: " and the text. */
void host_usage(bool is_right, const char *text);

/* ---- Data; the caller frees what is returned ---- */

/* `count` zeroed elements. */
void *host_alloc(size_t count, size_t element_bytes);

/* A whole file with a NUL after it. `size` may be NULL. */
char *host_read_file(const char *path, size_t *size);

/* The same, but a failure gives NULL and sets errno. */
char *host_try_read_file(const char *path, size_t *size);

/* Writes text, as printf does, under another name and then renames it, so that an interrupted run
 * leaves the old file whole. */
void host_write_file(const char *path, const char *format, ...) HOST_PRINTF(2);

/* Built with -DHOST_EMBEDDED, the two that read look in this list first. A NULL path ends it. */
typedef struct {
    const char *path;
    const unsigned char *bytes;
    size_t size;
} HostFile;
extern const HostFile host_embedded[];

/* The same sequence on every run and every machine. */
uint32_t host_random(void);

/* `count` floats, uniform between `low` and `high`. */
float *host_random_floats(size_t count, float low, float high);

/* A command-line argument as a whole number from `low` to `high`. NULL fails too. */
long host_parse_number(const char *text, long low, long high);

/* The place of an argument among words such as "sum|maximum", from 0. NULL fails too. */
int host_parse_choice(const char *text, const char *choices);

/* The same for a program whose one argument is such a word. Without an argument, it gives 0. */
int host_choose(int argc, char **argv, const char *choices);

/* Into ascending order. None may be NaN. */
void host_sort_floats(float *values, size_t count);

/* These print them on one line. */
void host_print_uints(const uint32_t *values, size_t count);
void host_print_floats(const float *values, size_t count);

size_t round_up(size_t n, size_t multiple);

/* ---- Checks: silent when they pass; otherwise they name the first wrong element ---- */

/* Requires |got - want| <= tolerance * max(1, |want|) everywhere, so NaN fails.
 * Returns the largest error on that scale. */
double check_floats(const char *what, const float *got, const float *want, size_t count,
                    double tolerance);
void check_ints(const char *what, const int32_t *got, const int32_t *want, size_t count);
void check_uints(const char *what, const uint32_t *got, const uint32_t *want, size_t count);
void check_bytes(const char *what, const uint8_t *got, const uint8_t *want, size_t count);

/* For any other condition. */
void check_that(bool holds, const char *format, ...) HOST_PRINTF(2);

/* Fails, and gives the grader `why` as its verdict on an answer. */
__attribute__((noreturn)) void check_refuse(const char *why);

/* ---- Timing ----
 *
 *     Timing timing = {0};
 *     while (timing_wants_more(&timing))
 *         timing_add(&timing, lesson_run(...));
 *
 * The samples of the first 30 ms, and always the very first, warm the device up and are dropped.
 * At least 5 more are kept, and up to 101 while 80 ms last, or 250 under make record. That time is
 * trebled if the quartiles are more than 10% apart. */

enum { TIMING_MAX_SAMPLES = 101 };

typedef struct {
    double samples[TIMING_MAX_SAMPLES]; /* milliseconds, sorted */
    int count;
    bool warm;
    double phase_start_ms, lap_start_ms;
    uint64_t kernels; /* that the samples launched */
} Timing;

/* A monotonic wall clock, in milliseconds. */
double timing_now_ms(void);
bool timing_wants_more(Timing *timing);
void timing_add(Timing *timing, double ms);

/* Times the body of `while (timing_lap(&timing))` by the wall clock. */
bool timing_lap(Timing *timing);

double timing_median(const Timing *timing);

/* ---- Results, which the chapter refers to by name ----
 *
 * A name holds letters, digits, '_' and '-'. "copy@4096" is the point at x = 4096 of the series
 * "copy". Outside clbook these calls record nothing. */

/* Prints and records the median and quartiles. `work` counts what one sample did, in bytes for
 * "GB/s" and in operations for "GFLOP/s" or any other unit of 10^9 a second; with 0 and NULL there
 * is no rate. The rest describes the problem size, as for printf. A check must have passed
 * since each kernel that the samples ran with lesson_run was first launched. */
void report_timing(const char *name, const Timing *timing, double work, const char *rate_unit,
                   const char *size_format, ...) HOST_PRINTF(5);

/* printf, for a line that holds a time or a rate. On the simulator it prints nothing. */
void timing_print(const char *format, ...) HOST_PRINTF(1);

/* These print nothing. `unit` may be NULL. On the simulator, a time or a rate is not recorded. */
void report_value(const char *name, double value, const char *unit);
void report_text(const char *name, const char *format, ...) HOST_PRINTF(2);

/* One bar, called `label`, in the row `lane` of a timeline chart. */
void report_span(const char *lane, const char *label, double start_ms, double end_ms);

/* A formatted name for the calls above, valid until the next call. */
const char *report_name(const char *format, ...) HOST_PRINTF(1);

#ifdef __cplusplus
}
#endif
#endif
