// Tangled from the chapter "scan"; edit it there.
#ifndef SCAN_SCANNER_H
#define SCAN_SCANNER_H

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

#endif
