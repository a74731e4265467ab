// Tangled from the chapter "debugging"; edit it there.
#include "lesson.h"

static void fade_in_c(const float *x, float *y, size_t n)
{
    for (size_t i = 0; i < n; i++)
        y[i] = x[i] * ((float)i / n);
}

static void try_length(Lesson cl, cl_kernel kernel, bool is_fade,
                       cl_uint n)
{
    // make-the-buffers
    size_t bytes = n * sizeof(float);
    float *x = host_random_floats(n, -1, 1);
    float *y = host_alloc(n, sizeof(float));
    float *want = host_alloc(n, sizeof(float));
    for (size_t i = 0; i < n; i++)
        y[i] = NAN;
    cl_mem x_buffer = lesson_buffer(&cl, bytes, x);
    cl_mem y_buffer = lesson_buffer(&cl, bytes, y);

    SET_ARG(kernel, 0, x_buffer);
    SET_ARG(kernel, 1, y_buffer);
    SET_ARG(kernel, 2, n);
    size_t global = n, local = lesson_group_size(&cl, kernel, 4);
    lesson_run(&cl, kernel, 1, &global, &local);
    lesson_read(&cl, y_buffer, bytes, y);
    if (is_fade)
        fade_in_c(x, want, n);
    else
        for (size_t i = 0; i < n; i++)
            want[i] = x[i] - x[i - i % local];
    check_floats("y", y, want, n, 1e-6);
    printf("n = %u: correct\n", n);

    // release-the-buffers
    CL_CHECK(clReleaseMemObject(y_buffer));
    CL_CHECK(clReleaseMemObject(x_buffer));
    free(want);
    free(y);
    free(x);
}

int main(int argc, char **argv)
{
    if (argc < 4)
        lesson_fail("usage: try FILE.cl fade|rebase LENGTH...");
    Lesson cl = lesson_open();
    cl_program program = lesson_build(&cl, argv[1], NULL);
    cl_kernel kernel = lesson_kernel(program, argv[2]);
    for (int a = 3; a < argc; a++)
        try_length(cl, kernel, strcmp(argv[2], "fade") == 0,
                   host_parse_number(argv[a], 1, 1 << 24));
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    lesson_close(&cl);
    return 0;
}
