// Tangled from the chapter "fast-matmul"; edit it there.
#include "trial.h"

Trial trial_new(Harness *h, cl_uint m, cl_uint n, cl_uint k)
{
    lesson_require_long_loops(&h->cl);
    float *a = OWN(h, host_random_floats(m * k, -1, 1));
    float *b = OWN(h, host_random_floats(k * n, -1, 1));
    Product product = {m, n, k, UPLOAD(h, a, m * k),
                       UPLOAD(h, b, k * n), BUFFER(h, float, m * n)};
    return (Trial){product, a, b};
}

Trial trial_sized_for(Harness *h, Gemm *gemm, cl_uint limit)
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

static double reference(const Trial *t, size_t i)
{
    size_t n = t->product.n, k = t->product.k;
    size_t row = i / n, col = i % n;
    double sum = 0;
    for (size_t p = 0; p < k; p++)
        sum += (double)t->a[row * k + p] * t->b[p * n + col];
    return sum;
}

const char *trial_compare(const Trial *t, const float *c)
{
    Product p = t->product;
    size_t count = p.m * p.n, step = harness_step(count, p.k);
    for (size_t i = 0; i < count; i++) {
        bool is_sampled = (count - 1 - i) % step == 0;
        if (!isfinite(c[i]) ||
            (is_sampled && fabs(c[i] - reference(t, i)) > 5e-7 * p.k))
            return report_name("element %zu of %u×%u is %g", i, p.m,
                               p.n, c[i]);
    }
    return NULL;
}

static const char *run_and_compare(Harness *h, const Trial *t,
                                   Gemm *gemm)
{
    Product p = t->product;
    lesson_fill(&h->cl, p.c, p.m * p.n, 0xffffffff); // NaN
    cl_int status = gemm_enqueue(gemm, &p);
    if (status == CL_INVALID_WORK_ITEM_SIZE)
        CL_CHECK_STATUS(status, "clEnqueueNDRangeKernel");
    if (status != CL_SUCCESS)
        return lesson_error_name(status);
    return trial_compare(t, DOWNLOAD(h, float, p.c, p.m * p.n));
}

const char *trial_check(Harness *h, const Trial *t, Gemm *gemm)
{
    const cl_uint sizes[][3] = {
        {1, 1, 1}, {33, 31, 37}, {127, 132, 65}, {131, 67, 1031}};
    size_t count = h->cl.is_simulator ? 2 : COUNT_OF(sizes);
    size_t mark = harness_mark(h);
    const char *fault = NULL;
    for (size_t i = 0; i < count && !fault; i++) {
        const cl_uint *s = sizes[i];
        Trial edge = trial_new(h, s[0], s[1], s[2]);
        fault = run_and_compare(h, &edge, gemm);
    }
    if (!fault)
        fault = run_and_compare(h, t, gemm);
    harness_release(h, mark);
    return fault;
}

double trial_ms(const Trial *t, Gemm *gemm)
{
    double start = timing_now_ms();
    CL_CHECK(gemm_enqueue(gemm, &t->product));
    CL_CHECK(clFinish(gemm->cl.queue));
    return timing_now_ms() - start;
}

void trial_report(const Trial *t, const char *name, const Timing *ms)
{
    Product p = t->product;
    report_timing(name, ms, 2.0 * p.m * p.n * p.k, "GFLOP/s",
                  "%u×%u×%u", p.m, p.n, p.k);
}

Timing trial_measure(Harness *h, const Trial *t, Gemm *gemm,
                     const char *name)
{
    const char *fault = trial_check(h, t, gemm);
    check_that(!fault, "%s: wrong answer: %s", name, fault);
    Timing timing = {0};
    while (timing_wants_more(&timing))
        timing_add(&timing, trial_ms(t, gemm));
    trial_report(t, name, &timing);
    return timing;
}
