// Tangled from the chapter "sort"; edit it there.
#ifndef SORT_FAST_H
#define SORT_FAST_H

#include "../scan/fast.h"

typedef struct {
    cl_kernel count, move;
    cl_mem table, spare;
    FastScan scan;
    size_t group, tile;
} FastSort;

static inline FastSort fast_sort_open(const Lesson *cl, size_t capacity)
{
    FastSort f = {.group = lesson_size(cl, 4, 1, 256)};
    size_t items = lesson_size(cl, 31, 4095, (local_kib(cl) - 21) | 1);
    char options[32];
    snprintf(options, sizeof options, "-DITEMS=%zu", items);
    cl_program program = lesson_build_for_group(
        cl, "kernels/sort/fast.cl", options, &f.group);
    f.count = lesson_kernel(program, "count_tiles");
    f.move = lesson_kernel(program, "move_tiles");
    CL_CHECK(clReleaseProgram(program));
    f.tile = f.group * items;
    size_t cells = 256 * divide_up(capacity, f.tile);
    f.table = lesson_buffer(cl, cells * sizeof(cl_uint), NULL);
    f.spare = lesson_buffer(cl, capacity * sizeof(cl_uint), NULL);
    f.scan = fast_scan_open(cl, cells, false);
    return f;
}

// Enqueues a sort. `in` and `out` may be the same buffer.
static inline void fast_sort(const Lesson *cl, const FastSort *f,
                             cl_mem in, cl_mem out, cl_uint n)
{
    size_t tiles = divide_up(n, f->tile);
    cl_kernel both[] = {f->count, f->move};
    for (cl_uint shift = 0; shift < 32; shift += 8) {
        cl_mem to = shift % 16 ? out : f->spare;
        for (size_t k = 0; k < COUNT_OF(both); k++) {
            SET_ARG(both[k], 0, in);
            SET_ARG(both[k], 1, f->table);
            SET_ARG(both[k], 2, n);
            SET_ARG(both[k], 3, shift);
        }
        SET_ARG(f->move, 4, to);
        lesson_launch(cl, f->count, tiles, f->group, NULL);
        fast_scan(cl, &f->scan, f->table, f->table, 256 * tiles);
        lesson_launch(cl, f->move, tiles, f->group, NULL);
        in = to;
    }
}

static inline void fast_sort_close(FastSort *f)
{
    fast_scan_close(&f->scan);
    CL_CHECK(clReleaseMemObject(f->spare));
    CL_CHECK(clReleaseMemObject(f->table));
    CL_CHECK(clReleaseKernel(f->move));
    CL_CHECK(clReleaseKernel(f->count));
}

#endif
