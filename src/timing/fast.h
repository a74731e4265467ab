// Tangled from the chapter "timing"; edit it there.
#ifndef TIMING_FAST_H
#define TIMING_FAST_H

#include "harness.h"

static inline void fast_add(const Lesson *cl, cl_kernel kernel,
                            cl_mem a, cl_mem b, cl_mem c, cl_uint n,
                            double *ms)
{
    SET_ARG(kernel, 0, a);
    SET_ARG(kernel, 1, b);
    SET_ARG(kernel, 2, c);
    SET_ARG(kernel, 3, n);
    size_t group = lesson_group_size(cl, kernel, 256);
    lesson_launch(cl, kernel, divide_up(n / 4 + 1, group), group, ms);
}

#endif
