// Tangled from the chapter "vector-add"; edit it there.
#include "lesson.h"

int main(void)
{
    Lesson cl = lesson_open();
    cl_uint n = lesson_fit(
        &cl, lesson_size(&cl, 1000, 1 << 23, 1 << 25), sizeof(float));
    size_t bytes = n * sizeof(float);
    float *a = host_random_floats(n, -1, 1);
    float *b = host_random_floats(n, -1, 1);
    float *c = host_alloc(n, sizeof(float));
    float *want = host_alloc(n, sizeof(float));

    // add-on-the-device
    cl_mem a_buffer = lesson_buffer(&cl, bytes, a);
    cl_mem b_buffer = lesson_buffer(&cl, bytes, b);
    cl_mem c_buffer = lesson_buffer(&cl, bytes, NULL);
    cl_program program =
        lesson_build(&cl, "kernels/vector-add/add.cl", NULL);
    cl_kernel kernel = lesson_kernel(program, "add");
    SET_ARG(kernel, 0, a_buffer);
    SET_ARG(kernel, 1, b_buffer);
    SET_ARG(kernel, 2, c_buffer);
    SET_ARG(kernel, 3, n);
    size_t global = n, local = lesson_group_size(&cl, kernel, 256);
    lesson_run(&cl, kernel, 1, &global, &local);
    lesson_read(&cl, c_buffer, bytes, c);

    // race-the-loop
    Timing loop = {0}, alone = {0}, trip = {0};
    while (timing_wants_more(&loop)) {
        double start = timing_now_ms();
        for (size_t i = 0; i < n; i++)
            want[i] = a[i] + b[i];
        timing_add(&loop, timing_now_ms() - start);
    }
    check_floats("add", c, want, n, 0);
    while (timing_wants_more(&alone))
        timing_add(&alone, lesson_run(&cl, kernel, 1, &global, &local));
    while (timing_wants_more(&trip)) {
        double start = timing_now_ms();
        lesson_write(&cl, a_buffer, bytes, a);
        lesson_write(&cl, b_buffer, bytes, b);
        lesson_run(&cl, kernel, 1, &global, &local);
        lesson_read(&cl, c_buffer, bytes, c);
        timing_add(&trip, timing_now_ms() - start);
    }
    report_timing("loop", &loop, 3.0 * bytes, "GB/s", "n = %u", n);
    report_timing("kernel", &alone, 3.0 * bytes, "GB/s", "n = %u", n);
    report_timing("round-trip", &trip, 3.0 * bytes, "GB/s", "n = %u", n);

    // tidy-up
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseMemObject(c_buffer));
    CL_CHECK(clReleaseMemObject(b_buffer));
    CL_CHECK(clReleaseMemObject(a_buffer));
    lesson_close(&cl);
    free(want);
    free(c);
    free(b);
    free(a);

    return 0;
}
