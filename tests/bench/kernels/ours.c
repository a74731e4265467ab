/* Our side of each case: the chapters' own launch code, as tangled into src/. */
#include "cases.h"
#include "peers.h"

#include "atomics/fast.h"
#include "convolution/fast.h"
#include "reduction/fast.h"
#include "softmax/fast.h"
#include "sort/fast.h"
#include "timing/fast.h"

static void add(const Lesson *cl, const Buffers *b)
{
    static cl_kernel kernel;
    if (!kernel)
        kernel = lesson_kernel(lesson_build(cl, "kernels/timing/fast.cl", NULL), "add_fast");
    fast_add(cl, kernel, b->in[0], b->in[1], b->out, VECTOR_LENGTH, NULL);
}

static void maximum(const Lesson *cl, const Buffers *b)
{
    static FastReduce f;
    if (!f.kernel)
        f = fast_reduce_open(cl, "-DMAXIMUM");
    fast_reduce(cl, &f, b->in[0], b->out, VECTOR_LENGTH, NULL);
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
    static cl_kernel kernel;
    if (!kernel)
        kernel = fast_histogram_kernel(cl);
    fast_histogram(cl, kernel, b->in[0], b->out, HISTOGRAM_BYTES, NULL);
}

static void sort(const Lesson *cl, const Buffers *b)
{
    static FastSort f;
    if (!f.table)
        CL_CHECK(fast_sort_open(&f, cl->queue, SORT_KEYS));
    CL_CHECK(fast_sort(&f, b->in[0], b->out, SORT_KEYS));
}

static void softmax(const Lesson *cl, const Buffers *b)
{
    static FastSoftmax f;
    if (!f.kernel)
        f = fast_softmax_open(cl, SOFTMAX_LENGTH);
    fast_softmax(cl, &f, b->in[0], b->out, SOFTMAX_ROWS, SOFTMAX_LENGTH, NULL);
}

static void conv(const Lesson *cl, const Buffers *b)
{
    static FastConv f;
    static FastLayer layer;
    if (!f.multiply) {
        f = fast_conv_open(cl);
        layer =
            fast_layer_open(cl, &f,
                            (Shape){CONV_IMAGES, CONV_SIDE, CONV_SIDE, CONV_CHANNELS, CONV_CHANNELS,
                                    CONV_SIZE, 1, CONV_PAD, CONV_SIDE, CONV_SIDE});
    }
    fast_conv(cl, &f, &layer, b->in[0], b->in[1], b->out, NULL);
}

const Ours ours[] = {
    {"add", add},   {"max", maximum},     {"scan", scan}, {"histogram", histogram},
    {"sort", sort}, {"softmax", softmax}, {"conv", conv}, {0},
};
