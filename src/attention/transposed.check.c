// Tangled from the chapter "attention"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {.large = 1 << 20}; next_case(h, &c, 64);) {
        cl_uint rows = 1 + c.number % 11;
        float *a = harness_floats(h, rows * c.n, -1, 1);
        float *x = harness_floats(h, rows, -1, 1);
        float *y = ZEROS(h, float, c.n);
        for (cl_uint i = 0; i < rows * c.n; i++)
            y[i % c.n] += a[i] * x[i / c.n];
        CHECK(h, "transposed", .range = {c.n}, .group = {c.group},
              .args = {IN(a, rows * c.n), IN(x, rows), OUT(y, c.n),
                       VALUE(rows), VALUE(c.n)},
              .tolerance = 1e-5);
    }
    return harness_close(h);
}
