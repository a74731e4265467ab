// Tangled from the chapter "sort"; edit it there.
#ifndef SORT_SORTER_H
#define SORT_SORTER_H

// scanner, from the chapter "scan"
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

// open-and-close, from the chapter "scan"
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

enum { BITS = 4, RUN = 32 };

typedef struct {
    const Lesson *cl;
    cl_program program;
    cl_kernel global_step, local_steps, count, scatter;
    size_t group;
    cl_mem keys, spare, table;
    Scanner scanner;
} Sorter;

static int by_value(const void *a, const void *b)
{
    cl_uint x = *(const cl_uint *)a, y = *(const cl_uint *)b;
    return (x > y) - (x < y);
}

static void enqueue_step(const Sorter *s, cl_uint n, cl_uint run,
                         cl_uint stride)
{
    SET_ARG(s->global_step, 0, s->keys);
    SET_ARG(s->global_step, 1, n);
    SET_ARG(s->global_step, 2, run);
    SET_ARG(s->global_step, 3, stride);
    // Enough pairs for every lower index below n.
    size_t pairs = round_up(n, 2 * (size_t)stride) / 2;
    enqueue(s->cl, s->global_step, pairs, s->group);
}

static void sort_global(const Sorter *s, cl_uint n)
{
    for (cl_uint run = 2; run / 2 < n; run *= 2)
        for (cl_uint stride = run / 2; stride > 0; stride /= 2)
            enqueue_step(s, n, run, stride);
}

static void enqueue_tiles(const Sorter *s, cl_uint n, cl_uint first_run,
                          cl_uint last_run)
{
    SET_ARG(s->local_steps, 0, s->keys);
    SET_ARG(s->local_steps, 1, n);
    SET_ARG(s->local_steps, 2, first_run);
    SET_ARG(s->local_steps, 3, last_run);
    enqueue(s->cl, s->local_steps, (n + 1) / 2, s->group);
}

static void sort_local(const Sorter *s, cl_uint n)
{
    cl_uint tile = 2 * s->group;
    enqueue_tiles(s, n, 2, tile);
    for (cl_uint run = 2 * tile; run / 2 < n; run *= 2) {
        for (cl_uint stride = run / 2; stride >= tile; stride /= 2)
            enqueue_step(s, n, run, stride);
        enqueue_tiles(s, n, run, run);
    }
}

static void sort_radix(const Sorter *s, cl_uint n)
{
    cl_uint items = (n + RUN - 1) / RUN;
    cl_mem buffers[] = {s->keys, s->spare};
    cl_kernel both[] = {s->count, s->scatter};
    for (cl_uint pass = 0; pass < 32 / BITS; pass++) {
        cl_uint shift = pass * BITS;
        for (size_t k = 0; k < COUNT_OF(both); k++) {
            SET_ARG(both[k], 0, buffers[pass % 2]);
            SET_ARG(both[k], 1, s->table);
            SET_ARG(both[k], 2, n);
            SET_ARG(both[k], 3, shift);
        }
        SET_ARG(s->scatter, 4, buffers[1 - pass % 2]);
        enqueue(s->cl, s->count, items, s->group);
        scan(&s->scanner, s->table, s->table, items << BITS, 0);
        enqueue(s->cl, s->scatter, items, s->group);
    }
}

static const struct {
    const char *name;
    void (*sort)(const Sorter *s, cl_uint n);
} METHODS[] = {{"global", sort_global},
               {"local", sort_local},
               {"radix", sort_radix}};

static Sorter sorter_open(const Lesson *cl, size_t capacity,
                          size_t wanted)
{
    char options[64];
    snprintf(options, sizeof options, "-DBITS=%d -DRUN=%d", BITS, RUN);
    Sorter s = {.cl = cl, .group = wanted};
    s.program = lesson_build(cl, "kernels/sort/sort.cl", options);
    s.global_step = lesson_kernel(s.program, "bitonic_v1_global");
    s.local_steps = lesson_kernel(s.program, "bitonic_v2_local");
    s.count = lesson_kernel(s.program, "radix_count");
    s.scatter = lesson_kernel(s.program, "radix_scatter");
    s.group = lesson_group_size(cl, s.global_step, s.group);
    s.group = lesson_group_size(cl, s.local_steps, s.group);
    s.group = lesson_group_size(cl, s.count, s.group);
    s.group = lesson_group_size(cl, s.scatter, s.group);
    size_t tile_bytes = 2 * s.group * sizeof(cl_uint);
    CL_CHECK(clSetKernelArg(s.local_steps, 4, tile_bytes, NULL));
    size_t cells = (capacity + RUN - 1) / RUN << BITS;
    s.keys = lesson_buffer(cl, capacity * sizeof(cl_uint), NULL);
    s.spare = lesson_buffer(cl, capacity * sizeof(cl_uint), NULL);
    s.table = lesson_buffer(cl, cells * sizeof(cl_uint), NULL);
    s.scanner = scanner_open(cl, s.program, SCAN_RUNS, cells, wanted);
    return s;
}

static void sort_and_check(const Sorter *s, size_t method,
                           const cl_uint *data, const cl_uint *want,
                           cl_uint *got, cl_uint n)
{
    lesson_write(s->cl, s->keys, n * sizeof *data, data);
    METHODS[method].sort(s, n);
    lesson_read(s->cl, s->keys, n * sizeof *got, got);
    check_uints(METHODS[method].name, got, want, n);
}

static void sorter_close(Sorter *s)
{
    scanner_close(&s->scanner);
    CL_CHECK(clReleaseMemObject(s->table));
    CL_CHECK(clReleaseMemObject(s->spare));
    CL_CHECK(clReleaseMemObject(s->keys));
    CL_CHECK(clReleaseKernel(s->scatter));
    CL_CHECK(clReleaseKernel(s->count));
    CL_CHECK(clReleaseKernel(s->local_steps));
    CL_CHECK(clReleaseKernel(s->global_step));
    CL_CHECK(clReleaseProgram(s->program));
}

#endif
