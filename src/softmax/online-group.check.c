// Tangled from the chapter "softmax"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {.large = 1000}; next_case(h, &c, 64);) {
        cl_uint length = c.n, rows = c.n == c.large ? 512 : 3;
        float *x = harness_floats(h, rows * length, -2, 2);
        float *out = ZEROS(h, float, rows);
        for (size_t row = 0; row < rows; row++) {
            double sum = 0;
            for (size_t k = row * length; k < (row + 1) * length; k++)
                sum += exp(x[k] += 200 - 200.0f * (row % 3));
            out[row] = log(sum);
        }
        CHECK(h, "log_sum_exp", .range = {rows * c.group},
              .group = {c.group}, .tolerance = 1e-5,
              .args = {IN(x, rows * length), OUT(out, rows),
                       VALUE(length)});
    }
    return harness_close(h);
}
