// Tangled from the chapter "softmax"; edit it there.
#include "lesson.h"

#define KERNEL "log_sum_exp"

static void check(const Lesson *cl, cl_kernel kernel, cl_uint length)
{
    enum { ROWS = 3 };
    float *x = host_random_floats(ROWS * length, 98, 102);
    float got[ROWS] = {0}, want[ROWS];
    for (size_t row = 0; row < ROWS; row++) {
        double sum = 0;
        for (size_t k = 0; k < length; k++)
            sum += exp(x[row * length + k]);
        want[row] = log(sum);
    }
    cl_mem in = lesson_buffer(cl, ROWS * length * sizeof(float), x);
    cl_mem out = lesson_buffer(cl, sizeof got, got);
    SET_ARG(kernel, 0, in);
    SET_ARG(kernel, 1, out);
    SET_ARG(kernel, 2, length);
    size_t local = lesson_group_size(cl, kernel, 64);
    size_t global = ROWS * local;
    lesson_run(cl, kernel, 1, &global, &local);
    lesson_read(cl, out, sizeof got, got);
    check_floats(report_name("out, length = %u", length), got, want,
                 ROWS, 1e-6);
    CL_CHECK(clReleaseMemObject(out));
    CL_CHECK(clReleaseMemObject(in));
    free(x);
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
