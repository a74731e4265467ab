// Tangled from the chapter "scan"; edit it there.
#ifndef SCAN_FAST_H
#define SCAN_FAST_H

#include "harness.h"

typedef struct {
    cl_kernel sum_tiles, scan_totals, last;
    cl_mem notes;
    size_t group, tile;
    bool chained;
} FastScan;

static inline size_t local_kib(const Lesson *cl)
{
    size_t bytes =
        lesson_device_number(cl->device, CL_DEVICE_LOCAL_MEM_SIZE);
    return bytes < 48 * 1024 ? bytes / 1024 : 48;
}

static inline bool can_chain(const Lesson *cl)
{
    return lesson_ptx_version(cl->device) >= 80;
}

static inline FastScan fast_scan_open(const Lesson *cl, size_t capacity,
                                      bool chained)
{
    FastScan f = {.group = lesson_size(cl, 4, 1, 256),
                  .chained = chained};
    size_t items = lesson_size(cl, 3, 4095, (local_kib(cl) - 5) | 1);
    char options[80];
    snprintf(options, sizeof options,
             "-DITEMS=%zu -DUNROLL=%zu -DCHAINED=%d", items,
             cl->is_gpu ? items : 1, chained);
    cl_program program = lesson_build_for_group(
        cl, "kernels/scan/fast.cl", options, &f.group);
    f.sum_tiles = lesson_kernel(program, "sum_tiles");
    f.scan_totals = lesson_kernel(program, "scan_totals");
    f.last =
        lesson_kernel(program, chained ? "scan_chained" : "scan_tiles");
    CL_CHECK(clReleaseProgram(program));
    f.tile = f.group * items;
    size_t words = divide_up(capacity, f.tile) + 1;
    f.notes = lesson_buffer(cl, words * sizeof(cl_ulong), NULL);
    return f;
}

// Enqueues an exclusive scan. `in` and `out` may be the same buffer.
static inline void fast_scan(const Lesson *cl, const FastScan *f,
                             cl_mem in, cl_mem out, cl_uint n)
{
    cl_uint tiles = divide_up(n, f->tile);
    if (f->chained) {
        lesson_fill(cl, f->notes, 2 * (tiles + 1), 0);
    } else {
        SET_ARG(f->sum_tiles, 0, in);
        SET_ARG(f->sum_tiles, 1, f->notes);
        SET_ARG(f->sum_tiles, 2, n);
        lesson_launch(cl, f->sum_tiles, tiles, f->group, NULL);
        SET_ARG(f->scan_totals, 0, f->notes);
        SET_ARG(f->scan_totals, 1, tiles);
        lesson_launch(cl, f->scan_totals, 1, f->group, NULL);
    }
    SET_ARG(f->last, 0, in);
    SET_ARG(f->last, 1, out);
    SET_ARG(f->last, 2, f->notes);
    SET_ARG(f->last, 3, n);
    lesson_launch(cl, f->last, tiles, f->group, NULL);
}

static inline void fast_scan_close(FastScan *f)
{
    CL_CHECK(clReleaseMemObject(f->notes));
    CL_CHECK(clReleaseKernel(f->last));
    CL_CHECK(clReleaseKernel(f->scan_totals));
    CL_CHECK(clReleaseKernel(f->sum_tiles));
}

#endif
