// Tangled from the chapter "timing"; edit it there.
#include "fast.h"

int main(void)
{
    Harness *h = harness_open(NULL, NULL);
    Size s = {.awkward = {{1}, {1023}, {1025}, {1031}},
              .large = {harness_count(h, 2048, 1 << 23, 1 << 25, 4)}};
    while (next_size(h, &s)) {
        cl_uint n = s.n;
        float *a = harness_floats(h, n, -1, 1);
        float *b = harness_floats(h, n, -1, 1), *c = ZEROS(h, float, n);
        for (size_t i = 0; i < n; i++)
            c[i] = a[i] + b[i];
        harness_use(h, "kernels/vector-add/add.cl", NULL);
        CHECK(h, "add", {n}, {harness_group(h, 256)},
              {IN(a, n), IN(b, n), OUT(c, n), VALUE(n)},
              .timed = {"add", 12.0 * n, .unit = "GB/s"});
        harness_use(h, "kernels/timing/fast.cl", NULL);

        // rounds-of-fast-add
        Rounds r = {{IN(a, n), IN(b, n), OUT(c, n), VALUE(n)},
                    .timed = {"add_fast", .work = 12.0 * n, .unit = "GB/s"}};
        while (next_round(h, &r))
            fast_add(&h->cl, harness_kernel(h, "add_fast"), r.buffer[0],
                     r.buffer[1], r.buffer[2], n, &r.ms);
    }
    return harness_close(h);
}
