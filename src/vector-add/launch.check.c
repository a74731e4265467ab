// Tangled from the chapter "vector-add"; edit it there.
#include "answer.h"

void launch_add(cl_command_queue queue, cl_kernel add, cl_mem a, cl_mem b,
                cl_mem c, size_t n, size_t group);

int main(void)
{
    const char *source =
        "kernel void add(global const float *a, global const float *b,"
        "                global float *c, uint n) {"
        "    size_t i = get_global_id(0);"
        "    if (i < n) c[i] = a[i] + b[i];"
        "    if (i == 0) c[n] = get_local_size(0);"
        "    if (i == 0) c[n + 1] = get_num_groups(0); }";
    Lesson cl = lesson_open();
    cl_program p = clCreateProgramWithSource(cl.context, 1, &source, NULL, NULL);
    CL_CHECK(clBuildProgram(p, 0, NULL, NULL, NULL, NULL));
    const size_t lengths[] = {1, 7, 37, 64};
    for (int k = 0; k < 4; k++) {
        cl_kernel add = lesson_kernel(p, "add");
        size_t group = lesson_group_size(&cl, add, 8 << k % 2);
        size_t length = lengths[k], groups = (length - 1) / group + 1;
        float *x = host_random_floats(200, -1, 1), got[66] = {0}, want[66];
        for (size_t i = 0; i < length; i++)
            want[i] = x[i] + x[100 + i];
        cl_mem a = lesson_buffer(&cl, 4 * length, x);
        cl_mem b = lesson_buffer(&cl, 4 * length, x + 100);
        cl_mem c = lesson_buffer(&cl, sizeof got, got);
        launch_add(cl.queue, add, a, b, c, length, group);
        lesson_read(&cl, c, sizeof got, got);
        check_floats("c", got, want, length, 1e-6);
        check_that(got[length] == group && got[length + 1] == groups,
                   "%zu elements need %zu groups of %zu, and got %g of %g",
                   length, groups, group, got[length + 1], got[length]);
        clReleaseMemObject(a), clReleaseMemObject(b), clReleaseMemObject(c);
        clReleaseKernel(add);
        free(x);
    }
    clReleaseProgram(p);
    answer_close(&cl);
    return 0;
}
