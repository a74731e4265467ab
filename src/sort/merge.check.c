// Tangled from the chapter "sort"; edit it there.
#include "lesson.h"

enum { ROOM = 640 };
static const char NAME[] = "merge";
static const cl_uint SIZES[] = {1, 13, 63, 65, 257};

static int by_value(const void *a, const void *b)
{
    cl_uint x = *(const cl_uint *)a, y = *(const cl_uint *)b;
    return (x > y) - (x < y);
}

static void check(const Lesson *cl, cl_kernel kernel, cl_uint n)
{
    cl_uint want[ROOM] = {0}, got[ROOM] = {0};
    size_t total = 2 * (size_t)n;
    for (size_t i = 0; i < total; i++)
        want[i] = 1 + host_random() % n;
    qsort(want, n, sizeof *want, by_value);
    qsort(want + n, n, sizeof *want, by_value);
    cl_mem a = lesson_buffer(cl, n * sizeof *want, want);
    cl_mem b = lesson_buffer(cl, n * sizeof *want, want + n);
    cl_mem out = lesson_buffer(cl, sizeof got, got);
    qsort(want, total, sizeof *want, by_value);
    SET_ARG(kernel, 0, a);
    SET_ARG(kernel, 1, b);
    SET_ARG(kernel, 2, out);
    SET_ARG(kernel, 3, n);
    size_t global = n, group = lesson_group_size(cl, kernel, 64);
    lesson_run(cl, kernel, 1, &global, &group);
    lesson_read(cl, out, sizeof got, got);
    check_uints(report_name("out, n = %u", n), got, want, ROOM);
    CL_CHECK(clReleaseMemObject(out));
    CL_CHECK(clReleaseMemObject(b));
    CL_CHECK(clReleaseMemObject(a));
}

// check-each-size, from the chapter "scan"
int main(int argc, char **argv)
{
    if (argc != 2)
        lesson_fail("usage: %s.check ANSWER.cl", NAME);
    Lesson cl = lesson_open();
    cl_program program = lesson_build(&cl, argv[1], NULL);
    cl_kernel kernel = lesson_kernel(program, NAME);
    for (size_t s = 0; s < COUNT_OF(SIZES); s++)
        check(&cl, kernel, SIZES[s]);
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    lesson_close(&cl);
    return 0;
}
