// Tangled from the chapter "softmax"; edit it there.
#ifndef SOFTMAX_FAST_H
#define SOFTMAX_FAST_H

#include "lesson.h"

static inline cl_program fast_softmax_build(const Lesson *cl,
                                            size_t usual_length,
                                            size_t *group)
{
    enum { KEEP = 16 };
    *group = 32;
    while (cl->is_gpu && *group < 256 && *group * KEEP < usual_length)
        *group *= 2;
    bool nvidia = lesson_ptx_version(cl->device) > 0;
    return lesson_build_for_group(
        cl, "kernels/softmax/fast.cl",
        nvidia ? "-DEXP=native_exp" : "-DEXP=exp", group);
}

#endif
