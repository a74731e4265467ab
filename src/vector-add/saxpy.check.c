// Tangled from the chapter "vector-add"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {.large = 1 << 22}; next_case(h, &c, 256);) {
        float alpha = 2.5f - c.number, *want = ZEROS(h, float, c.n);
        float *x = harness_floats(h, c.n, -1, 1);
        float *y = harness_floats(h, c.n, -1, 1);
        for (size_t i = 0; i < c.n; i++)
            want[i] = alpha * x[i] + y[i];
        CHECK(h, "saxpy", .range = {c.n}, .group = {c.group},
              .args = {VALUE(alpha), IN(x, c.n), IN_OUT(y, want, c.n),
                       VALUE(c.n)},
              .tolerance = 1e-6);
    }
    return harness_close(h);
}
