// Tangled from the chapter "timing"; edit it there.
#include "fast.h"

static void add_both_ways(Harness *h, cl_uint n, bool timed)
{
    float *a = harness_floats(h, n, -1, 1);
    float *b = harness_floats(h, n, -1, 1), *c = ZEROS(h, float, n);
    for (size_t i = 0; i < n; i++)
        c[i] = a[i] + b[i];
    harness_use(h, "kernels/vector-add/add.cl", NULL);
    CHECK(h, "add", {n}, {harness_group(h, 256)},
          {IN(a, n), IN(b, n), OUT(c, n), VALUE(n)},
          .timed = {timed ? "add" : NULL, 12.0 * n, .unit = "GB/s"});
    harness_use(h, "kernels/timing/fast.cl", NULL);

    // rounds-of-fast-add
    Rounds r = {{IN(a, n), IN(b, n), OUT(c, n), VALUE(n)},
                .timed = {.name = timed ? "add_fast" : NULL,
                          .work = 12.0 * n, .unit = "GB/s"}};
    while (next_round(h, &r))
        fast_add(&h->cl, harness_kernel(h, "add_fast"), r.buffer[0],
                 r.buffer[1], r.buffer[2], n, &r.ms);
}

int main(void)
{
    Harness *h = harness_open("kernels/timing/fast.cl", NULL);
    const cl_uint lengths[] = {1, 1023, 1025, 1031};
    for (size_t s = 0; s < COUNT_OF(lengths); s++)
        add_both_ways(h, lengths[s], false);
    cl_uint n = harness_count(h, 2048, 1 << 23, 1 << 25, sizeof(float));
    add_both_ways(h, n, true);
    return harness_close(h);
}
