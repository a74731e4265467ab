// Tangled from the chapter "atomics"; edit it there.
#include "fast.h"

static size_t group_count(const Lesson *cl)
{
    if (cl->is_simulator)
        return 3;
    return 8 * lesson_device_number(cl->device,
                                    CL_DEVICE_MAX_COMPUTE_UNITS);
}

static void try_kernel(Harness *h, const char *kernel, size_t groups,
                       size_t local, cl_uint n, const char *prefix)
{
    for (int flat = 0; flat < 2; flat++)
        for (Size s = {.large = {n}}; next_size(h, &s);) {
            // count-bytes
            uint8_t *data = ZEROS(h, uint8_t, s.n);
            cl_uint bins[256] = {0}, want[256] = {0};
            for (size_t i = 0; i < s.n; i++) {
                data[i] = flat ? 255 : host_random() >> 24;
                want[data[i]]++;
            }
            const char *name = report_name(flat ? "%sflat" : "%srandom", prefix);
            CHECK(h, kernel, .range = {groups * local}, .group = {local},
                  .args = {IN(data, s.n), IN_OUT(bins, want, 256), VALUE(s.n)},
                  .timed = {name, s.n, .unit = "GB/s"}, .afresh = true);
        }
}

int main(int argc, char **argv)
{
    Harness *h = harness_open("kernels/atomics/histogram.cl", NULL);
    cl_uint n = harness_count(h, 2048, 1 << 21, 3 << 26, 1);
    size_t groups = group_count(&h->cl), local = harness_group(h, 256);
    if (host_choose(argc, argv, "three|fast")) {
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
