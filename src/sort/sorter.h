// Tangled from the chapter "sort"; edit it there.
#ifndef SORT_SORTER_H
#define SORT_SORTER_H

// scanner, from the chapter "scan"
#include "harness.h"

typedef struct {
    const char *name, *kernel;
    cl_uint per_item; // elements for each work-item
    cl_uint cells;    // cells of local memory for each work-item
} ScanVersion;

enum { SCAN_HILLIS, SCAN_BLELLOCH, SCAN_RUNS };
static const ScanVersion SCANS[] = {
    {"hillis", "scan_v1_hillis", 1, 1},
    {"blelloch", "scan_v2_blelloch", 2, 2},
    {"runs", "scan_v3_runs", 8, 1}};

typedef struct {
    Harness *h;
    const ScanVersion *version;
    size_t group, tile;
    cl_mem totals[32];
} Scanner;

// For up to n elements, in groups of up to `group` work-items.
static Scanner new_scanner(Harness *h, int version, size_t n,
                           size_t group)
{
    Scanner s = {h, .version = &SCANS[version]};
    cl_kernel kernel = harness_kernel(h, s.version->kernel);
    s.group = lesson_group_size(&h->cl, kernel, group);
    s.tile = s.group * s.version->per_item;
    if (s.tile < 2)
        lesson_skip("a tile needs at least two elements");
    for (int level = 0; level == 0 || n > 1; level++) {
        n = divide_up(n, s.tile);
        s.totals[level] = BUFFER(h, cl_uint, n);
    }
    return s;
}

// Enqueues an exclusive scan. `in` and `out` may be the same buffer.
static void scan(const Scanner *s, cl_mem in, cl_mem out, cl_uint n,
                 int level)
{
    const ScanVersion *v = s->version;
    cl_uint tiles = divide_up(n, s->tile);
    cl_mem totals = s->totals[level];
    START(s->h, v->kernel, {tiles * s->group}, {s->group},
          {VALUE(in), VALUE(out), VALUE(totals), VALUE(n),
           LOCAL(cl_uint, v->cells * s->group)});
    if (tiles == 1)
        return;
    scan(s, totals, totals, tiles, level + 1);
    START(s->h, "add_offsets", {n}, {s->group},
          {VALUE(out), VALUE(totals), VALUE(n), VALUE(v->per_item)});
}

static int by_value(const void *a, const void *b)
{
    cl_uint x = *(const cl_uint *)a, y = *(const cl_uint *)b;
    return (x > y) - (x < y);
}

typedef struct {
    Harness *h;
    size_t group;
    cl_mem spare, table; // these and the scanner are for radix sort
    Scanner scanner;
} Sorter;

static void start_step(const Sorter *s, cl_mem keys, cl_uint n,
                       cl_uint run, cl_uint stride)
{
    // Enough pairs for every lower index below n.
    size_t pairs = round_up(n, 2 * (size_t)stride) / 2;
    START(s->h, "bitonic_v1_global", {pairs}, {s->group},
          {VALUE(keys), VALUE(n), VALUE(run), VALUE(stride)});
}

static void sort_global(const Sorter *s, cl_mem keys, cl_uint n)
{
    for (cl_uint run = 2; run / 2 < n; run *= 2)
        for (cl_uint stride = run / 2; stride > 0; stride /= 2)
            start_step(s, keys, n, run, stride);
}

static void start_tiles(const Sorter *s, cl_mem keys, cl_uint n,
                        cl_uint first_run, cl_uint last_run)
{
    START(s->h, "bitonic_v2_local", {(n + 1) / 2}, {s->group},
          {VALUE(keys), VALUE(n), VALUE(first_run), VALUE(last_run),
           LOCAL(cl_uint, 2 * s->group)});
}

static void sort_local(const Sorter *s, cl_mem keys, cl_uint n)
{
    cl_uint tile = 2 * s->group;
    start_tiles(s, keys, n, 2, tile);
    for (cl_uint run = 2 * tile; run / 2 < n; run *= 2) {
        for (cl_uint stride = run / 2; stride >= tile; stride /= 2)
            start_step(s, keys, n, run, stride);
        start_tiles(s, keys, n, run, run);
    }
}

enum { DIGIT_BITS = 4, RUN_KEYS = 32 };

static void sort_radix(const Sorter *s, cl_mem keys, cl_uint n)
{
    cl_uint items = divide_up(n, RUN_KEYS);
    cl_mem buffers[] = {keys, s->spare}, table = s->table;
    for (cl_uint pass = 0; pass < 32 / DIGIT_BITS; pass++) {
        cl_mem in = buffers[pass % 2], out = buffers[1 - pass % 2];
        cl_uint shift = pass * DIGIT_BITS;
        START(s->h, "radix_count", {items}, {s->group},
              {VALUE(in), VALUE(table), VALUE(n), VALUE(shift)});
        scan(&s->scanner, table, table, items << DIGIT_BITS, 0);
        START(s->h, "radix_scatter", {items}, {s->group},
              {VALUE(in), VALUE(table), VALUE(n), VALUE(shift),
               VALUE(out)});
    }
}

static void (*const SORTS[])(const Sorter *, cl_mem, cl_uint) = {
    sort_global, sort_local, sort_radix};

static Sorter new_sorter(Harness *h, size_t n, size_t group)
{
    harness_build(h, "-DBITS=%d -DRUN=%d", DIGIT_BITS, RUN_KEYS);
    size_t cells = divide_up(n, RUN_KEYS) << DIGIT_BITS;
    Scanner scanner = new_scanner(h, SCAN_RUNS, cells, group);
    return (Sorter){h, scanner.group, BUFFER(h, cl_uint, n),
                    BUFFER(h, cl_uint, cells), scanner};
}

#endif
