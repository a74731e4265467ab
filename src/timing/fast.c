// Tangled from the chapter "timing"; edit it there.
#include "fast.h"

static double add(const Lesson *cl, cl_kernel kernel, bool fast,
                  const cl_mem buffers[3], cl_uint n)
{
    double ms = 0;
    if (fast) {
        fast_add(cl, kernel, buffers[0], buffers[1], buffers[2], n,
                 &ms);
        return ms;
    }
    for (int i = 0; i < 3; i++)
        SET_ARG(kernel, i, buffers[i]);
    SET_ARG(kernel, 3, n);
    size_t global = n, local = lesson_group_size(cl, kernel, 256);
    return lesson_run(cl, kernel, 1, &global, &local);
}

static void measure(const Lesson *cl, bool fast,
                    const cl_mem buffers[3], const float *want,
                    cl_uint n)
{
    const char *path =
        fast ? "kernels/timing/fast.cl" : "kernels/vector-add/add.cl";
    const char *name = fast ? "add_fast" : "add";
    cl_program program = lesson_build(cl, path, NULL);
    cl_kernel kernel = lesson_kernel(program, name);
    float *got = host_alloc(n, sizeof(float));
    const cl_uint lengths[] = {1, 1023, 1025, 1031, n};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        lesson_fill(cl, buffers[2], lengths[i], UINT32_MAX);
        add(cl, kernel, fast, buffers, lengths[i]);
        lesson_read(cl, buffers[2], lengths[i] * sizeof(float), got);
        check_floats(name, got, want, lengths[i], 0);
    }
    Timing timing = {0};
    while (timing_wants_more(&timing))
        timing_add(&timing, add(cl, kernel, fast, buffers, n));
    report_timing(name, &timing, 12.0 * n, "GB/s", "n = %u", n);
    free(got);
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
}

int main(void)
{
    Lesson cl = lesson_open();
    cl_uint n = lesson_fit(
        &cl, lesson_size(&cl, 2048, 1 << 23, 1 << 25), sizeof(float));
    float *a = host_random_floats(n, -1, 1);
    float *b = host_random_floats(n, -1, 1);
    cl_mem buffers[] = {lesson_buffer(&cl, n * sizeof(float), a),
                        lesson_buffer(&cl, n * sizeof(float), b),
                        lesson_buffer(&cl, n * sizeof(float), NULL)};
    for (size_t i = 0; i < n; i++)
        a[i] += b[i];
    measure(&cl, false, buffers, a, n);
    measure(&cl, true, buffers, a, n);
    for (int i = 0; i < 3; i++)
        CL_CHECK(clReleaseMemObject(buffers[i]));
    lesson_close(&cl);
    free(b);
    free(a);
    return 0;
}
