// Tangled from the chapter "attention"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    host_usage(argc > 2, "matvec all|ROWSxCOLUMNS KERNEL...");
    Harness *h = harness_open("kernels/attention/matvec.cl", NULL);
    size_t group = harness_group(h, lesson_size(&h->cl, 32, 1, 256));
    cl_uint side = lesson_size(&h->cl, 36, 4096, 8192);
    Size s = {.awkward = {{1, 1}, {7, 257}, {3, 1028}},
              .large = {side, side}, .given = argv[1]};
    while (next_size(h, &s)) {
        float *a = harness_floats(h, s.n, -1, 1);
        float *x = harness_floats(h, s.columns, -1, 1);
        float *y = ZEROS(h, float, s.rows);
        for (cl_uint i = 0; i < s.n; i++)
            y[i / s.columns] += a[i] * x[i % s.columns];
        for (char **name = argv + 2; *name; name++)
            CHECK(h, *name, .group = {group},
                  .range = {s.rows * (strstr(*name, "v1") ? 1 : group)},
                  .args = {IN(a, s.n), IN(x, s.columns), OUT(y, s.rows),
                           VALUE(s.rows), VALUE(s.columns)},
                  .tolerance = 2e-3,
                  .timed = {*name, 4.0 * s.n, .unit = "GB/s"});
    }
    return harness_close(h);
}
