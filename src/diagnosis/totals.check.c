// Tangled from the chapter "diagnosis"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {.large = 1 << 21}; next_case(h, &c, 64);) {
        float *x = harness_floats(h, 3 * c.n, -1, 1);
        float *want = ZEROS(h, float, c.n);
        for (cl_uint i = 0; i < 3 * c.n; i++)
            want[i % c.n] += x[i];
        CHECK(h, "totals", .range = {c.n}, .group = {c.group},
              .args = {IN(x, 3 * c.n), OUT(want, c.n), VALUE(c.n)},
              .tolerance = 1e-5);
    }
    return harness_close(h);
}
