// Tangled from the chapter "reduction"; edit it there.
#ifndef REDUCTION_PASSES_H
#define REDUCTION_PASSES_H

#include "harness.h"

typedef struct {
    cl_kernel kernel;
    size_t local, per_item;
    double kernel_ms;
} Reducer;

static cl_uint pass(const Lesson *cl, Reducer *r, cl_mem in, cl_mem out,
                    cl_uint n)
{
    size_t groups = divide_up(n, r->local * r->per_item);
    SET_ARG(r->kernel, 0, in);
    SET_ARG(r->kernel, 1, out);
    SET_ARG(r->kernel, 2, n);
    CL_CHECK(
        clSetKernelArg(r->kernel, 3, r->local * sizeof(float), NULL));
    lesson_launch(cl, r->kernel, groups, r->local, &r->kernel_ms);
    return groups;
}

static void reduce(const Lesson *cl, Reducer *r, cl_mem in, cl_mem out,
                   cl_uint n, const cl_mem spare[2])
{
    if (r->local == 1)
        lesson_skip("groups of one would never finish");
    for (int turn = 0; n > r->local * r->per_item; turn = 1 - turn) {
        n = pass(cl, r, in, spare[turn], n);
        in = spare[turn];
    }
    pass(cl, r, in, out, n);
}

static cl_mem poisoned(Harness *h, size_t count)
{
    cl_mem buffer = BUFFER(h, float, count);
    lesson_fill(&h->cl, buffer, count, 0x7F000000); // 2^127
    return buffer;
}

#endif
