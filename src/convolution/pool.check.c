// Tangled from the chapter "convolution"; edit it there.
#include "lesson.h"

enum { CHANNELS = 5, ROOM = 9 * 9 * CHANNELS };
static const char NAME[] = "pool";
static const cl_int SIZES[] = {1, 2, 7, 8, 17};

static void check(const Lesson *cl, cl_kernel kernel, cl_int side)
{
    cl_int channels = CHANNELS, half = (side + 1) / 2;
    int n = side * side * channels;
    float *data = host_random_floats(n, -4, 1), want[ROOM], got[ROOM];
    for (int i = 0; i < ROOM; i++)
        want[i] = got[i] = -9;
    for (int i = 0; i < n; i++) {
        int x = i / channels % side, y = i / channels / side;
        int at = (y / 2 * half + x / 2) * channels + i % channels;
        want[at] = fmaxf(want[at], data[i]);
    }
    cl_mem in = lesson_buffer(cl, n * sizeof *data, data);
    cl_mem out = lesson_buffer(cl, sizeof got, got);
    SET_ARG(kernel, 0, in);
    SET_ARG(kernel, 1, out);
    SET_ARG(kernel, 2, side);
    SET_ARG(kernel, 3, channels);
    size_t global[] = {channels, half, half};
    size_t local[] = {lesson_group_size(cl, kernel, 8), 1, 1};
    lesson_run(cl, kernel, 3, global, local);
    lesson_read(cl, out, sizeof got, got);
    check_floats(report_name("out, side %d", side), got, want, ROOM, 0);
    CL_CHECK(clReleaseMemObject(out));
    CL_CHECK(clReleaseMemObject(in));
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
