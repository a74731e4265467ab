// Tangled from the chapter "fast-matmul"; edit it there.
#include "trial.h"

Trial trial_new(const Lesson *cl, cl_uint m, cl_uint n, cl_uint k)
{
    lesson_require_long_loops(cl);
    size_t a_count = (size_t)m * k, b_count = (size_t)k * n;
    size_t count = (size_t)m * n;
    Trial t = {.a = host_random_floats(a_count, -1, 1)};
    t.b = host_random_floats(b_count, -1, 1);
    t.c = host_alloc(count, sizeof(float));
    t.product = (Product){.m = m, .n = n, .k = k};
    t.product.a = lesson_buffer(cl, a_count * sizeof(float), t.a);
    t.product.b = lesson_buffer(cl, b_count * sizeof(float), t.b);
    t.product.c = lesson_buffer(cl, count * sizeof(float), NULL);
    t.known = count * k <= 1 << 24 ? count : 1000;
    t.places = host_alloc(t.known, sizeof *t.places);
    t.want = host_alloc(t.known, sizeof *t.want);
    for (size_t i = 0; i < t.known; i++) {
        bool pick = i > 0 && t.known != count;
        t.places[i] = pick ? host_random() % count : count - 1 - i;
        size_t row = t.places[i] / n, col = t.places[i] % n;
        for (size_t p = 0; p < k; p++)
            t.want[i] += (double)t.a[row * k + p] * t.b[p * n + col];
    }
    return t;
}

void trial_free(Trial *t)
{
    CL_CHECK(clReleaseMemObject(t->product.c));
    CL_CHECK(clReleaseMemObject(t->product.b));
    CL_CHECK(clReleaseMemObject(t->product.a));
    free(t->want);
    free(t->places);
    free(t->c);
    free(t->b);
    free(t->a);
}

void trial_poison(Trial *t)
{
    for (size_t i = 0; i < (size_t)t->product.m * t->product.n; i++)
        t->c[i] = NAN;
}

static char fault[96];

static bool wrong_at(const Trial *t, size_t i)
{
    snprintf(fault, sizeof fault, "element %zu of %u×%u is %g", i,
             t->product.m, t->product.n, t->c[i]);
    return false;
}

bool trial_is_right(const Trial *t)
{
    for (size_t i = 0; i < (size_t)t->product.m * t->product.n; i++)
        if (!isfinite(t->c[i]))
            return wrong_at(t, i);
    double tolerance = 5e-7 * t->product.k;
    for (size_t i = 0; i < t->known; i++)
        if (fabs(t->c[t->places[i]] - t->want[i]) > tolerance)
            return wrong_at(t, t->places[i]);
    return true;
}

bool trial_passes(Trial *t, Gemm *gemm)
{
    size_t bytes = sizeof(float) * t->product.m * t->product.n;
    trial_poison(t);
    lesson_write(&gemm->cl, t->product.c, bytes, t->c);
    cl_int status = gemm_enqueue(gemm, &t->product);
    if (status == CL_INVALID_WORK_ITEM_SIZE)
        CL_CHECK_STATUS(status, "clEnqueueNDRangeKernel");
    snprintf(fault, sizeof fault, "%s", lesson_error_name(status));
    if (status != CL_SUCCESS)
        return false;
    lesson_read(&gemm->cl, t->product.c, bytes, t->c);
    return trial_is_right(t);
}

bool trial_edges_pass(Gemm *gemm)
{
    const cl_uint sizes[][3] = {
        {1, 1, 1}, {33, 31, 37}, {127, 132, 65}, {131, 67, 1031}};
    size_t count = gemm->cl.is_simulator ? 2 : COUNT_OF(sizes);
    bool passed = true;
    for (size_t i = 0; i < count && passed; i++) {
        const cl_uint *s = sizes[i];
        Trial trial = trial_new(&gemm->cl, s[0], s[1], s[2]);
        passed = trial_passes(&trial, gemm);
        trial_free(&trial);
    }
    return passed;
}

double trial_ms(const Trial *t, Gemm *gemm)
{
    double start = timing_now_ms();
    CL_CHECK(gemm_enqueue(gemm, &t->product));
    CL_CHECK(clFinish(gemm->cl.queue));
    return timing_now_ms() - start;
}

Timing trial_measure(Trial *trial, Gemm *gemm)
{
    check_that(trial_edges_pass(gemm) && trial_passes(trial, gemm),
               "%s: wrong answer: %s", gemm_name(gemm->version), fault);
    Timing timing = {0};
    while (timing_wants_more(&timing))
        timing_add(&timing, trial_ms(trial, gemm));
    return timing;
}

void trial_report(const Trial *t, const char *name,
                  const Timing *timing)
{
    Product p = t->product;
    report_timing(name, timing, 2.0 * p.m * p.n * p.k, "GFLOP/s",
                  "%u×%u×%u", p.m, p.n, p.k);
}

Trial trial_sized_for(Gemm *gemm, size_t limit)
{
    cl_uint n = limit < 1024 ? limit : 1024;
    Trial trial = trial_new(&gemm->cl, n, n, n);
    if (n == limit)
        return trial;
    trial_ms(&trial, gemm); // warm up
    for (double ms = trial_ms(&trial, gemm); n < limit && ms < 50;
         ms *= 8)
        n *= 2;
    trial_free(&trial);
    return trial_new(&gemm->cl, n, n, n);
}
