// Tangled from the chapter "atomics"; edit it there.
#ifndef ATOMICS_FAST_H
#define ATOMICS_FAST_H

#include "harness.h"

static inline size_t fast_histogram_groups(const Lesson *cl, cl_uint n)
{
    size_t units =
        lesson_device_number(cl->device, CL_DEVICE_MAX_COMPUTE_UNITS);
    size_t groups = n / 65536 + 1;
    return groups < 24 * units ? groups : 24 * units;
}

static inline const char *fast_histogram_options(const Lesson *cl)
{
    cl_ulong room =
        lesson_device_number(cl->device, CL_DEVICE_LOCAL_MEM_SIZE);
    return room > 32768 ? "-DCOPIES=32" : "-DCOPIES=16";
}

#endif
