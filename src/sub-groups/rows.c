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

static void choose_body(Harness *h, bool shuffle)
{
    cl_device_id device = h->cl.device;
    const char *standard = sub_group_standard(device);
    if (shuffle && !standard && lesson_ptx_version(device) >= 70)
        standard = "-DPTX";
    else if (!standard)
        lesson_skip_device("this device has no sub-groups");
    else if (shuffle &&
             !lesson_has_extension(device, "cl_khr_subgroup_shuffle"))
        lesson_skip_device("this device lacks cl_khr_subgroup_shuffle");
    harness_build(h, "%s -D%s", standard,
                  shuffle ? "SHUFFLE" : "BUILT_IN");
}

static void describe(Harness *h, size_t group)
{
    cl_mem out = UPLOAD(h, ZEROS(h, cl_uint, 2), 2);
    RUN(h, "describe", {group}, {group}, {VALUE(out)});
    cl_uint *found = DOWNLOAD(h, cl_uint, out, 2);
    check_that(found[0] * found[1] >= group, "lanes are missing");
    printf("work-group: %zu; sub-groups: %u; lanes in each: %u\n",
           group, found[0], found[1]);
    report_value("count", found[0], NULL);
    report_value("lanes", found[1], NULL);
}

static void try_rows(Harness *h, bool narrow, size_t group,
                     cl_uint rows, cl_uint length, const char *time_as)
{
    size_t n = (size_t)rows * length;
    float *x = ZEROS(h, float, n), *sums = ZEROS(h, float, rows);
    for (size_t i = 0; i < n; i++)
        sums[i / length] += x[i] = 1 + (host_random() >> 26);
    size_t groups = narrow ? divide_up(rows, 32) : rows;
    Arg last = narrow ? (Arg)VALUE(rows) : (Arg)LOCAL(float, group);
    CHECK(h, narrow ? "sum_narrow" : "sum_rows",
          .range = {groups * group}, .group = {group},
          .args = {IN(x, n), OUT(sums, rows), VALUE(length), last},
          .timed = {time_as, 4.0 * n, "GB/s", "rows of 256"});
}

int main(int argc, char **argv)
{
    enum { TREE, BUILT_IN, SHUFFLE };
    int body = host_choose(argc, argv, "tree|built-in|shuffle");
    const char *name = argc > 1 ? argv[1] : "tree";
    Harness *h = harness_open("kernels/sub-groups/rows.cl", NULL);
    if (body != TREE)
        choose_body(h, body == SHUFFLE);
    size_t group = harness_group(h, 256);
    if (body == BUILT_IN)
        describe(h, group);
    size_t rows = harness_count(h, 4, 1 << 12, 1 << 18,
                                256 * sizeof(float));
    for (int narrow = 0; narrow <= (body != TREE); narrow++) {
        if (body != TREE && group >= 19)
            try_rows(h, narrow, 19, 33, 41, NULL);
        for (Size s = {.large = {rows, 256}}; next_size(h, &s);)
            try_rows(h, narrow, group, s.rows, s.columns,
                     narrow ? "narrow" : name);
    }
    return harness_close(h);
}
