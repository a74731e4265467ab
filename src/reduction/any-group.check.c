// Tangled from the chapter "reduction"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {.large = 2048}; next_case(h, &c, 256);) {
        size_t group = c.group - (c.group > 4 ? c.number % 4 : 0);
        size_t groups = c.n == c.large ? c.n : 2, n = groups * group;
        float *in = harness_floats(h, n, 1, 2);
        float *out = ZEROS(h, float, groups);
        for (size_t i = 0; i < n; i++)
            out[i / group] += in[i];
        CHECK(h, "sum_group", .range = {n}, .group = {group},
              .args = {IN(in, n), OUT(out, groups),
                       LOCAL(float, group)},
              .tolerance = 1e-5);
    }
    return harness_close(h);
}
