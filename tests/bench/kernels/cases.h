/* The benchmark's cases: their data, their plain C checks, and the book's kernels for them. */
#ifndef CASES_H
#define CASES_H

#include "lesson.h"
#include "peers.h"

#define WORDS(count) ((size_t)(count)*4)

/* A hash that mixes every bit into the high half. */
static inline uint64_t scramble(uint64_t x)
{
    x *= 0x9E3779B97F4A7C15U;
    x = (x ^ x >> 32) * 0x9E3779B97F4A7C15U;
    return (x ^ x >> 32) * 0x9E3779B97F4A7C15U;
}

typedef struct {
    cl_mem in[INPUTS];
    cl_mem out;
    const size_t *in_bytes;
} Buffers;

typedef struct Problem {
    const char *name;
    const char *size;
    const char *unit; /* of 10^9 a second */
    double work;
    size_t in_bytes[INPUTS];
    size_t out_bytes;
    bool floats; /* the inputs are random floats, not random bits */
    /* Exits unless `out` is the right answer for `in`. */
    void (*check)(const char *who, void *const in[INPUTS], const void *out);
    /* Makes the inputs that are not just random, and may set their sizes and the work; or NULL. */
    void (*make)(struct Problem *problem, void *in[INPUTS]);
} Problem;

/* These end with an entry whose name is NULL. */
extern const Problem cases[], workloads[];

typedef struct {
    const char *name;
    /* Enqueues the work without waiting. The first call, which is never timed, also builds the
     * kernels and allocates scratch buffers; both last until the process ends. */
    void (*enqueue)(const Lesson *cl, const Buffers *buffers);
} Ours;

extern const Ours ours[];

/* In pointwise.c, since the product's Shape is not the convolution's. */
void ours_pointwise(const Lesson *cl, const Buffers *buffers);

#endif
