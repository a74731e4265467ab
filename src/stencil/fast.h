// Tangled from the chapter "stencil"; edit it there.
#ifndef STENCIL_FAST_H
#define STENCIL_FAST_H

#include "calls.h"

typedef struct {
    const char *kernel;
    size_t across, down, group;
} Cover;

static inline Cover fast_cover(const Lesson *cl, size_t w, size_t h,
                               size_t group)
{
    if (!cl->is_gpu)
        return (Cover){"sweep_v4_rows", 1, h, 1};
    return (Cover){"sweep_v3_strips", divide_up(w, group),
                   divide_up(h, 8), group};
}

#endif
