// Tangled from the chapter "sub-groups"; edit it there.
#include "lesson.h"

#define KERNEL "butterfly"

static void check(const Lesson *cl, cl_kernel kernel, size_t wanted)
{
    size_t local = lesson_group_size(cl, kernel, wanted);
    size_t n = 3 * local, bytes = n * sizeof(float);
    float *x = host_random_floats(n, 1, 2), sums[3] = {0};
    float *want = host_alloc(n, sizeof(float));
    for (size_t i = 0; i < n; i++)
        sums[i / local] += x[i];
    for (size_t i = 0; i < n; i++)
        want[i] = sums[i / local];
    cl_mem buffer = lesson_buffer(cl, bytes, x);
    SET_ARG(kernel, 0, buffer);
    CL_CHECK(clSetKernelArg(kernel, 1, local * sizeof(float), NULL));
    lesson_run(cl, kernel, 1, &n, &local);
    lesson_read(cl, buffer, bytes, x);
    check_floats(report_name("x, groups of %zu", local), x, want, n,
                 1e-5);
    CL_CHECK(clReleaseMemObject(buffer));
    free(want);
    free(x);
}

static const size_t sizes[] = {1, 8, 64};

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
