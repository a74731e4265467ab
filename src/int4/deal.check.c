// Tangled from the chapter "int4"; edit it there.
#include "lesson.h"

static void check(const Lesson *cl, cl_kernel kernel, cl_uint n)
{
    enum { ROOM = 1088 };
    cl_uchar codes[ROOM * 32];
    cl_uint got[ROOM * 4], want[ROOM * 4];
    for (size_t i = 0; i < COUNT_OF(codes); i++)
        codes[i] = host_random() % 16;
    for (size_t i = 0; i < COUNT_OF(got); i++) {
        got[i] = host_random();
        want[i] = i / 4 < n ? 0 : got[i];
    }
    for (size_t g = 0; g < n; g++)
        for (int j = 0; j < 32; j++)
            want[g * 4 + j % 4] |= (cl_uint)codes[g * 32 + j]
                                   << j / 4 * 4;
    cl_mem in = lesson_buffer(cl, sizeof codes, codes);
    cl_mem out = lesson_buffer(cl, sizeof got, got);
    SET_ARG(kernel, 0, in);
    SET_ARG(kernel, 1, out);
    SET_ARG(kernel, 2, n);
    size_t global = n, local = lesson_group_size(cl, kernel, 64);
    lesson_run(cl, kernel, 1, &global, &local);
    lesson_read(cl, out, sizeof got, got);
    check_uints(report_name("words, n = %u", n), got, want,
                COUNT_OF(got));
    CL_CHECK(clReleaseMemObject(out));
    CL_CHECK(clReleaseMemObject(in));
}

#define KERNEL_NAME "deal"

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
