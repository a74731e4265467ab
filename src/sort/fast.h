// Tangled from the chapter "sort"; edit it there.
#ifndef SORT_FAST_H
#define SORT_FAST_H

#include "../scan/fast.h"

typedef struct {
    Held held;
    cl_mem table, spare;
    FastScan scan;
    size_t capacity, group, tile;
} FastSort;

static inline void fast_sort_close(FastSort *f)
{
    fast_scan_close(&f->scan);
    held_release(&f->held);
}

// For up to `capacity` keys. The queue stays the caller's.
static inline cl_int fast_sort_open(FastSort *f, cl_command_queue queue,
                                    size_t capacity, bool may_vote)
{
    Calls c = calls_on(queue);
    calls_require(&c, capacity <= INT32_MAX, CL_INVALID_VALUE);
    *f = (FastSort){.capacity = capacity,
                    .group = lesson_size(&c.cl, 4, 1, 256)};
    size_t items =
        lesson_size(&c.cl, 31, 4095, (calls_local_kib(&c) - 21) | 1);

    // choose-the-kernels
    if (may_vote && !c.status && lesson_ptx_version(c.cl.device) == 90)
        calls_hold_program(&(Calls){c.cl, .is_quiet = true}, &f->held,
                           "kernels/sort/votes.cl", NULL,
                           "-cl-nv-maxrregcount=64");
    if (f->held.program) {
        f->group = 512;
        items = 24;
    } else {
        calls_hold_program(&c, &f->held, "kernels/sort/fast.cl", &f->group,
                           "-DITEMS=%zu -DSHORTCUT=%d", items, f->group > 1);
    }

    f->tile = f->group * items;
    size_t cells = 256 * divide_up(capacity, f->tile);
    f->table = calls_hold_buffer(&c, &f->held, 4 * cells);
    f->spare = calls_hold_buffer(&c, &f->held, 4 * capacity);
    if (!c.status)
        c.status = fast_scan_open(&f->scan, queue, cells, false);
    return calls_settle(&c, &f->held);
}

// Enqueues a sort. `in` and `out` may be the same buffer.
static inline cl_int fast_sort(const FastSort *f, cl_mem in, cl_mem out,
                               cl_uint n)
{
    if (n == 0 || n > f->capacity || !f->held.program)
        return n == 0 ? CL_SUCCESS : CL_INVALID_VALUE;
    Calls c = calls_with(&f->held);
    calls_require_room(&c, in, n * sizeof(cl_uint));
    calls_require_room(&c, out, n * sizeof(cl_uint));
    size_t tiles = divide_up(n, f->tile);
    for (cl_uint shift = 0; shift < 32; shift += 8) {
        cl_mem to = shift % 16 ? out : f->spare;
        ENQUEUE(&c, "count_tiles", {tiles}, {f->group},
                {VALUE(in), VALUE(f->table), VALUE(n), VALUE(shift)});
        if (!c.status)
            c.status =
                fast_scan(&f->scan, f->table, f->table, 256 * tiles);
        ENQUEUE(&c, "move_tiles", {tiles}, {f->group},
                {VALUE(in), VALUE(f->table), VALUE(n), VALUE(shift),
                 VALUE(to)});
        in = to;
    }
    return c.status;
}

#endif
