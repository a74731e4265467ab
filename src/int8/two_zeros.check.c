// Tangled from the chapter "int8"; edit it there.
#include "lesson.h"

static void check(const Lesson *cl, cl_kernel kernel, cl_uint m)
{
    enum { ROOM = 1088, MAX_K = 40 };
    cl_uint k = 1 + m * 7 % MAX_K;
    cl_uchar w[ROOM * MAX_K] = {0}, x[MAX_K] = {0};
    cl_int got[ROOM], want[ROOM], w_zero[ROOM], w_sum[ROOM] = {0};
    cl_int x_zero = 1 + host_random() % 255, x_sum = 0;
    for (size_t i = 0; i < k; i++)
        x_sum += x[i] = host_random();
    for (size_t row = 0; row < ROOM; row++) {
        w_zero[row] = host_random() % 256;
        cl_int sum = 0;
        for (size_t i = 0; i < k; i++) {
            w_sum[row] += w[row * k + i] = host_random();
            sum += (w[row * k + i] - w_zero[row]) * (x[i] - x_zero);
        }
        got[row] = INT32_MIN;
        want[row] = row < m ? sum : INT32_MIN;
    }
    cl_mem buffers[] = {lesson_buffer(cl, sizeof got, got),
                        lesson_buffer(cl, (size_t)ROOM * k, w),
                        lesson_buffer(cl, k, x),
                        lesson_buffer(cl, sizeof w_zero, w_zero),
                        lesson_buffer(cl, sizeof w_sum, w_sum)};
    SET_ARG(kernel, 0, buffers[0]);
    SET_ARG(kernel, 1, m);
    SET_ARG(kernel, 2, k);
    for (cl_uint b = 1; b < COUNT_OF(buffers); b++)
        SET_ARG(kernel, 2 + b, buffers[b]);
    SET_ARG(kernel, 7, x_zero);
    SET_ARG(kernel, 8, x_sum);
    size_t global = m, local = lesson_group_size(cl, kernel, 64);
    lesson_run(cl, kernel, 1, &global, &local);
    lesson_read(cl, buffers[0], sizeof got, got);
    check_ints(report_name("y, m = %u, k = %u", m, k), got, want, ROOM);
    for (size_t b = 0; b < COUNT_OF(buffers); b++)
        CL_CHECK(clReleaseMemObject(buffers[b]));
}

#define KERNEL_NAME "two_zeros"

// checker-main, from the chapter "half"
int main(int argc, char **argv)
{
    if (argc != 2)
        lesson_fail("usage: %s ANSWER.cl", argv[0]);
    Lesson cl = lesson_open();
    cl_program program = lesson_build(&cl, argv[1], NULL);
    cl_kernel kernel = lesson_kernel(program, KERNEL_NAME);
    const cl_uint sizes[] = {1, 63, 65, 1031};
    for (size_t s = 0; s < COUNT_OF(sizes); s++)
        check(&cl, kernel, sizes[s]);
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    lesson_close(&cl);
    return 0;
}
