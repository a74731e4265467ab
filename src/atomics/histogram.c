// Tangled from the chapter "atomics"; edit it there.
#include "fast.h"

static size_t group_count(const Lesson *cl)
{
    if (cl->is_simulator)
        return 3;
    return 8 * lesson_device_number(cl->device,
                                    CL_DEVICE_MAX_COMPUTE_UNITS);
}

static void count(Harness *h, const char *kernel, size_t groups,
                  size_t local, cl_uint n, bool flat,
                  const char *time_as)
{
    uint8_t *data = host_alloc(n, 1);
    cl_uint bins[256] = {0}, want[256] = {0};
    for (size_t i = 0; i < n; i++) {
        data[i] = flat ? 255 : host_random() >> 24;
        want[data[i]]++;
    }
    CHECK(h, kernel, .range = {groups * local}, .group = {local},
          .args = {IN(data, n), IN_OUT(bins, want, 256), VALUE(n)},
          .timed = {time_as, n, .unit = "GB/s"}, .afresh = true);
    free(data);
}

static void try_kernel(Harness *h, const char *kernel, size_t groups,
                       size_t local, cl_uint n, const char *prefix)
{
    const cl_uint lengths[] = {1, 255, 257, 1031};
    for (int flat = 0; flat < 2; flat++) {
        for (size_t s = 0; s < COUNT_OF(lengths); s++)
            count(h, kernel, groups, local, lengths[s], flat, NULL);
        count(h, kernel, groups, local, n, flat,
              report_name("%s%s", prefix, flat ? "flat" : "random"));
    }
}

int main(int argc, char **argv)
{
    Harness *h = harness_open("kernels/atomics/histogram.cl", NULL);
    cl_uint n = harness_count(h, 2048, 1 << 21, 3 << 26, 1);
    size_t groups = group_count(&h->cl), local = harness_group(h, 256);
    if (argc > 1 && host_parse_choice(argv[1], "three|fast")) {
        harness_use(h, "kernels/atomics/fast.cl",
                    fast_histogram_options(&h->cl));
        groups = fast_histogram_groups(&h->cl, n);
        try_kernel(h, "histogram_fast", groups, local, n, "");
        return harness_close(h);
    }
    try_kernel(h, "histogram_v1_global", groups, local, n, "global-");
    try_kernel(h, "histogram_v2_local", groups, local, n, "local-");
    try_kernel(h, "histogram_v3_private", groups, 1, n, "private-");
    return harness_close(h);
}
