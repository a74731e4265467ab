// Tangled from the chapter "softmax"; edit it there.
#ifndef SOFTMAX_FAST_H
#define SOFTMAX_FAST_H

#include "harness.h"

typedef struct {
    cl_kernel kernel;
    size_t group;
} FastSoftmax;

static inline FastSoftmax fast_softmax_open(const Lesson *cl,
                                            size_t usual_length)
{
    enum { KEEP = 16 };
    FastSoftmax f = {.group = 32};
    while (cl->is_gpu && f.group < 256 && f.group * KEEP < usual_length)
        f.group *= 2;
    bool nvidia = lesson_ptx_version(cl->device) > 0;
    cl_program program = lesson_build_for_group(
        cl, "kernels/softmax/fast.cl",
        nvidia ? "-DEXP=native_exp" : "-DEXP=exp", &f.group);
    f.kernel = lesson_kernel(program, "softmax_fast");
    CL_CHECK(clReleaseProgram(program));
    return f;
}

static inline void fast_softmax(const Lesson *cl, const FastSoftmax *f,
                                cl_mem x, cl_mem y, size_t rows,
                                cl_uint length, double *ms)
{
    SET_ARG(f->kernel, 0, x);
    SET_ARG(f->kernel, 1, y);
    SET_ARG(f->kernel, 2, length);
    lesson_launch(cl, f->kernel, rows, f->group, ms);
}

#endif
