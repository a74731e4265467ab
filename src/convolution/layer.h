// Tangled from the chapter "convolution"; edit it there.
#ifndef CONVOLUTION_LAYER_H
#define CONVOLUTION_LAYER_H

#include "lesson.h"

typedef struct {
    int batch, height, width, in_channels;
    int out_channels, size, stride, padding;
    int out_height, out_width;
} Shape;

enum { DIRECT, IM2COL, PRODUCT, IMPLICIT, DEPTHWISE, KERNELS };

typedef struct {
    cl_kernel kernel[KERNELS];
    size_t side;
} Kernels;

typedef struct {
    const Lesson *cl;
    const Kernels *k;
    Shape shape;
    size_t inputs, outputs, rows, depth;
    float *pixels, *weights;
    cl_mem in, filter, patches, out;
} Layer;

static void kernels_close(const Kernels *k)
{
    for (int i = 0; i < KERNELS; i++)
        CL_CHECK(clReleaseKernel(k->kernel[i]));
}

static Kernels kernels_open(const Lesson *cl, size_t limit)
{
    const char *names[] = {"conv_v1_direct", "im2col",
                           "conv_v2_product", "conv_v3_implicit",
                           "depthwise"};
    Kernels k = {.side = lesson_size(cl, 4, 16, 16)};
    while (k.side * k.side > limit)
        k.side /= 2;
    char options[32];
    snprintf(options, sizeof options, "-DSIDE=%zu", k.side);
    cl_program program =
        lesson_build(cl, "kernels/convolution/conv.cl", options);
    for (int i = 0; i < KERNELS; i++) {
        k.kernel[i] = lesson_kernel(program, names[i]);
        limit = lesson_group_size(cl, k.kernel[i], limit);
    }
    CL_CHECK(clReleaseProgram(program));
    if (k.side * k.side <= limit)
        return k;
    kernels_close(&k);
    return kernels_open(cl, limit);
}

static Layer layer_open(const Lesson *cl, const Kernels *k,
                        const int n[8])
{
    Shape s = {n[0], n[1], n[2], n[3], n[4], n[5], n[6], n[7], 0, 0};
    s.out_height = (s.height + 2 * s.padding - s.size) / s.stride + 1;
    s.out_width = (s.width + 2 * s.padding - s.size) / s.stride + 1;
    Layer l = {.cl = cl, .k = k, .shape = s};
    l.rows = (size_t)s.batch * s.out_height * s.out_width;
    l.depth = (size_t)s.size * s.size * s.in_channels;
    l.inputs = (size_t)s.batch * s.height * s.width * s.in_channels;
    l.outputs = l.rows * s.out_channels;
    size_t weights = l.depth * s.out_channels;
    l.pixels = host_random_floats(l.inputs, -1, 1);
    l.weights = host_random_floats(weights, -0.5f, 0.5f);
    l.in = lesson_buffer(cl, l.inputs * sizeof(float), l.pixels);
    l.filter = lesson_buffer(cl, weights * sizeof(float), l.weights);
    l.patches =
        lesson_buffer(cl, l.rows * l.depth * sizeof(float), NULL);
    l.out = lesson_buffer(cl, l.outputs * sizeof(float), NULL);
    return l;
}

static void layer_close(const Layer *l)
{
    CL_CHECK(clReleaseMemObject(l->out));
    CL_CHECK(clReleaseMemObject(l->patches));
    CL_CHECK(clReleaseMemObject(l->filter));
    CL_CHECK(clReleaseMemObject(l->in));
    free(l->weights);
    free(l->pixels);
}

static cl_kernel with_args(const Layer *l, int which, cl_mem in)
{
    cl_kernel kernel = l->k->kernel[which];
    SET_ARG(kernel, 0, in);
    SET_ARG(kernel, 1, l->filter);
    SET_ARG(kernel, 2, l->out);
    SET_ARG(kernel, 3, l->shape);
    return kernel;
}

// Launches over the channels, columns and rows of the output.
static double each_output(const Layer *l, int which)
{
    Shape s = l->shape;
    size_t global[] = {s.out_channels, s.out_width,
                       (size_t)s.batch * s.out_height};
    size_t local[] = {l->k->side, l->k->side, 1};
    return lesson_run(l->cl, with_args(l, which, l->in), 3, global,
                      local);
}

static double each_block(const Layer *l, int which, cl_mem in)
{
    size_t global[] = {(l->shape.out_channels + 3) / 4,
                       (l->rows + 3) / 4};
    size_t local[] = {l->k->side, l->k->side};
    return lesson_run(l->cl, with_args(l, which, in), 2, global, local);
}

static double write_patches(const Layer *l)
{
    Shape s = l->shape;
    cl_kernel kernel = l->k->kernel[IM2COL];
    SET_ARG(kernel, 0, l->in);
    SET_ARG(kernel, 1, l->patches);
    SET_ARG(kernel, 2, s);
    size_t global[] = {l->depth, s.out_width,
                       (size_t)s.batch * s.out_height};
    size_t local[] = {l->k->side, l->k->side, 1};
    return lesson_run(l->cl, kernel, 3, global, local);
}

#endif
