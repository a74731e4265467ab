// Tangled from the chapter "local-memory"; edit it there.
#include "product.h"

// check-with-bt, from the chapter "matmul"
static void check(const Lesson *cl, const Version *v, size_t M,
                  size_t N, size_t K)
{
    Product p = product_new(cl, M, N, K);
    float *b = host_alloc(K * N, sizeof(float));
    float *bt = host_alloc(N * K, sizeof(float));
    lesson_read(cl, p.b, K * N * sizeof(float), b);
    for (size_t k = 0; k < K; k++)
        for (size_t col = 0; col < N; col++)
            bt[col * K + k] = b[k * N + col];
    lesson_write(cl, p.b, N * K * sizeof(float), bt);
    product_check(cl, &p, v);
    free(bt);
    free(b);
    product_free(&p);
}

int main(int argc, char **argv)
{
    if (argc != 2)
        lesson_fail("usage: tiled-rows.check ANSWER.cl");
    Lesson cl = lesson_open();
    cl_program program = lesson_build(&cl, argv[1], "-DTILE=4");
    cl_kernel kernel = lesson_kernel(program, "tiled_rows");
    if (lesson_group_size(&cl, kernel, 16) < 16)
        lesson_skip("this exercise needs groups of 16 work-items");
    Version v = {"tiled_rows", kernel, 1, {4, 4}};
    check(&cl, &v, 1, 1, 1);
    check(&cl, &v, 7, 9, 5);
    check(&cl, &v, 17, 15, 13);
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    lesson_close(&cl);
    return 0;
}
