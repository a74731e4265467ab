// Tangled from the chapter "debugging"; edit it there.
#include "harness.h"

static void fade_in_c(const float *x, float *y, size_t n)
{
    for (size_t i = 0; i < n; i++)
        y[i] = x[i] * ((float)i / n);
}

int main(int argc, char **argv)
{
    enum { NONE, BUILD, ARGUMENT, SIZE };
    int mistake = host_choose(argc, argv, "none|build|argument|size");
    Harness *h = harness_open("kernels/debugging/fade.cl", NULL);
    Lesson cl = h->cl;
    if (mistake == BUILD && getenv("OCLGRIND_DATA_RACES"))
        lesson_skip("Oclgrind reports an unbuilt program as -46");

    // build-or-forget
    char *source = host_read_file("kernels/debugging/fade.cl", NULL);
    cl_int status;
    cl_program program = clCreateProgramWithSource(
        cl.context, 1, (const char **)&source, NULL, &status);
    CL_CHECK_STATUS(status, "clCreateProgramWithSource");
    if (mistake != BUILD)
        CL_CHECK(clBuildProgram(program, 1, &cl.device, "-cl-std=CL1.2",
                                NULL, NULL));
    cl_kernel kernel = clCreateKernel(program, "fade", &status);
    CL_CHECK_STATUS(status, "clCreateKernel");

    cl_uint n = 100;
    float *x = harness_floats(h, n, -1, 1), *want = ZEROS(h, float, n);
    fade_in_c(x, want, n);
    cl_mem x_buffer = UPLOAD(h, x, n), y_buffer = BUFFER(h, float, n);
    lesson_fill(&cl, y_buffer, n, UINT32_MAX);

    // set-or-forget
    SET_ARG(kernel, 0, x_buffer);
    SET_ARG(kernel, 1, y_buffer);
    if (mistake != ARGUMENT)
        SET_ARG(kernel, 2, n);

    // round-or-forget
    size_t local = lesson_group_size(&cl, kernel, 16);
    if (mistake == SIZE && n % local == 0)
        lesson_skip("this device's groups are too small to be uneven");
    size_t global = mistake == SIZE ? n : round_up(n, local);
    CL_CHECK(clEnqueueNDRangeKernel(cl.queue, kernel, 1, NULL, &global,
                                    &local, 0, NULL, NULL));

    check_floats("y", DOWNLOAD(h, float, y_buffer, n), want, n, 1e-6);
    printf("fade: %u values correct\n", n);
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    free(source);
    return harness_close(h);
}
