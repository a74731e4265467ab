// Tangled from the chapter "atomics"; edit it there.
#include "lesson.h"

#define KERNEL "float_max"

static void check(const Lesson *cl, cl_kernel kernel, cl_uint n)
{
    size_t local = lesson_group_size(cl, kernel, 64);
    size_t room = round_up(n, local);
    for (int negative = 0; negative < 2; negative++) {
        float *x = host_random_floats(room, -9, negative ? -1 : 9);
        float got = -INFINITY, want = -INFINITY;
        for (size_t i = 0; i < n; i++)
            want = fmaxf(want, x[i]);
        for (size_t i = n; i < room; i++)
            x[i] = 99;
        cl_mem in = lesson_buffer(cl, room * sizeof(float), x);
        cl_mem top = lesson_buffer(cl, sizeof got, &got);
        SET_ARG(kernel, 0, in);
        SET_ARG(kernel, 1, top);
        SET_ARG(kernel, 2, n);
        lesson_run(cl, kernel, 1, &room, &local);
        lesson_read(cl, top, sizeof got, &got);
        check_floats(report_name("top, n = %u", n), &got, &want, 1, 0);
        CL_CHECK(clReleaseMemObject(top));
        CL_CHECK(clReleaseMemObject(in));
        free(x);
    }
}

static const cl_uint sizes[] = {1, 63, 65, 1031};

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
