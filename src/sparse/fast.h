// Tangled from the chapter "sparse"; edit it there.
#ifndef SPARSE_FAST_H
#define SPARSE_FAST_H

#include "calls.h"

typedef struct {
    cl_mem start, column, value;
    cl_uint rows, count;
} Csr;

typedef struct {
    Held held;
    const char *multiply; // the kernel's name
    size_t group, tile;
} FastSparse;

static inline void fast_sparse_close(FastSparse *f)
{
    held_release(&f->held);
}

static inline cl_int fast_sparse_open(FastSparse *f,
                                      cl_command_queue queue)
{
    Calls c = calls_on(queue);
    *f = (FastSparse){.group = lesson_size(&c.cl, 32, 1, 256)};
    size_t items = lesson_size(&c.cl, 2, 4096, 6);
    calls_hold_program(&c, &f->held, "kernels/sparse/sparse.cl",
                       &f->group, "-DITEMS=%zu -DUNROLL=%zu", items,
                       c.cl.is_gpu ? items : 1);
    f->multiply = c.cl.is_gpu ? "sparse_v4_chunks" : "sparse_v3_tiles";
    f->tile = f->group * items;
    return calls_settle(&c, &f->held);
}

// Enqueues y = A x, and does not wait.
static inline cl_int fast_sparse(FastSparse *f, const Csr *a, cl_mem x,
                                 cl_mem y)
{
    if (!f->held.program)
        return CL_INVALID_KERNEL;
    Calls c = calls_with(&f->held);
    calls_require(&c, a->count > 0 && a->count <= INT32_MAX,
                  CL_INVALID_VALUE);
    cl_uint tiles = divide_up(a->count, f->tile);
    cl_mem *first = &f->held.buffers[0], *carry = &f->held.buffers[1];
    calls_reserve(&c, first, (tiles + 1) * sizeof(cl_uint));
    calls_reserve(&c, carry, tiles * sizeof(float));
    size_t groups = tiles / f->group + 1;
    ENQUEUE(&c, "find_rows", {groups}, {f->group},
            {VALUE(a->start), VALUE(a->rows), VALUE(*first),
             VALUE(tiles)});
    ENQUEUE(&c, f->multiply, {tiles}, {f->group},
            {VALUE(a->start), VALUE(a->column), VALUE(a->value),
             VALUE(a->rows), VALUE(x), VALUE(y), VALUE(*first),
             VALUE(*carry)});
    ENQUEUE(&c, "add_carries", {groups}, {f->group},
            {VALUE(y), VALUE(*first), VALUE(*carry), VALUE(tiles)});
    return c.status;
}

#endif
