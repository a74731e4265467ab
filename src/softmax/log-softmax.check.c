// Tangled from the chapter "softmax"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {0}; next_case(h, &c, 64);) {
        cl_uint lines = 6, length = c.n % 200, inner = 3;
        size_t n = lines * length;
        float *x = harness_floats(h, n, -300, 300);
        float *y = ZEROS(h, float, n);
        double sums[2][3] = {{0}};
        for (size_t i = 0; i < n; i++)
            sums[i / (n / 2)][i % 3] += exp(x[i]);
        for (size_t i = 0; i < n; i++)
            y[i] = x[i] - log(sums[i / (n / 2)][i % 3]);
        CHECK(h, "log_softmax", .range = {lines}, .group = {c.group},
              .args = {IN(x, n), OUT(y, n), VALUE(lines), VALUE(length),
                       VALUE(inner)},
              .tolerance = 1e-4);
    }
    return harness_close(h);
}
