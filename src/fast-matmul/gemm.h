// Tangled from the chapter "fast-matmul"; edit it there.
#ifndef FAST_MATMUL_GEMM_H
#define FAST_MATMUL_GEMM_H

#include "calls.h"

typedef enum {
    NAIVE, TILES, REGISTERS, LARGER, PACKED, VECTORS, PAIRED, BUFFERED,
    QUEUED, AHEAD, ZIGZAG, WIDER, UNPACKED, CPU_REGISTERS, CPU_PANELS,
    CPU_UNROLLED
} Version;

typedef struct {
    cl_uint tile_m, tile_n, depth, item_m, item_n;
} Shape;

// C = A B. No matrix may have 2^31 elements, padding included.
typedef struct {
    cl_uint m, n, k;
    cl_mem a, b, c;
} Product;

typedef struct {
    Version version;
    Shape shape;
    size_t x, y; // the sides of a work-group
    Held held;
    const char *problem;
} Gemm;

typedef struct {
    const char *name, *kernel, *path;
} GemmSource;
extern const GemmSource gemm_sources[]; // for each Version
cl_uint gemm_lanes(const Lesson *cl);
Version gemm_best(const Lesson *cl, size_t m, size_t n);

// After a failure, `problem` says why this shape cannot be used.
cl_int gemm_build(Gemm *gemm, const Lesson *cl, Version version,
                  Shape shape, bool is_quiet);
Gemm gemm_open(const Lesson *cl, Version version);

// The best portable version, on your own queue. None of these exits.
cl_int fast_gemm_open(Gemm *gemm, cl_command_queue queue);
void gemm_close(Gemm *gemm);

// Enqueues the product, with any packing, and does not wait.
cl_int gemm_enqueue(Gemm *gemm, const Product *product);

#endif
