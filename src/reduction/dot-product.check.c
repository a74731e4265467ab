// Tangled from the chapter "reduction"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {.large = 1 << 20}; next_case(h, &c, 256);) {
        size_t groups = divide_up(c.n, c.group);
        float *a = harness_floats(h, c.n, 1, 2);
        float *b = harness_floats(h, c.n, 1, 2);
        float *out = ZEROS(h, float, groups);
        for (size_t i = 0; i < c.n; i++)
            out[i / c.group] += a[i] * b[i];
        CHECK(h, "dot_parts", .range = {c.n}, .group = {c.group},
              .args = {IN(a, c.n), IN(b, c.n), OUT(out, groups),
                       VALUE(c.n), LOCAL(float, c.group)},
              .tolerance = 1e-5);
    }
    return harness_close(h);
}
