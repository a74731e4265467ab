// Tangled from the chapter "softmax"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {.large = 2099}; next_case(h, &c, 64);) {
        cl_uint inner = c.n == c.large ? c.n : 3, lines = 2 * inner;
        cl_uint length = c.n % 200, slab = length * inner, n = 2 * slab;
        float *x = harness_floats(h, n, -300, 300);
        float *y = ZEROS(h, float, n);
        double *sums = ZEROS(h, double, lines);
        for (size_t i = 0; i < n; i++)
            sums[i / slab * inner + i % inner] += exp(x[i]);
        for (size_t i = 0; i < n; i++)
            y[i] = x[i] - log(sums[i / slab * inner + i % inner]);
        CHECK(h, "log_softmax", .range = {lines}, .group = {c.group},
              .args = {IN(x, n), OUT(y, n), VALUE(lines), VALUE(length),
                       VALUE(inner)},
              .tolerance = 1e-4);
    }
    return harness_close(h);
}
