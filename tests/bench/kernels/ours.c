/* Our side of each case: the chapters' own launch code, as tangled into src/. */
#include "cases.h"
#include "peers.h"

#include "atomics/fast.h"
#include "attention/fast.h"
#include "convolution/fast.h"
#include "reduction/fast.h"
#include "softmax/fast.h"
#include "sort/fast.h"
#include "sparse/fast.h"
#include "stencil/fast.h"
#include "timing/fast.h"

/* A process runs one case, and so builds one file. */
static Calls calls_in(const Lesson *cl, const char *path, const char *options, size_t *group)
{
    static Held held;
    Calls c = {.cl = *cl, .held = &held};
    if (!held.program)
        calls_hold_program(&c, &held, path, group, "%s", options);
    CL_CHECK(c.status);
    return c;
}

static void add(const Lesson *cl, const Buffers *b)
{
    static cl_kernel kernel;
    if (!kernel)
        kernel = lesson_kernel(lesson_build(cl, "kernels/timing/fast.cl", NULL), "add_fast");
    fast_add(cl, kernel, b->in[0], b->in[1], b->out, VECTOR_LENGTH, NULL);
}

static void maximum(const Lesson *cl, const Buffers *b)
{
    static cl_kernel kernel;
    static cl_mem partial;
    if (!kernel) {
        kernel = lesson_kernel(lesson_build(cl, "kernels/reduction/fast.cl", "-DMAXIMUM"),
                               "reduce_fast");
        partial = lesson_buffer(cl, fast_reduce_groups(cl) * sizeof(float), NULL);
    }
    fast_reduce(cl, kernel, b->in[0], partial, b->out, VECTOR_LENGTH, NULL);
}

static void scan(const Lesson *cl, const Buffers *b)
{
    static FastScan f;
    if (!f.notes)
        CL_CHECK(fast_scan_open(&f, cl->queue, VECTOR_LENGTH, true));
    CL_CHECK(fast_scan(&f, b->in[0], b->out, VECTOR_LENGTH));
}

static void histogram(const Lesson *cl, const Buffers *b)
{
    Calls c = calls_in(cl, "kernels/atomics/fast.cl", fast_histogram_options(cl), NULL);
    cl_uint n = HISTOGRAM_BYTES;
    calls_fill(&c, b->out, 256, 0);
    size_t group = lesson_group_size(cl, calls_find(&c, "histogram_fast"), 256);
    ENQUEUE(&c, "histogram_fast", {fast_histogram_groups(cl, n)}, {group},
            {VALUE(b->in[0]), VALUE(b->out), VALUE(n)});
    CL_CHECK(c.status);
}

static void sort(const Lesson *cl, const Buffers *b)
{
    static FastSort f;
    if (!f.table)
        CL_CHECK(fast_sort_open(&f, cl->queue, SORT_KEYS, true));
    CL_CHECK(fast_sort(&f, b->in[0], b->out, SORT_KEYS));
}

static void softmax(const Lesson *cl, const Buffers *b)
{
    static cl_kernel kernel;
    static size_t group;
    if (!kernel)
        kernel = lesson_kernel(fast_softmax_build(cl, SOFTMAX_LENGTH, &group), "softmax_fast");
    cl_uint length = SOFTMAX_LENGTH;
    CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &b->in[0]));
    CL_CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &b->out));
    SET_ARG(kernel, 2, length);
    lesson_launch(cl, kernel, SOFTMAX_ROWS, group, NULL);
}

static void conv(const Lesson *cl, const Buffers *b)
{
    static cl_mem u, d, m;
    static size_t group;
    static Padded all;
    Shape s = layer_shape(
        (int[]){CONV_IMAGES, CONV_SIDE, CONV_SIDE, CONV_CHANNELS, CONV_CHANNELS, 3, 1, 1});
    group = group ? group : lesson_size(cl, 8, 64, 128);
    Calls c = calls_in(cl, "kernels/convolution/fast.cl", "", &group);
    if (!u) {
        all = padded_sizes(s, group);
        u = lesson_buffer(cl, 36 * WORDS(all.in) * all.out, NULL);
        d = lesson_buffer(cl, 36 * WORDS(all.tiles) * all.in, NULL);
        m = lesson_buffer(cl, 36 * WORDS(all.tiles) * all.out, NULL);
    }
    size_t M = all.tiles, K = all.in, N = all.out;
    ENQUEUE(&c, "transform_filters", {K * N / group}, {group},
            {VALUE(b->in[1]), VALUE(u), VALUE(s), VALUE(all)});
    ENQUEUE(&c, "transform_input", {M * K / group}, {group},
            {VALUE(b->in[0]), VALUE(d), VALUE(s), VALUE(all)});
    ENQUEUE(&c, "multiply", {36 * M / group * (N / 64)}, {group},
            {VALUE(d), VALUE(u), VALUE(m), VALUE(all)});
    ENQUEUE(&c, "transform_output", {M * N / group}, {group},
            {VALUE(m), VALUE(b->out), VALUE(s), VALUE(all)});
    CL_CHECK(c.status);
}

static void strided(const Lesson *cl, const Buffers *b)
{
    enum {
        GROUP_SIDE = 8,
        PIXELS = 8 * GROUP_SIDE,
        CHANNELS = 4 * GROUP_SIDE,
        OUT = CONV_SIDE / 2
    };
    Shape s = {CONV_IMAGES, CONV_SIDE, CONV_SIDE, CONV_CHANNELS, CONV_CHANNELS, 3, 2, 1, OUT, OUT};
    Calls c = calls_in(cl, "kernels/convolution/taps.cl", "-DSIDE=8 -DROWS=8", NULL);
    ENQUEUE(&c, "conv_v4_taps", {CONV_CHANNELS / CHANNELS, CONV_IMAGES * OUT * OUT / PIXELS},
            {GROUP_SIDE, GROUP_SIDE}, {VALUE(b->in[0]), VALUE(b->in[1]), VALUE(b->out), VALUE(s)});
    CL_CHECK(c.status);
}

static void matvec(const Lesson *cl, const Buffers *b)
{
    Calls c = calls_in(cl, "kernels/attention/matvec.cl", "", NULL);
    cl_uint side = SIDE;
    ENQUEUE(&c, "matvec_v3_vectors", {side}, {256},
            {VALUE(b->in[0]), VALUE(b->in[1]), VALUE(b->out), VALUE(side), VALUE(side)});
    CL_CHECK(c.status);
}

static void stencil(const Lesson *cl, const Buffers *b)
{
    Cover way = cover_with(suited_sweep(cl), SIDE, SIDE, 256);
    Calls c = calls_in(cl, "kernels/stencil/heat.cl", "", NULL);
    cl_uint side = SIDE;
    ENQUEUE(&c, way.kernel, {divide_up(way.across, way.wide), way.down}, {way.wide, 1},
            {VALUE(b->in[0]), VALUE(b->out), VALUE(side), VALUE(side)});
    CL_CHECK(c.status);
}

static void sparse(const Lesson *cl, const Buffers *b)
{
    static FastSparse f;
    if (!f.held.program)
        CL_CHECK(fast_sparse_open(&f, cl->queue));
    Csr a = {b->in[1], b->in[2], b->in[3], SPARSE_ROWS, b->in_bytes[2] / 4};
    CL_CHECK(fast_sparse(&f, &a, b->in[0], b->out));
}

static void attend(const Lesson *cl, const Buffers *b, cl_uint width, Storage storage)
{
    static FastAttention f;
    if (!f.held.program)
        CL_CHECK(fast_attention_open(&f, cl->queue, width, storage));
    CL_CHECK(
        fast_attention(&f, &(Heads){b->in[0], b->in[1], b->in[2], b->out, HEADS, TOKENS, false}));
}

static void attention(const Lesson *cl, const Buffers *b)
{
    attend(cl, b, FLOAT_WIDTH, IN_FLOATS);
}

static void attention_half(const Lesson *cl, const Buffers *b)
{
    attend(cl, b, HALF_WIDTH, IN_HALVES);
}

const Ours ours[] = {
    {"add", add},
    {"max", maximum},
    {"scan", scan},
    {"histogram", histogram},
    {"sort", sort},
    {"softmax", softmax},
    {"conv", conv},
    {"conv-1x1", ours_pointwise},
    {"conv-stride-2", strided},
    {"matvec", matvec},
    {"stencil", stencil},
    {"csr-even", sparse},
    {"csr-uneven", sparse},
    {"attention", attention},
    {"attention-half", attention_half},
    {0},
};
