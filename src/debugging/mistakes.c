// Tangled from the chapter "debugging"; edit it there.
#include "lesson.h"

static const char *mistake;

static bool wrong(const char *step)
{
    return strcmp(mistake, step) == 0;
}

static void fade_in_c(const float *x, float *y, size_t n)
{
    for (size_t i = 0; i < n; i++)
        y[i] = x[i] * ((float)i / n);
}

int main(int argc, char **argv)
{
    mistake = argc == 2 ? argv[1] : "";
    if (!wrong("none") && !wrong("build") && !wrong("argument") &&
        !wrong("size"))
        lesson_fail("usage: mistakes none|build|argument|size");
    Lesson cl = lesson_open();
    if (wrong("build") && getenv("OCLGRIND_DATA_RACES"))
        lesson_skip("Oclgrind reports an unbuilt program as -46");
    cl_uint n = 100;

    // build-or-forget
    char *source = host_read_file("kernels/debugging/fade.cl", NULL);
    cl_int status;
    cl_program program = clCreateProgramWithSource(
        cl.context, 1, (const char **)&source, NULL, &status);
    CL_CHECK_STATUS(status, "clCreateProgramWithSource");
    if (!wrong("build"))
        CL_CHECK(clBuildProgram(program, 1, &cl.device, "-cl-std=CL1.2",
                                NULL, NULL));
    cl_kernel kernel = clCreateKernel(program, "fade", &status);
    CL_CHECK_STATUS(status, "clCreateKernel");

    // make-the-buffers
    size_t bytes = n * sizeof(float);
    float *x = host_random_floats(n, -1, 1);
    float *y = host_alloc(n, sizeof(float));
    float *want = host_alloc(n, sizeof(float));
    for (size_t i = 0; i < n; i++)
        y[i] = NAN;
    cl_mem x_buffer = lesson_buffer(&cl, bytes, x);
    cl_mem y_buffer = lesson_buffer(&cl, bytes, y);

    // set-or-forget
    SET_ARG(kernel, 0, x_buffer);
    SET_ARG(kernel, 1, y_buffer);
    if (!wrong("argument"))
        SET_ARG(kernel, 2, n);

    // round-or-forget
    size_t local = lesson_group_size(&cl, kernel, 16);
    if (wrong("size") && n % local == 0)
        lesson_skip("this device's groups are too small to be uneven");
    size_t global = wrong("size") ? n : round_up(n, local);
    CL_CHECK(clEnqueueNDRangeKernel(cl.queue, kernel, 1, NULL, &global,
                                    &local, 0, NULL, NULL));

    lesson_read(&cl, y_buffer, bytes, y);
    fade_in_c(x, want, n);
    check_floats("fade", y, want, n, 1e-6);
    printf("fade: %u values correct\n", n);

    // release-the-buffers
    CL_CHECK(clReleaseMemObject(y_buffer));
    CL_CHECK(clReleaseMemObject(x_buffer));
    free(want);
    free(y);
    free(x);

    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    free(source);
    lesson_close(&cl);
    return 0;
}
