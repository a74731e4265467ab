// Tangled from the chapter "debugging"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {.large = 1 << 21}; next_case(h, &c, 64);) {
        float *x = harness_floats(h, c.n, -1, 1);
        float *y = ZEROS(h, float, c.n);
        for (size_t i = 0; i < c.n; i++) {
            size_t first = i - i % c.group, end = first + c.group;
            size_t last = (end < c.n ? end : c.n) - 1;
            y[i] = x[i] - (x[first] + x[last]) / 2;
        }
        CHECK(h, "ends", .range = {c.n}, .group = {c.group},
              .args = {IN(x, c.n), OUT(y, c.n), VALUE(c.n)},
              .tolerance = 1e-6);
    }
    return harness_close(h);
}
