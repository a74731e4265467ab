// Tangled from the chapter "stencil"; edit it there.
#ifndef STENCIL_FAST_H
#define STENCIL_FAST_H

#include "harness.h"

enum { SWEEP_POINTS, SWEEP_TILES, SWEEP_STRIPS, SWEEP_ROWS };

typedef struct {
    const char *kernel;
    size_t across, down; // work-items in all
    size_t wide, high;   // and in a group
} Cover;

static inline Cover cover_with(int version, size_t w, size_t h,
                               size_t group)
{
    size_t wide = group < 32 ? group : 32;
    const Cover covers[] = {
        {"sweep_v1_points", w, h, group, 1},
        {"sweep_v2_tiles", w, h, wide, group / wide},
        {"sweep_v3_strips", w, divide_up(h, 8), group, 1},
        {"sweep_v4_rows", 1, h, 1, 1}};
    return covers[version];
}

static inline int suited_sweep(const Lesson *cl)
{
    return cl->is_gpu ? SWEEP_STRIPS : SWEEP_ROWS;
}

#endif
