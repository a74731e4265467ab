// Tangled from the chapter "half"; edit it there.
#ifndef HALF_HALF_H
#define HALF_HALF_H

#include "lesson.h"

// The half nearest to a finite x, held in a float.
static inline float round_to_half(float x)
{
    union {
        float value;
        uint32_t bits;
    } power = {x};
    power.bits &= 0x7f800000; // leaves the power of two below |x|
    float step = power.value < 0x1p-14f ? 0x1p-24f : power.value / 1024;
    float rounded = rintf(x / step) * step;
    return fabsf(rounded) > 65504 ? x * INFINITY : rounded;
}

static inline cl_mem half_buffer(const Lesson *cl, cl_program program,
                                 const float *values, cl_uint n)
{
    cl_mem in = lesson_buffer(cl, n * sizeof(float), values);
    cl_mem out = lesson_buffer(cl, n * sizeof(cl_half), NULL);
    cl_kernel kernel = lesson_kernel(program, "pack");
    SET_ARG(kernel, 0, in);
    SET_ARG(kernel, 1, out);
    SET_ARG(kernel, 2, n);
    size_t global = n, local = lesson_group_size(cl, kernel, 256);
    lesson_run(cl, kernel, 1, &global, &local);
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseMemObject(in));
    return out;
}

#endif
