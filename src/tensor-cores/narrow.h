// Tangled from the chapter "tensor-cores"; edit it there.
#ifndef TENSOR_CORES_NARROW_H
#define TENSOR_CORES_NARROW_H

#include "harness.h"

typedef enum { PORTABLE, DIRECT, STAGED, HOPPER, STREAMED } Method;

// One method, built for one type. A group of x by y computes a tile.
typedef struct {
    const char *name, *path;
    size_t tile, x, y;
    size_t units; // STREAMED has maps for each
    cl_mem maps;
} Narrow;

// a has m rows and bt has n. No buffer may reach 8 GiB.
typedef struct {
    bool int8;
    cl_uint m, n, k, chunks;
    uint8_t *a, *bt;
    Arg c; // what must come out
    double tolerance;
} Sample;

static bool narrow_supports(const Lesson *cl, Method method)
{
    int version = lesson_ptx_version(cl->device);
    if (method >= HOPPER)
        return version == 90;
    return method == PORTABLE || version >= 80;
}

static const char *const probes[] = {
    [HOPPER] = "kernel void k() { asm volatile(\".target sm_90a\");"
               "asm volatile(\"wgmma.fence.sync.aligned;\"); }",
    [STREAMED] = "kernel void k(global int *p) { local int big[57400];"
                 "asm volatile(\".target sm_90a\");"
                 "big[p[0]] = 1; p[1] = big[p[2]];"
                 "asm volatile(\"fence.proxy.tensormap::generic"
                 ".release.gpu;\"); }"};

static const Narrow methods[] = {
    {"portable", "kernels/tensor-cores/portable.cl", .x = 16, .y = 16},
    {"direct", "kernels/tensor-cores/cores.cl", .x = 128, .y = 1},
    {"staged", "kernels/tensor-cores/cores.cl", .x = 128, .y = 1},
    {"hopper", "kernels/tensor-cores/hopper.cl", .x = 256, .y = 1},
    {"streamed", "kernels/tensor-cores/streamed.cl", .x = 384, .y = 1}};

static bool build(Harness *h, Narrow *n, bool int8, size_t tile)
{
    harness_use(h, n->path, NULL);
    harness_build(h, "-DINT8=%d -DTILE_M=%zu -DTILE_N=%zu -DDEPTH=16 "
                  "-DITEM_M=%zu -DITEM_N=%zu%s", int8, tile, tile,
                  tile / n->y, tile / n->x,
                  n->maps ? " -cl-nv-maxrregcount=168" : "");
    n->tile = tile;
    cl_kernel kernel = harness_kernel(h, n->name);
    return n->y == 1 || // only the portable kernel has a smaller shape
           lesson_group_size(&h->cl, kernel, 256) >= n->x * n->y;
}

static bool narrow_open(Harness *h, Narrow *n, Method method, bool int8)
{
    const Lesson *cl = &h->cl;
    *n = methods[method];
    if (!narrow_supports(cl, method) ||
        (probes[method] && !lesson_can_build(cl, probes[method], NULL)))
        return false;
    if (method == STREAMED) {
        n->units = lesson_device_number(cl->device,
                                        CL_DEVICE_MAX_COMPUTE_UNITS);
        n->maps = BUFFER(h, cl_uint, 96 * n->units);
    }
    if (cl->is_gpu && !cl->is_simulator && build(h, n, int8, 128))
        return true;
    n->x = 4;
    n->y = 8;
    return build(h, n, int8, 32);
}

static Launch narrow_launch(const Narrow *n, const Sample *s)
{
    size_t pitch = 16 * s->chunks, down = divide_up(s->m, n->tile);
    Launch l = {n->name, {divide_up(s->n, n->tile) * n->x, down * n->y},
                {n->x, n->y},
                {IN(s->a, s->m * pitch), IN(s->bt, s->n * pitch), s->c,
                 VALUE(s->m), VALUE(s->n), VALUE(s->chunks)},
                .tolerance = s->tolerance};
    if (n->maps) {
        size_t tiles = down * divide_up(s->n, 256);
        size_t turns = divide_up(tiles, n->units);
        l.range[0] = divide_up(tiles, turns) * n->x;
        l.range[1] = 1;
        l.args[6] = (Arg)VALUE(n->maps);
    }
    return l;
}

static uint8_t *random_rows(Harness *h, const Sample *s, size_t rows)
{
    uint8_t *matrix = harness_zeros(h, rows * s->chunks, 16);
    for (size_t i = 0; i < rows; i++) {
        void *row = matrix + 16 * i * s->chunks;
        for (size_t p = 0; p < s->k; p++) {
            int level = host_random() % 2048;
            if (s->int8)
                ((int8_t *)row)[p] = level / 8 - 128;
            else
                ((cl_half *)row)[p] =
                    harness_to_half((level - 1024) * 0x1p-14f);
        }
    }
    return matrix;
}

static double widen(const Sample *s, const void *row, size_t p)
{
    if (s->int8)
        return ((const int8_t *)row)[p];
    return harness_from_half(((const cl_half *)row)[p]);
}

static double reference(const Sample *s, size_t i, size_t j)
{
    const uint8_t *a = s->a + 16 * i * s->chunks;
    const uint8_t *bt = s->bt + 16 * j * s->chunks;
    double sum = 0;
    for (size_t p = 0; p < s->k; p++)
        sum += widen(s, a, p) * widen(s, bt, p);
    return sum;
}

static Sample sample_new(Harness *h, bool int8, cl_uint m, cl_uint n,
                         cl_uint k)
{
    Sample s = {int8, m, n, k, .tolerance = int8 ? 0 : 2e-6 * k / 256};
    s.chunks = round_up(int8 ? k : 2 * k, 64) / 16;
    s.a = random_rows(h, &s, m);
    s.bt = random_rows(h, &s, n);
    size_t count = m * n, step = harness_step(count, k);
    int32_t *ints = ZEROS(h, int32_t, count);
    float *floats = ZEROS(h, float, count);
    for (size_t i = (count - 1) % step; i < count; i += step) {
        double sum = reference(&s, i / n, i % n);
        ints[i] = sum;
        floats[i] = sum;
    }
    s.c = int8 ? (Arg)OUT_SAMPLED(ints, count, step)
               : (Arg)OUT_SAMPLED(floats, count, step);
    return s;
}


#endif
