// Tangled from the chapter "sub-groups"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {.large = 1024}; next_case(h, &c, 256);) {
        size_t groups = c.n == c.large ? c.n : 3, n = groups * c.group;
        float *x = harness_floats(h, n, 1, 2);
        float *want = ZEROS(h, float, n);
        float *sums = ZEROS(h, float, groups);
        for (size_t i = 0; i < n; i++)
            sums[i / c.group] += x[i];
        for (size_t i = 0; i < n; i++)
            want[i] = sums[i / c.group];
        CHECK(h, "butterfly", .range = {n}, .group = {c.group},
              .args = {IN_OUT(x, want, n), LOCAL(float, c.group)},
              .tolerance = 1e-5);
    }
    return harness_close(h);
}
