// Tangled from the chapter "local-memory"; edit it there.
#ifndef LOCAL_MEMORY_PRODUCT_H
#define LOCAL_MEMORY_PRODUCT_H

// product-header, from the chapter "matmul"
#include "harness.h"

// types, from the chapter "matmul"
typedef struct {
    cl_uint M, N, K;
    cl_mem a, b, c;
    float *want;
} Product;

typedef struct {
    const char *name;
    cl_kernel kernel;
    size_t columns;  // of C, for each work-item
    size_t local[2]; // zeros leave the choice to the driver
} Version;

// reference, from the chapter "matmul"
static inline void multiply(const float *a, const float *b, float *c,
                            size_t M, size_t N, size_t K)
{
    for (size_t row = 0; row < M; row++)
        for (size_t k = 0; k < K; k++)
            for (size_t col = 0; col < N; col++)
                c[row * N + col] += a[row * K + k] * b[k * N + col];
}

static inline Product product_new(Harness *h, size_t M, size_t N,
                                  size_t K)
{
    float *a = harness_floats(h, M * K, -1, 1);
    float *b = harness_floats(h, K * N, -1, 1);
    float *want = ZEROS(h, float, M * N);
    multiply(a, b, want, M, N, K);
    return (Product){M, N, K, UPLOAD(h, a, M * K), UPLOAD(h, b, K * N),
                     BUFFER(h, float, M * N), want};
}

// shape-a-group, from the chapter "matmul"
static inline Version version_new(Harness *h, const char *name,
                                  size_t columns, size_t width)
{
    cl_kernel kernel = harness_kernel(h, name);
    size_t items = lesson_group_size(&h->cl, kernel, 64);
    if (width > items)
        width = items;
    return (Version){
        name, kernel, columns, {width, width ? items / width : 0}};
}

// launch, from the chapter "matmul"
static inline double product_run(const Lesson *cl, const Product *p,
                                 const Version *v)
{
    SET_ARG(v->kernel, 0, p->a);
    SET_ARG(v->kernel, 1, p->b);
    SET_ARG(v->kernel, 2, p->c);
    SET_ARG(v->kernel, 3, p->M);
    SET_ARG(v->kernel, 4, p->N);
    SET_ARG(v->kernel, 5, p->K);
    size_t global[2] = {(p->N + v->columns - 1) / v->columns, p->M};
    return lesson_run(cl, v->kernel, 2, global,
                      v->local[0] ? v->local : NULL);
}

// check, from the chapter "matmul"
static inline void product_check(const Lesson *cl, const Product *p,
                                 const Version *v)
{
    size_t count = (size_t)p->M * p->N;
    float *got = host_alloc(count, sizeof(float));
    for (size_t i = 0; i < count; i++)
        got[i] = NAN;
    lesson_write(cl, p->c, count * sizeof(float), got);
    product_run(cl, p, v);
    lesson_read(cl, p->c, count * sizeof(float), got);
    check_floats(
        report_name("%s, M=%u N=%u K=%u", v->name, p->M, p->N, p->K),
        got, p->want, count, 1e-3);
    free(got);
}

// check-awkward-shapes, from the chapter "matmul"
static inline void check_shapes(Harness *h, const Version *v)
{
    const size_t shapes[][3] = {
        {1, 1, 1}, {7, 13, 5}, {17, 15, 33}, {3, 65, 31}, {33, 2, 1}};
    for (size_t s = 0; s < COUNT_OF(shapes); s++) {
        Product p =
            product_new(h, shapes[s][0], shapes[s][1], shapes[s][2]);
        product_check(&h->cl, &p, v);
    }
}

// time, from the chapter "matmul"
static inline void product_time(const Lesson *cl, const Product *p,
                                const Version *v, const char *name,
                                const char *size)
{
    product_check(cl, p, v);
    Timing timing = {0};
    while (timing_wants_more(&timing))
        timing_add(&timing, product_run(cl, p, v));
    report_timing(name, &timing, 2.0 * p->M * p->N * p->K, "GFLOP/s",
                  "%s", size);
}

#endif
