// Tangled from the chapter "reduction"; edit it there.
#ifndef REDUCTION_FAST_H
#define REDUCTION_FAST_H

#include "harness.h"

static inline cl_uint fast_reduce_groups(const Lesson *cl)
{
    return 32 * lesson_device_number(cl->device,
                                     CL_DEVICE_MAX_COMPUTE_UNITS);
}

// Leaves the result in the first element of `out`.
static inline void fast_reduce(const Lesson *cl, cl_kernel kernel,
                               cl_mem in, cl_mem partial, cl_mem out,
                               cl_uint n, double *ms)
{
    cl_uint groups = fast_reduce_groups(cl);
    size_t group =
        lesson_group_size(cl, kernel, lesson_size(cl, 8, 1, 256));
    CL_CHECK(clSetKernelArg(kernel, 3, group * sizeof(float), NULL));
    SET_ARG(kernel, 0, in);
    SET_ARG(kernel, 1, partial);
    SET_ARG(kernel, 2, n);
    lesson_launch(cl, kernel, groups, group, ms);
    SET_ARG(kernel, 0, partial);
    SET_ARG(kernel, 1, out);
    SET_ARG(kernel, 2, groups);
    lesson_launch(cl, kernel, 1, group, ms);
}

#endif
