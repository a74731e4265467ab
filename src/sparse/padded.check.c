// Tangled from the chapter "sparse"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {.large = 1 << 19}; next_case(h, &c, 64);) {
        cl_uint width = 2 + c.number % 5, all = width * c.n;
        int32_t *column = harness_ints(h, all, 0, c.n - 1);
        float *value = harness_floats(h, all, -1, 1);
        float *x = harness_floats(h, c.n, -1, 1);
        float *y = ZEROS(h, float, c.n);
        for (cl_uint k = 0; k < all; k++)
            y[k % c.n] += value[k] * x[column[k]];
        CHECK(h, "padded", .range = {c.n}, .group = {c.group},
              .args = {IN(column, all), IN(value, all), VALUE(c.n),
                       VALUE(width), IN(x, c.n), OUT(y, c.n)},
              .tolerance = 1e-5);
    }
    return harness_close(h);
}
