// Tangled from the chapter "int8"; edit it there.
#ifndef INT8_INT8_H
#define INT8_INT8_H

#include "layer.h"

// Returns the row's scale, and leaves in w the values that q encodes.
static float quantize_row(float *w, cl_char *q, size_t k)
{
    float largest = 0;
    for (size_t i = 0; i < k; i++)
        largest = fabsf(w[i]) > largest ? fabsf(w[i]) : largest;
    float scale = largest > 0 ? largest / 127 : 1;
    for (size_t i = 0; i < k; i++) {
        q[i] = (cl_char)rintf(w[i] / scale);
        w[i] = scale * q[i];
    }
    return scale;
}

static float quantize_input(float *x, cl_uchar *q, size_t k,
                            cl_int *zero)
{
    float low = 0, high = 0; // the range must include zero
    for (size_t i = 0; i < k; i++) {
        low = fminf(low, x[i]);
        high = fmaxf(high, x[i]);
    }
    float scale = high > low ? (high - low) / 255 : 1;
    *zero = (cl_int)rintf(-low / scale);
    for (size_t i = 0; i < k; i++) {
        float mark = rintf(x[i] / scale) + *zero;
        q[i] = (cl_uchar)fmaxf(0, fminf(mark, 255));
        x[i] = scale * (q[i] - *zero);
    }
    return scale;
}

static void run_int8(const Lesson *cl, Layer *layer, cl_program program,
                     size_t count)
{
    // quantize-the-layer
    size_t m = layer->m, k = layer->k;
    cl_char *w = host_alloc(m, k);
    cl_uchar *x = host_alloc(k, 1);
    float *w_scale = host_alloc(m, sizeof(float));
    cl_int *w_sum = host_alloc(m, sizeof(cl_int));
    for (size_t row = 0; row < m; row++) {
        w_scale[row] = quantize_row(layer->w + row * k, w + row * k, k);
        for (size_t col = 0; col < k; col++)
            w_sum[row] += w[row * k + col];
    }
    cl_int zero;
    float x_scale = quantize_input(layer->x, x, k, &zero);
    float *want = layer_product(layer);

    // run-the-kernels
    cl_mem buffers[] = {lesson_buffer(cl, m * k, w),
                        lesson_buffer(cl, k, x),
                        lesson_buffer(cl, m * sizeof(float), w_scale),
                        lesson_buffer(cl, m * sizeof(cl_int), w_sum)};
    const char *kernels[] = {"layer_int8", "layer_dot"};
    const char *names[] = {"int8", "dot"};
    for (size_t v = 0; v < count; v++) {
        cl_kernel kernel = lesson_kernel(program, kernels[v]);
        for (cl_uint b = 0; b < COUNT_OF(buffers); b++)
            SET_ARG(kernel, 3 + b, buffers[b]);
        SET_ARG(kernel, 7, x_scale);
        SET_ARG(kernel, 8, zero);
        layer_run(cl, layer, kernel, names[v], want, 1e-5, m * (k + 8));
        CL_CHECK(clReleaseKernel(kernel));
    }
    for (size_t b = 0; b < COUNT_OF(buffers); b++)
        CL_CHECK(clReleaseMemObject(buffers[b]));

    free(want);
    free(w_sum);
    free(w_scale);
    free(x);
    free(w);
}

#endif
