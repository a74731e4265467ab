// Tangled from the chapter "atomics"; edit it there.
#include "fast.h"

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
          .timed = {time_as, n, "GB/s"}, .afresh = true);
    free(data);
}

static cl_uint timed_length(const Lesson *cl)
{
    return lesson_fit(cl, lesson_size(cl, 2048, 1 << 21, 3 << 26), 1);
}

static void try_kernel(Harness *h, const char *kernel, size_t groups,
                       size_t local, const char *prefix)
{
    const cl_uint lengths[] = {1, 255, 257, 1031};
    for (int flat = 0; flat < 2; flat++) {
        for (size_t s = 0; s < COUNT_OF(lengths); s++)
            count(h, kernel, groups, local, lengths[s], flat, NULL);
        const char *input = flat ? "flat" : "random";
        count(h, kernel, groups, local, timed_length(&h->cl), flat,
              harness_text(h, "%s%s", prefix, input));
    }
}

int main(void)
{
    Harness *h = harness_open("kernels/atomics/fast.cl", NULL);
    harness_build(h, fast_histogram_options(&h->cl));
    size_t groups = fast_histogram_groups(&h->cl, timed_length(&h->cl));
    try_kernel(h, "histogram_fast", groups, harness_group(h, 256), "");
    return harness_close(h);
}
