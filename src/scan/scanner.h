// Tangled from the chapter "scan"; edit it there.
#ifndef SCAN_SCANNER_H
#define SCAN_SCANNER_H

#include "lesson.h"

typedef enum { SCAN_HILLIS, SCAN_BLELLOCH, SCAN_RUNS } ScanVersion;

typedef struct {
    const Lesson *cl;
    cl_kernel scan, add;
    size_t group;     // work-items in a work-group
    cl_uint per_item; // elements for each work-item
    int levels;
    cl_mem totals[32];
} Scanner;

static Scanner scanner_open(const Lesson *cl, cl_program program,
                            ScanVersion version, size_t capacity,
                            size_t wanted)
{
    const char *names[] = {"scan_v1_hillis", "scan_v2_blelloch",
                           "scan_v3_runs"};
    const cl_uint per_item[] = {1, 2, 8};
    Scanner s = {.cl = cl, .per_item = per_item[version]};
    s.scan = lesson_kernel(program, names[version]);
    s.add = lesson_kernel(program, "add_offsets");
    s.group = lesson_group_size(cl, s.scan, wanted);
    s.group = lesson_group_size(cl, s.add, s.group);
    size_t tile = s.group * s.per_item;
    if (tile < 2)
        lesson_skip("a tile needs at least two elements");
    size_t cells = version == SCAN_BLELLOCH ? tile : s.group;
    CL_CHECK(clSetKernelArg(s.scan, 4, cells * sizeof(cl_uint), NULL));
    SET_ARG(s.add, 3, s.per_item);
    do {
        capacity = (capacity + tile - 1) / tile;
        s.totals[s.levels++] =
            lesson_buffer(cl, capacity * sizeof(cl_uint), NULL);
    } while (capacity > 1);
    return s;
}

static void scanner_close(Scanner *s)
{
    while (s->levels > 0)
        CL_CHECK(clReleaseMemObject(s->totals[--s->levels]));
    CL_CHECK(clReleaseKernel(s->add));
    CL_CHECK(clReleaseKernel(s->scan));
}

static void enqueue(const Lesson *cl, cl_kernel kernel, size_t items,
                    size_t group)
{
    size_t global = round_up(items, group);
    CL_CHECK(clEnqueueNDRangeKernel(cl->queue, kernel, 1, NULL, &global,
                                    &group, 0, NULL, NULL));
}

// Enqueues an exclusive scan. `in` and `out` may be the same buffer.
static void scan(const Scanner *s, cl_mem in, cl_mem out, cl_uint n,
                 int level)
{
    size_t tile = s->group * s->per_item;
    cl_uint tiles = (n + tile - 1) / tile;
    cl_mem totals = s->totals[level];
    SET_ARG(s->scan, 0, in);
    SET_ARG(s->scan, 1, out);
    SET_ARG(s->scan, 2, totals);
    SET_ARG(s->scan, 3, n);
    enqueue(s->cl, s->scan, tiles * s->group, s->group);
    if (tiles == 1)
        return;
    scan(s, totals, totals, tiles, level + 1);
    SET_ARG(s->add, 0, out);
    SET_ARG(s->add, 1, totals);
    SET_ARG(s->add, 2, n);
    enqueue(s->cl, s->add, n, s->group);
}

#endif
