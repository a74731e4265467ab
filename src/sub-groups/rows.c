// Tangled from the chapter "sub-groups"; edit it there.
#define CL_TARGET_OPENCL_VERSION 300
#include "lesson.h"

// The -cl-std option that gives sub-groups, or NULL if none does.
static const char *sub_group_standard(cl_device_id device)
{
    char *version = lesson_device_text(device, CL_DEVICE_VERSION);
    int major = atoi(version + strlen("OpenCL "));
    free(version);
#ifdef CL_VERSION_3_0
    if (major >= 3 &&
        lesson_device_number(device, CL_DEVICE_MAX_NUM_SUB_GROUPS) > 0)
        return "-cl-std=CL3.0";
#endif
    if (major < 3 && lesson_has_extension(device, "cl_khr_subgroups"))
        return major == 2 ? "-cl-std=CL2.0" : "-cl-std=CL1.2";
    return NULL;
}

static cl_program build(const Lesson *cl, const char *body)
{
    const char *path = "kernels/sub-groups/rows.cl";
    if (strcmp(body, "tree") == 0)
        return lesson_build(cl, path, NULL);
    const char *standard = sub_group_standard(cl->device);
    bool shuffle = strcmp(body, "shuffle") == 0;
    if (!standard)
        lesson_skip("this device has no sub-groups");
    if (shuffle &&
        !lesson_has_extension(cl->device, "cl_khr_subgroup_shuffle"))
        lesson_skip("this device lacks cl_khr_subgroup_shuffle");
    char options[64];
    snprintf(options, sizeof options, "%s -D%s", standard,
             shuffle ? "SHUFFLE" : "BUILT_IN");
    return lesson_build(cl, path, options);
}

static void describe(const Lesson *cl, cl_program program, size_t local)
{
    cl_kernel kernel = lesson_kernel(program, "describe");
    local = lesson_group_size(cl, kernel, local);
    cl_uint found[2] = {0};
    cl_mem out = lesson_buffer(cl, sizeof found, found);
    SET_ARG(kernel, 0, out);
    lesson_run(cl, kernel, 1, &local, &local);
    lesson_read(cl, out, sizeof found, found);
    check_that(found[0] * found[1] >= local, "lanes are missing");
    printf("work-group: %zu; sub-groups: %u; lanes in each: %u\n",
           local, found[0], found[1]);
    report_value("count", found[0], NULL);
    report_value("lanes", found[1], NULL);
    CL_CHECK(clReleaseMemObject(out));
    CL_CHECK(clReleaseKernel(kernel));
}

static void try_rows(const Lesson *cl, cl_kernel kernel, size_t local,
                     size_t rows, cl_uint length, const char *time_as)
{
    size_t n = rows * length, global = rows * local;
    float *x = host_alloc(n, sizeof(float));
    float *got = host_random_floats(rows, -2, -1);
    float *want = host_alloc(rows, sizeof(float));
    for (size_t row = 0, i = 0; row < rows; row++)
        for (size_t k = 0; k < length; k++, i++) {
            x[i] = 1 + (host_random() >> 26);
            want[row] += x[i];
        }
    cl_mem in = lesson_buffer(cl, n * sizeof(float), x);
    cl_mem out = lesson_buffer(cl, rows * sizeof(float), got);
    SET_ARG(kernel, 0, in);
    SET_ARG(kernel, 1, out);
    SET_ARG(kernel, 2, length);
    CL_CHECK(clSetKernelArg(kernel, 3, local * sizeof(float), NULL));
    lesson_run(cl, kernel, 1, &global, &local);
    lesson_read(cl, out, rows * sizeof(float), got);
    check_floats("sums", got, want, rows, 0);
    if (time_as) {
        Timing timing = {0};
        while (timing_wants_more(&timing))
            timing_add(&timing,
                       lesson_run(cl, kernel, 1, &global, &local));
        report_timing(time_as, &timing, 4.0 * n, "GB/s", "%zu×%u",
                      rows, length);
    }
    CL_CHECK(clReleaseMemObject(out));
    CL_CHECK(clReleaseMemObject(in));
    free(want);
    free(got);
    free(x);
}

int main(int argc, char **argv)
{
    const char *body = argc == 2 ? argv[1] : "";
    bool tree = strcmp(body, "tree") == 0;
    bool built_in = strcmp(body, "built-in") == 0;
    if (!tree && !built_in && strcmp(body, "shuffle") != 0)
        lesson_fail("usage: rows tree|built-in|shuffle");
    Lesson cl = lesson_open();
    cl_program program = build(&cl, body);
    cl_kernel kernel = lesson_kernel(program, "sum_rows");
    size_t local = lesson_group_size(&cl, kernel, 256);
    if (built_in)
        describe(&cl, program, local);
    const cl_uint lengths[] = {1, 255, 257, 1031};
    for (size_t s = 0; s < COUNT_OF(lengths); s++)
        try_rows(&cl, kernel, local, 3, lengths[s], NULL);
    if (!tree && local >= 19)
        try_rows(&cl, kernel, 19, 3, 1031, NULL);
    size_t rows = lesson_fit(&cl, lesson_size(&cl, 4, 1 << 12, 1 << 17),
                             256 * sizeof(float));
    try_rows(&cl, kernel, local, rows, 256, body);
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    lesson_close(&cl);
    return 0;
}
