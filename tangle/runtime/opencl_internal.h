/* What the runtime's files that call OpenCL share. */
#ifndef LESSON_OPENCL_INTERNAL_H
#define LESSON_OPENCL_INTERNAL_H

#include "internal.h"

#include "calls.h"

/* Fills in the platform and the kind, from the device. */
cl_int runtime_describe_device(Lesson *lesson);

cl_program runtime_build_parts(Calls *c, const char *parts[2], const char *options);

/* The largest group of an empty kernel. On Mesa that is far below the device's own limit. */
size_t runtime_group_limit(const Lesson *lesson);

static inline bool runtime_is_refused_source(cl_int status)
{
    return status == CL_BUILD_PROGRAM_FAILURE || status == CL_INVALID_BUILD_OPTIONS;
}

/* Makes the call unless an earlier one has failed. */
#define TRY(c, text)                                                                               \
    ((void)((c)->status == CL_SUCCESS && ((c)->call = #text, (c)->status = (text))))

#endif
