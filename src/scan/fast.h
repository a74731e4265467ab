// Tangled from the chapter "scan"; edit it there.
#ifndef SCAN_FAST_H
#define SCAN_FAST_H

#include "calls.h"

typedef struct {
    Held held;
    cl_mem notes;
    size_t capacity, group, tile;
    bool chained;
} FastScan;

static inline void fast_scan_close(FastScan *f)
{
    held_release(&f->held);
}

// For up to `capacity` numbers. The queue stays the caller's.
static inline cl_int fast_scan_open(FastScan *f, cl_command_queue queue,
                                    size_t capacity, bool may_chain)
{
    Calls c = calls_on(queue);
    calls_require(&c, capacity <= INT32_MAX, CL_INVALID_VALUE);
    *f = (FastScan){.capacity = capacity,
                    .group = lesson_size(&c.cl, 4, 1, 256)};
    f->chained = may_chain && lesson_ptx_version(c.cl.device) >= 80;
    size_t items =
        lesson_size(&c.cl, 3, 4095, (calls_local_kib(&c) - 5) | 1);
    calls_hold_program(&c, &f->held, "kernels/scan/fast.cl", &f->group,
                       "-DITEMS=%zu -DUNROLL=%zu -DCHAINED=%d -DWIDE=1",
                       items, c.cl.is_gpu ? items : 1, f->chained);
    f->tile = f->group * items;
    size_t words = divide_up(capacity, f->tile) + 1;
    f->notes = calls_hold_buffer(&c, &f->held, 8 * words);
    return calls_settle(&c, &f->held);
}

// Enqueues an exclusive scan. `in` and `out` may be the same buffer.
static inline cl_int fast_scan(const FastScan *f, cl_mem in, cl_mem out,
                               cl_uint n)
{
    if (n == 0 || n > f->capacity || !f->held.program)
        return n == 0 ? CL_SUCCESS : CL_INVALID_VALUE;
    Calls c = calls_with(&f->held);
    calls_require_room(&c, in, n * sizeof(cl_uint));
    calls_require_room(&c, out, n * sizeof(cl_uint));
    cl_uint tiles = divide_up(n, f->tile);
    if (f->chained) {
        calls_fill(&c, f->notes, 2 * (tiles + 1), 0);
    } else {
        ENQUEUE(&c, "sum_tiles", {tiles}, {f->group},
                {VALUE(in), VALUE(f->notes), VALUE(n)});
        ENQUEUE(&c, "scan_totals", {1}, {f->group},
                {VALUE(f->notes), VALUE(tiles)});
    }
    const char *last = f->chained ? "scan_chained" : "scan_tiles";
    ENQUEUE(&c, last, {tiles}, {f->group},
            {VALUE(in), VALUE(out), VALUE(f->notes), VALUE(n)});
    return c.status;
}

#endif
