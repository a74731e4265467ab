// Tangled from the chapter "int8"; edit it there.
#include "lesson.h"

static void check(const Lesson *cl, cl_kernel kernel, cl_uint n)
{
    enum { ROOM = 1088 };
    float *x = host_random_floats(ROOM, -0.45f, 0.45f);
    float scale = 0.01f * (1 + n % 7);
    cl_int zero = 20 + n % 100;
    cl_uchar got[ROOM], want[ROOM];
    for (size_t i = 0; i < ROOM; i++) {
        int mark = (int)(host_random() % 400) - 70;
        x[i] = scale * (x[i] + mark - zero);
        got[i] = want[i] = host_random();
        if (i < n)
            want[i] = mark < 0 ? 0 : mark > 255 ? 255 : mark;
    }
    cl_mem in = lesson_buffer(cl, ROOM * sizeof(float), x);
    cl_mem out = lesson_buffer(cl, ROOM, got);
    SET_ARG(kernel, 0, in);
    SET_ARG(kernel, 1, out);
    SET_ARG(kernel, 2, scale);
    SET_ARG(kernel, 3, zero);
    SET_ARG(kernel, 4, n);
    size_t global = n, local = lesson_group_size(cl, kernel, 64);
    lesson_run(cl, kernel, 1, &global, &local);
    lesson_read(cl, out, ROOM, got);
    check_bytes(report_name("q, n = %u", n), got, want, ROOM);
    CL_CHECK(clReleaseMemObject(out));
    CL_CHECK(clReleaseMemObject(in));
    free(x);
}

#define KERNEL_NAME "quantize"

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
