// Tangled from the chapter "debugging"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {.large = 1 << 22}; next_case(h, &c, 256);) {
        float *x = harness_floats(h, c.n, -1, 1);
        float *y = ZEROS(h, float, c.n);
        for (size_t i = 0; i < c.n; i++)
            y[i] = i + 1 < c.n ? (x[i] + x[i + 1]) / 2 : x[i];
        CHECK(h, "smooth", .range = {c.n}, .group = {c.group},
              .args = {IN(x, c.n), OUT(y, c.n), VALUE(c.n)},
              .tolerance = 1e-6);
    }
    return harness_close(h);
}
