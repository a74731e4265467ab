// Tangled from the chapter "reduction"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {0}; next_case(h, &c, 256);) {
        size_t group = c.group - (c.group > 4 ? c.number % 4 : 0);
        float *in = harness_floats(h, 2 * group, 1, 2), out[2] = {0};
        for (size_t i = 0; i < 2 * group; i++)
            out[i / group] += in[i];
        CHECK(h, "sum_group", .range = {2 * group}, .group = {group},
              .args = {IN(in, 2 * group), OUT(out, 2),
                       LOCAL(float, group)},
              .tolerance = 1e-5);
    }
    return harness_close(h);
}
