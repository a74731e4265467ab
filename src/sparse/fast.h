// Tangled from the chapter "sparse"; edit it there.
#ifndef SPARSE_FAST_H
#define SPARSE_FAST_H

#include "calls.h"

typedef struct {
    cl_mem start, column, value;
    cl_uint rows, count;
} Csr;

typedef struct {
    Lesson cl;
    cl_program program;
    cl_kernel find, multiply, add;
    cl_mem first, carry;
    size_t group, tile;
} FastSparse;

static inline void fast_sparse_close(FastSparse *f)
{
    RELEASE(f->carry);
    RELEASE(f->first);
    RELEASE(f->add);
    RELEASE(f->multiply);
    RELEASE(f->find);
    RELEASE(f->program);
}

static inline cl_int fast_sparse_open(FastSparse *f,
                                      cl_command_queue queue)
{
    Calls c = calls_on(queue);
    *f = (FastSparse){c.cl, .group = lesson_size(&c.cl, 32, 1, 256)};
    size_t items = lesson_size(&c.cl, 2, 4096, 4);
    char options[48];
    snprintf(options, sizeof options, "-DITEMS=%zu -DUNROLL=%zu", items,
             c.cl.is_gpu ? items : 1);
    f->program = calls_build_for_group(&c, "kernels/sparse/sparse.cl",
                                       options, &f->group);
    f->find = calls_kernel(&c, f->program, "find_rows");
    f->multiply = calls_kernel(&c, f->program, "sparse_v3_tiles");
    f->add = calls_kernel(&c, f->program, "add_carries");
    f->tile = f->group * items;
    if (c.status)
        fast_sparse_close(f);
    return c.status;
}

// Enqueues y = A x, and does not wait.
static inline cl_int fast_sparse(FastSparse *f, const Csr *a, cl_mem x,
                                 cl_mem y)
{
    Calls c = {.cl = f->cl};
    calls_require(&c, a->count > 0 && a->count <= INT32_MAX,
                  CL_INVALID_VALUE);
    cl_uint tiles = divide_up(a->count, f->tile);
    calls_reserve(&c, &f->first, (tiles + 1) * sizeof(cl_uint));
    calls_reserve(&c, &f->carry, tiles * sizeof(float));
    size_t groups = tiles / f->group + 1;
    ENQUEUE(&c, f->find, {groups}, {f->group},
            {VALUE(a->start), VALUE(a->rows), VALUE(f->first),
             VALUE(tiles)});
    ENQUEUE(&c, f->multiply, {tiles}, {f->group},
            {VALUE(a->start), VALUE(a->column), VALUE(a->value),
             VALUE(a->rows), VALUE(x), VALUE(y), VALUE(f->first),
             VALUE(f->carry)});
    ENQUEUE(&c, f->add, {groups}, {f->group},
            {VALUE(y), VALUE(f->first), VALUE(f->carry), VALUE(tiles)});
    return c.status;
}

#endif
