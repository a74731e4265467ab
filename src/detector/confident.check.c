// Tangled from the chapter "detector"; edit it there.
#include "lesson.h"

enum { ROOM = 5 * 169 };
static const char NAME[] = "confident";
static const cl_uint SIZES[] = {1, 13, 63, 65, 169};

// reference, from the chapter "sort"
static int by_value(const void *a, const void *b)
{
    cl_uint x = *(const cl_uint *)a, y = *(const cl_uint *)b;
    return (x > y) - (x < y);
}

static void check(const Lesson *cl, cl_kernel kernel, cl_uint n)
{
    size_t floats = (size_t)n * 32, global = (size_t)n * 5;
    float *data = host_random_floats(floats, -3, 1);
    cl_uint want[ROOM], got[ROOM] = {0}, expected = 0, found = 0;
    for (size_t i = 0; i < global; i++)
        if (1 / (1 + exp(-data[i / 5 * 32 + i % 5 * 5 + 4])) > 0.5)
            want[expected++] = i;
    cl_mem grid = lesson_buffer(cl, floats * sizeof *data, data);
    cl_mem list = lesson_buffer(cl, sizeof got, got);
    cl_mem count = lesson_buffer(cl, sizeof found, &found);
    SET_ARG(kernel, 0, grid);
    SET_ARG(kernel, 1, n);
    SET_ARG(kernel, 2, list);
    SET_ARG(kernel, 3, count);
    size_t group = lesson_group_size(cl, kernel, 64);
    lesson_run(cl, kernel, 1, &global, &group);
    lesson_read(cl, count, sizeof found, &found);
    lesson_read(cl, list, sizeof got, got);
    check_uints(report_name("count, n = %u", n), &found, &expected, 1);
    qsort(got, found, sizeof *got, by_value);
    check_uints(report_name("list, n = %u", n), got, want, found);
    CL_CHECK(clReleaseMemObject(count));
    CL_CHECK(clReleaseMemObject(list));
    CL_CHECK(clReleaseMemObject(grid));
    free(data);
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
