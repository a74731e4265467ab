// Tangled from the chapter "fast-matmul"; edit it there.
#ifndef FAST_MATMUL_TRIAL_H
#define FAST_MATMUL_TRIAL_H

#include "gemm.h"

typedef struct {
    Product product;
    float *a, *b; // copies on the host
    Rounds check;
} Trial;

static inline Rounds expect(Harness *h, const float *a, const float *b,
                            Product p)
{
    size_t count = p.m * p.n, step = harness_step(count, p.k);
    float *c = ZEROS(h, float, count);
    for (size_t i = (count - 1) % step; i < count; i += step) {
        size_t row = i / p.n, col = i % p.n;
        double sum = 0;
        for (size_t j = 0; j < p.k; j++)
            sum += (double)a[row * p.k + j] * b[j * p.n + col];
        c[i] = sum;
    }
    return (Rounds){{OUT_SAMPLED(c, count, step)},
                    .tolerance = 5e-7 * p.k, .error = ERROR_ABSOLUTE};
}

static inline Trial trial_new(Harness *h, cl_uint m, cl_uint n,
                              cl_uint k)
{
    lesson_require_long_loops(&h->cl);
    float *a = OWN(h, host_random_floats(m * k, -1, 1));
    float *b = OWN(h, host_random_floats(k * n, -1, 1));
    Product p = {m, n, k, UPLOAD(h, a, m * k), UPLOAD(h, b, k * n),
                 BUFFER(h, float, m * n)};
    return (Trial){p, a, b, expect(h, a, b, p)};
}

static bool passes(Harness *h, Trial t, Gemm *gemm, bool may_fail)
{
    cl_int status = CL_SUCCESS;
    for (t.check.may_fail = may_fail; next_round(h, &t.check);) {
        t.product.c = t.check.buffer[0];
        status = gemm_enqueue(gemm, &t.product);
        if (!may_fail || status == CL_INVALID_WORK_ITEM_SIZE)
            CL_CHECK_STATUS(status, "clEnqueueNDRangeKernel");
    }
    return status == CL_SUCCESS && !t.check.failed;
}

static inline bool trial_check(Harness *h, const Trial *t, Gemm *gemm,
                               bool may_fail)
{
    Size s = {.awkward = {{1, 1, 1}, {33, 31, 37}, {127, 132, 65},
                          {131, 67, 1031}}, .on_simulator = 2};
    bool is_right = true;
    while (next_size(h, &s)) {
        Trial edge = trial_new(h, s.rows, s.columns, s.depth);
        is_right = is_right && passes(h, edge, gemm, may_fail);
    }
    return is_right && passes(h, *t, gemm, may_fail);
}

static inline double trial_ms(const Trial *t, Gemm *gemm)
{
    double start = timing_now_ms();
    CL_CHECK(gemm_enqueue(gemm, &t->product));
    CL_CHECK(clFinish(gemm->held.cl.queue));
    return timing_now_ms() - start;
}

static inline void trial_report(const Trial *t, const char *name,
                                const Timing *ms)
{
    Product p = t->product;
    report_timing(name, ms, 2.0 * p.m * p.n * p.k, "GFLOP/s",
                  "%u×%u×%u", p.m, p.n, p.k);
}

static inline Timing trial_measure(Harness *h, const Trial *t,
                                   Gemm *gemm, const char *name)
{
    trial_check(h, t, gemm, false);
    Timing timing = {0};
    while (timing_wants_more(&timing))
        timing_add(&timing, trial_ms(t, gemm));
    trial_report(t, name, &timing);
    return timing;
}

static inline Trial trial_sized_for(Harness *h, Gemm *gemm,
                                    cl_uint limit)
{
    if (limit <= 1024)
        return trial_new(h, limit, limit, limit);
    cl_uint n = 1024;
    Trial small = trial_new(h, n, n, n);
    trial_ms(&small, gemm); // warm up
    for (double ms = trial_ms(&small, gemm); n < limit && ms < 50;
         ms *= 8)
        n *= 2;
    return trial_new(h, n, n, n);
}

#endif
