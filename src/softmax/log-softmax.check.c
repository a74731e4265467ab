// Tangled from the chapter "softmax"; edit it there.
#include "lesson.h"

#define KERNEL "log_softmax"

typedef struct {
    cl_uint lines, length, inner;
} Layout;

static Layout along(const cl_uint *shape, int dimensions, int axis)
{
    Layout layout = {1, shape[axis], 1};
    for (int d = 0; d < dimensions; d++) {
        if (d != axis)
            layout.lines *= shape[d];
        if (d > axis)
            layout.inner *= shape[d];
    }
    return layout;
}

static double launch(const Lesson *cl, cl_kernel kernel, bool by_group,
                     cl_mem x, cl_mem y, Layout layout)
{
    SET_ARG(kernel, 0, x);
    SET_ARG(kernel, 1, y);
    SET_ARG(kernel, 2, layout.lines);
    SET_ARG(kernel, 3, layout.length);
    SET_ARG(kernel, 4, layout.inner);
    size_t local = lesson_group_size(cl, kernel, 64);
    size_t global = by_group ? layout.lines * local : layout.lines;
    return lesson_run(cl, kernel, 1, &global, &local);
}

static void check(const Lesson *cl, cl_kernel kernel, cl_uint length)
{
    size_t n = 6 * length, bytes = n * sizeof(float);
    float *x = host_random_floats(n, -300, 300);
    float *got = host_random_floats(n, 1, 2);
    float *want = host_alloc(n, sizeof(float));
    double sums[2][3] = {{0}};
    for (size_t i = 0; i < n; i++)
        sums[i / (n / 2)][i % 3] += exp(x[i]);
    for (size_t i = 0; i < n; i++)
        want[i] = x[i] - log(sums[i / (n / 2)][i % 3]);
    cl_mem in = lesson_buffer(cl, bytes, x);
    cl_mem out = lesson_buffer(cl, bytes, got);
    launch(cl, kernel, false, in, out,
           along((cl_uint[]){2, length, 3}, 3, 1));
    lesson_read(cl, out, bytes, got);
    check_floats(report_name("y, length = %u", length), got, want, n,
                 1e-4);
    CL_CHECK(clReleaseMemObject(out));
    CL_CHECK(clReleaseMemObject(in));
    free(want);
    free(got);
    free(x);
}

static const cl_uint sizes[] = {1, 63, 65, 131};

// checker-main, from the chapter "reduction"
int main(int argc, char **argv)
{
    if (argc != 2)
        lesson_fail("usage: %s ANSWER.cl", argv[0]);
    Lesson cl = lesson_open();
    cl_program program = lesson_build(&cl, argv[1], NULL);
    cl_kernel kernel = lesson_kernel(program, KERNEL);
    for (size_t s = 0; s < COUNT_OF(sizes); s++)
        check(&cl, kernel, sizes[s]);
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    lesson_close(&cl);
    return 0;
}
