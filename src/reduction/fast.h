// Tangled from the chapter "reduction"; edit it there.
#ifndef REDUCTION_FAST_H
#define REDUCTION_FAST_H

#include "harness.h"

typedef struct {
    cl_kernel kernel;
    cl_mem partial;
    size_t group;
    cl_uint groups;
} FastReduce;

static inline FastReduce fast_reduce_open(const Lesson *cl,
                                          const char *name,
                                          const char *options)
{
    cl_program program =
        lesson_build(cl, "kernels/reduction/fast.cl", options);
    FastReduce f = {.kernel = lesson_kernel(program, name)};
    CL_CHECK(clReleaseProgram(program));
    f.group =
        lesson_group_size(cl, f.kernel, lesson_size(cl, 8, 1, 256));
    f.groups = 32 * lesson_device_number(cl->device,
                                         CL_DEVICE_MAX_COMPUTE_UNITS);
    f.partial = lesson_buffer(cl, f.groups * sizeof(float), NULL);
    CL_CHECK(
        clSetKernelArg(f.kernel, 3, f.group * sizeof(float), NULL));
    return f;
}

// Leaves the result in the first element of `out`.
static inline void fast_reduce(const Lesson *cl, const FastReduce *f,
                               cl_mem in, cl_mem out, cl_uint n,
                               double *ms)
{
    SET_ARG(f->kernel, 0, in);
    SET_ARG(f->kernel, 1, f->partial);
    SET_ARG(f->kernel, 2, n);
    lesson_launch(cl, f->kernel, f->groups, f->group, ms);
    SET_ARG(f->kernel, 0, f->partial);
    SET_ARG(f->kernel, 1, out);
    SET_ARG(f->kernel, 2, f->groups);
    lesson_launch(cl, f->kernel, 1, f->group, ms);
}

static inline void fast_reduce_close(FastReduce *f)
{
    CL_CHECK(clReleaseMemObject(f->partial));
    CL_CHECK(clReleaseKernel(f->kernel));
}

#endif
