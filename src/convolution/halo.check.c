// Tangled from the chapter "convolution"; edit it there.
#include "lesson.h"

enum { ROOM = 160 };
static const char NAME[] = "halo";
static const cl_int SIZES[] = {1, 31, 33, 64, 131};

static void check(const Lesson *cl, cl_kernel kernel, cl_int n)
{
    cl_float4 weights = {{0.5f, -2, 3, 0}};
    float *data = host_random_floats(n, -1, 1);
    float want[ROOM] = {0}, got[ROOM] = {0};
    for (int i = 0; i < n; i++)
        for (int j = i - 1; j <= i + 1; j++)
            if (j >= 0 && j < n)
                want[i] += weights.s[j - i + 1] * data[j];
    cl_mem in = lesson_buffer(cl, n * sizeof *data, data);
    cl_mem out = lesson_buffer(cl, sizeof got, got);
    size_t global = n, group = lesson_group_size(cl, kernel, 32);
    size_t tile_bytes = (group + 2) * sizeof(float);
    SET_ARG(kernel, 0, in);
    SET_ARG(kernel, 1, out);
    SET_ARG(kernel, 2, n);
    SET_ARG(kernel, 3, weights);
    CL_CHECK(clSetKernelArg(kernel, 4, tile_bytes, NULL));
    lesson_run(cl, kernel, 1, &global, &group);
    lesson_read(cl, out, sizeof got, got);
    check_floats(report_name("out, n = %d", n), got, want, ROOM, 1e-5);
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
