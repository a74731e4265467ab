// Tangled from the chapter "sub-groups"; edit it there.
#define CL_TARGET_OPENCL_VERSION 300
#include "harness.h"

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

static void choose_body(cl_device_id device, bool shuffle,
                        char options[64])
{
    const char *standard = sub_group_standard(device);
    if (shuffle && !standard && lesson_ptx_version(device) >= 70)
        standard = "-DPTX";
    else if (!standard)
        lesson_skip("this device has no sub-groups");
    else if (shuffle &&
             !lesson_has_extension(device, "cl_khr_subgroup_shuffle"))
        lesson_skip("this device lacks cl_khr_subgroup_shuffle");
    snprintf(options, 64, "%s -D%s", standard,
             shuffle ? "SHUFFLE" : "BUILT_IN");
}

static void describe(const Lesson *cl, const char *options, size_t group)
{
    cl_program program =
        lesson_build(cl, "kernels/sub-groups/rows.cl", options);
    cl_kernel kernel = lesson_kernel(program, "describe");
    cl_uint found[2] = {0};
    cl_mem out = lesson_buffer(cl, sizeof found, found);
    SET_ARG(kernel, 0, out);
    lesson_run(cl, kernel, 1, &group, &group);
    lesson_read(cl, out, sizeof found, found);
    check_that(found[0] * found[1] >= group, "lanes are missing");
    printf("work-group: %zu; sub-groups: %u; lanes in each: %u\n",
           group, found[0], found[1]);
    report_value("count", found[0], NULL);
    report_value("lanes", found[1], NULL);
    CL_CHECK(clReleaseMemObject(out));
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
}

static void try_rows(Harness *h, bool narrow, size_t group,
                     cl_uint rows, cl_uint length, const char *time_as)
{
    size_t n = (size_t)rows * length;
    float *x = ZEROS(h, float, n), *sums = ZEROS(h, float, rows);
    for (size_t i = 0; i < n; i++)
        sums[i / length] += x[i] = 1 + (host_random() >> 26);
    Launch by_group = {"sum_rows", {rows * group}, {group},
                       .args = {IN(x, n), OUT(sums, rows), VALUE(length),
                                LOCAL(float, group)}};
    Launch by_lanes = {"sum_narrow", {divide_up(rows, 32) * group},
                       {group},
                       .args = {IN(x, n), OUT(sums, rows), VALUE(length),
                                VALUE(rows)}};
    harness_time(h, narrow ? &by_lanes : &by_group, time_as, 4.0 * n,
                 "GB/s", "rows of 256");
}

int main(int argc, char **argv)
{
    const char *body = argc == 2 ? argv[1] : "";
    bool tree = strcmp(body, "tree") == 0;
    bool built_in = strcmp(body, "built-in") == 0;
    if (!tree && !built_in && strcmp(body, "shuffle") != 0)
        lesson_fail("usage: rows tree|built-in|shuffle");
    Harness *h = harness_open("kernels/sub-groups/rows.cl", NULL);
    const Lesson *cl = harness_lesson(h);
    char options[64] = "";
    if (!tree)
        choose_body(cl->device, !built_in, options);
    harness_build(h, options);
    size_t group = harness_group(h, 256);
    if (built_in)
        describe(cl, options, group);
    size_t rows = lesson_fit(cl, lesson_size(cl, 4, 1 << 12, 1 << 18),
                             256 * sizeof(float));
    for (int narrow = 0; narrow <= !tree; narrow++) {
        const cl_uint lengths[] = {1, 255, 257, 1031};
        for (size_t s = 0; s < COUNT_OF(lengths); s++)
            try_rows(h, narrow, group, 3, lengths[s], NULL);
        if (!tree && group >= 19)
            try_rows(h, narrow, 19, 33, 41, NULL);
        try_rows(h, narrow, group, rows, 256, narrow ? "narrow" : body);
    }
    return harness_close(h);
}
