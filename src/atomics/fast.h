// Tangled from the chapter "atomics"; edit it there.
#ifndef ATOMICS_FAST_H
#define ATOMICS_FAST_H

#include "harness.h"

static inline cl_kernel fast_histogram_kernel(const Lesson *cl)
{
    cl_ulong room =
        lesson_device_number(cl->device, CL_DEVICE_LOCAL_MEM_SIZE);
    cl_program program =
        lesson_build(cl, "kernels/atomics/fast.cl",
                     room > 32768 ? "-DCOPIES=32" : "-DCOPIES=16");
    cl_kernel kernel = lesson_kernel(program, "histogram_fast");
    CL_CHECK(clReleaseProgram(program));
    return kernel;
}

static inline void fast_histogram(const Lesson *cl, cl_kernel kernel,
                                  cl_mem data, cl_mem bins, cl_uint n,
                                  double *ms)
{
    size_t most = 24 * lesson_device_number(
                           cl->device, CL_DEVICE_MAX_COMPUTE_UNITS);
    size_t groups = n / 65536 + 1;
    lesson_fill(cl, bins, 256, 0);
    SET_ARG(kernel, 0, data);
    SET_ARG(kernel, 1, bins);
    SET_ARG(kernel, 2, n);
    lesson_launch(cl, kernel, groups < most ? groups : most,
                  lesson_group_size(cl, kernel, 256), ms);
}

#endif
