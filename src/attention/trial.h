// Tangled from the chapter "attention"; edit it there.
#ifndef ATTENTION_TRIAL_H
#define ATTENTION_TRIAL_H

#include "fast.h"

static inline void attend(const float *q, const float *k,
                          const float *v, float *out, size_t keys,
                          size_t width)
{
    double total = 0, *sum = host_alloc(width, sizeof *sum);
    for (size_t j = 0; j < keys; j++) {
        double score = 0;
        for (size_t c = 0; c < width; c++)
            score += (double)q[c] * k[j * width + c];
        double weight = exp(score / sqrt(width));
        total += weight;
        for (size_t c = 0; c < width; c++)
            sum[c] += weight * v[j * width + c];
    }
    for (size_t c = 0; c < width; c++)
        out[c] = sum[c] / total;
    free(sum);
}

typedef struct {
    const Lesson *cl;
    size_t width, count;
    bool halves;
    float *q, *k, *v;
    Heads heads;
} Trial;

// Rounds x to what the device will hold.
static inline cl_mem upload(const Trial *t, float *x)
{
    if (!t->halves)
        return lesson_buffer(t->cl, t->count * sizeof *x, x);
    cl_half *bits = host_alloc(t->count, sizeof *bits);
    for (size_t i = 0; i < t->count; i++)
        x[i] = harness_from_half(bits[i] = harness_to_half(x[i]));
    cl_mem buffer = lesson_buffer(t->cl, t->count * sizeof *bits, bits);
    free(bits);
    return buffer;
}

static inline Trial trial_new(const Lesson *cl, cl_uint heads, cl_uint n,
                              size_t width, bool halves)
{
    size_t count = width * heads * n;
    Trial t = {cl, width, count, halves, host_random_floats(count, -1, 1),
               host_random_floats(count, -8, 8),
               host_random_floats(count, -1, 1), {0}};
    t.heads = (Heads){upload(&t, t.q), upload(&t, t.k), upload(&t, t.v),
                      lesson_buffer(cl, 4 * count, NULL), heads, n, 0};
    lesson_fill(cl, t.heads.out, count, UINT32_MAX);
    return t;
}

// Checks the output, and fills it with NaN again.
static inline void trial_check(const Trial *t, const char *name)
{
    size_t n = t->heads.n, tokens = t->heads.heads * n, w = t->width;
    float *out = host_alloc(t->count, sizeof *out), got[256], want[256];
    lesson_read(t->cl, t->heads.out, t->count * (t->halves ? 2 : 4), out);
    for (size_t back = 0; back < tokens; back += n > 300 ? 61 : 1) {
        size_t i = tokens - 1 - back, first = i / n * n;
        attend(t->q + i * w, t->k + first * w, t->v + first * w, want,
               t->heads.causal ? i % n + 1 : n, w);
        for (size_t c = 0; c < w; c++)
            got[c] = t->halves
                         ? harness_from_half(((cl_half *)out)[i * w + c])
                         : out[i * w + c];
        check_floats(name, got, want, w, t->halves ? 2e-3 : 2e-5);
    }
    lesson_fill(t->cl, t->heads.out, t->count, UINT32_MAX);
    free(out);
}

typedef cl_int Method(const void *state, const Heads *heads);

static inline cl_int by_fast(const void *state, const Heads *heads)
{
    return fast_attention(state, heads);
}

static inline void trial_run(const Trial *t, const char *name, bool timed,
                             Method *method, const void *state)
{
    const Heads *h = &t->heads;
    CL_CHECK(method(state, h));
    trial_check(t, name);
    Timing timing = {0};
    while (timed && timing_wants_more(&timing)) {
        double start = timing_now_ms();
        CL_CHECK(method(state, h));
        CL_CHECK(clFinish(t->cl->queue));
        timing_add(&timing, timing_now_ms() - start);
    }
    if (timed)
        report_timing(name, &timing,
                      (h->causal ? 2.0 : 4.0) * t->count * h->n,
                      "GFLOP/s", "%u×%u×%zu", h->heads, h->n, t->width);
}

static inline FastAttention open_or_skip(const Lesson *cl, cl_uint width,
                                         Storage storage)
{
    FastAttention f;
    cl_int status = fast_attention_open(&f, cl->queue, width, storage);
    if (status == CL_OUT_OF_RESOURCES)
        lesson_skip("this device cannot run these groups of 8 or more");
    CL_CHECK_STATUS(status, "fast_attention_open");
    return f;
}

static inline void trial_free(Trial *t)
{
    RELEASE(t->heads.out);
    RELEASE(t->heads.v);
    RELEASE(t->heads.k);
    RELEASE(t->heads.q);
    free(t->v);
    free(t->k);
    free(t->q);
}

#endif
