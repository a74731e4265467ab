// Tangled from the chapter "convolution"; edit it there.
#ifndef CONVOLUTION_FAST_H
#define CONVOLUTION_FAST_H

#include "harness.h"

typedef struct {
    int batch, height, width, in_channels;
    int out_channels, size, stride, padding;
    int out_height, out_width;
} Shape;

typedef struct {
    int tiles, in, out;
} Padded;

typedef struct {
    cl_kernel filters, input, multiply, output;
    size_t group;
} FastConv;

typedef struct {
    Shape shape;
    Padded all;
    cl_mem u, d, m;
} FastLayer;

static inline FastConv fast_conv_open(const Lesson *cl)
{
    FastConv f = {.group = lesson_size(cl, 8, 64, 128)};
    cl_program program = lesson_build_for_group(
        cl, "kernels/convolution/fast.cl", "", &f.group);
    if (f.group < 8)
        lesson_skip("needs work-groups of 8");
    f.filters = lesson_kernel(program, "transform_filters");
    f.input = lesson_kernel(program, "transform_input");
    f.multiply = lesson_kernel(program, "multiply");
    f.output = lesson_kernel(program, "transform_output");
    CL_CHECK(clReleaseProgram(program));
    return f;
}

static inline FastLayer fast_layer_open(const Lesson *cl,
                                        const FastConv *f, Shape s)
{
    if (s.size != 3 || s.stride != 1)
        lesson_fail("Winograd needs 3x3 filters and stride 1");
    size_t tiles = round_up(s.batch * divide_up(s.out_height, 4) *
                                divide_up(s.out_width, 4),
                            f->group);
    size_t in = round_up(s.in_channels, 16);
    size_t out = round_up(s.out_channels, 64);
    FastLayer l = {.shape = s, .all = {tiles, in, out}};
    l.u = lesson_buffer(cl, 36 * in * out * sizeof(float), NULL);
    l.d = lesson_buffer(cl, 36 * tiles * in * sizeof(float), NULL);
    l.m = lesson_buffer(cl, 36 * tiles * out * sizeof(float), NULL);
    return l;
}

static inline void transform(const Lesson *cl, cl_kernel kernel,
                             const FastLayer *l, cl_mem from, cl_mem to,
                             size_t items, size_t group, double *ms)
{
    SET_ARG(kernel, 0, from);
    SET_ARG(kernel, 1, to);
    SET_ARG(kernel, 2, l->shape);
    SET_ARG(kernel, 3, l->all);
    lesson_launch(cl, kernel, items / group, group, ms);
}

static inline void fast_conv(const Lesson *cl, const FastConv *f,
                             const FastLayer *l, cl_mem in,
                             cl_mem filter, cl_mem out, double *ms)
{
    size_t tiles = l->all.tiles, K = l->all.in, N = l->all.out;
    transform(cl, f->filters, l, filter, l->u, K * N, f->group, ms);
    transform(cl, f->input, l, in, l->d, tiles * K, f->group, ms);
    SET_ARG(f->multiply, 0, l->d);
    SET_ARG(f->multiply, 1, l->u);
    SET_ARG(f->multiply, 2, l->m);
    SET_ARG(f->multiply, 3, l->all);
    lesson_launch(cl, f->multiply, 36 * tiles / f->group * (N / 64),
                  f->group, ms);
    transform(cl, f->output, l, l->m, out, tiles * N, f->group, ms);
}

static inline void fast_layer_close(FastLayer *l)
{
    CL_CHECK(clReleaseMemObject(l->m));
    CL_CHECK(clReleaseMemObject(l->d));
    CL_CHECK(clReleaseMemObject(l->u));
}

static inline void fast_conv_close(FastConv *f)
{
    CL_CHECK(clReleaseKernel(f->output));
    CL_CHECK(clReleaseKernel(f->multiply));
    CL_CHECK(clReleaseKernel(f->input));
    CL_CHECK(clReleaseKernel(f->filters));
}

#endif
