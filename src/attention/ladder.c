// Tangled from the chapter "attention"; edit it there.
#include "fast.h"
#include "reference.h"

enum { THREE, FUSED, BLOCKS, CAUSAL };

typedef struct {
    cl_uint width;
    bool halves;
    FastAttention fast;
    float *q, *k, *v;
    Heads heads;
    cl_mem scores;
    const char *name, *causal_name;
} Text;

static void check(Harness *h, const Text *t, const char *name)
{
    size_t n = t->heads.n, tokens = t->heads.heads * n, w = t->width;
    float *out = DOWNLOAD(h, float, t->heads.out, tokens * w);
    float *got = ZEROS(h, float, w), *want = ZEROS(h, float, w);
    const cl_half *bits = (cl_half *)out;
    for (size_t back = 0; back < tokens; back += n > 300 ? 61 : 1) {
        size_t i = tokens - 1 - back, first = i / n * n;
        size_t keys = t->heads.causal ? i - first + 1 : n;
        attend(t->q + i * w, t->k + first * w, t->v + first * w, want,
               keys, w);
        for (size_t c = 0, at = i * w; c < w; c++, at++)
            got[c] = t->halves ? harness_from_half(bits[at]) : out[at];
        check_floats(name, got, want, w, t->halves ? 2e-3 : 2e-5);
    }
}

static void enqueue(Harness *h, const Text *t, int version)
{
    Heads a = t->heads;
    size_t group = harness_group(h, 64);
    if (version == THREE) {
        START(h, "attention_v1_score", {a.n, a.heads}, {group, 1},
              {VALUE(a.q), VALUE(a.k), VALUE(t->scores), VALUE(a.n)});
        START(h, "attention_v1_weigh", {a.n, a.heads}, {group, 1},
              {VALUE(t->scores), VALUE(a.n)});
        START(h, "attention_v1_mix", {a.n, a.heads}, {group, 1},
              {VALUE(t->scores), VALUE(a.v), VALUE(a.out), VALUE(a.n)});
    } else if (version == FUSED) {
        START(h, "attention_v2_fused", {a.n, a.heads}, {group, 1},
              {VALUE(a.q), VALUE(a.k), VALUE(a.v), VALUE(a.out),
               VALUE(a.n)});
    } else {
        CL_CHECK(fast_attention(&t->fast, &a));
    }
}

static void try_text(Harness *h, Text t, cl_uint heads, cl_uint n,
                     bool timed)
{
    size_t count = (size_t)heads * n * t.width;
    t.q = harness_floats(h, count, -1, 1);
    float reach = t.halves && !timed ? 32 : 8;
    t.k = harness_floats(h, count, -reach, reach);
    t.v = harness_floats(h, count, -1, 1);
    t.heads = (Heads){harness_upload_reals(h, t.q, count, t.halves),
                      harness_upload_reals(h, t.k, count, t.halves),
                      harness_upload_reals(h, t.v, count, t.halves),
                      BUFFER(h, float, count), heads, n, false};
    t.scores = t.halves ? NULL : BUFFER(h, float, heads * n * n);
    const char *size = harness_text(h, "%u×%u×%u", heads, n, t.width);
    const char *names[] = {"three", "fused", t.name, t.causal_name};
    for (int v = t.halves ? BLOCKS : THREE; v <= CAUSAL; v++) {
        t.heads.causal = v == CAUSAL;
        lesson_fill(&h->cl, t.heads.out, count, UINT32_MAX);
        enqueue(h, &t, v);
        check(h, &t, names[v]);
        double work = (v == CAUSAL ? 2.0 : 4.0) * count * n;
        Rounds r = {.timed = {names[v], work, "GFLOP/s", size}};
        while (timed && next_round(h, &r))
            enqueue(h, &t, v);
    }
}

int main(int argc, char **argv)
{
    enum { OVERLAP = 3 };
    int mode = host_choose(argc, argv, "floats|hopper|halves|overlap");
    Storage storage = mode == OVERLAP ? IN_HALVES : (Storage)mode;
    Harness *h = harness_open("kernels/attention/attention.cl", NULL);
    const Lesson *cl = &h->cl;
    if (storage == IN_HALVES)
        harness_require_ptx(h, 90, false);
    Text t = {.halves = storage != IN_FLOATS};
    t.width = t.halves ? lesson_size(cl, 8, 64, 128)
                       : lesson_size(cl, 12, 64, 64);
    cl_uint heads = lesson_size(cl, 1, 4, t.halves ? 16 : 32);
    cl_uint n = lesson_size(cl, 16, 512, t.halves ? 4096 : 2048);
    while (!t.halves && lesson_fit(cl, n * n, 4 * heads) < n * n)
        n /= 2;
    harness_build(h, "-DWIDTH=%u", t.width);
    cl_int status =
        fast_attention_open(&t.fast, cl->queue, t.width, storage);
    if (status == CL_OUT_OF_RESOURCES)
        lesson_skip_device(
            "this device cannot run these groups of 8 or more");
    CL_CHECK_STATUS(status, "fast_attention_open");
    const char *names[] = {t.halves ? "whole" : "blocks", "overlap",
                           "lazy", "both"};
    for (int way = 0; way < (mode == OVERLAP ? 4 : 1); way++) {
        t.name = names[way];
        t.causal_name =
            way ? harness_text(h, "%s-causal", t.name) : "causal";
        if (storage == IN_HALVES) {
            fast_attention_close(&t.fast);
            check_that(open_hopper(&t.fast, way & 1, way & 2),
                       "hopper.cl does not build");
        }
        Size s = {{n}, {{1}, {31}, {37}, {65}, {129}, {257}, {1031}},
                  .on_simulator = 4};
        while (next_size(h, &s))
            try_text(h, t, s.is_large ? heads : 2, s.n, s.is_large);
    }
    fast_attention_close(&t.fast);
    return harness_close(h);
}
