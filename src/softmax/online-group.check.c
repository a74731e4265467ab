// Tangled from the chapter "softmax"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {0}; next_case(h, &c, 64);) {
        cl_uint length = c.n;
        float *x = harness_floats(h, 3 * length, -2, 2), out[3];
        for (size_t row = 0; row < 3; row++) {
            double sum = 0;
            for (size_t k = row * length; k < (row + 1) * length; k++)
                sum += exp(x[k] += 200 - 200.0f * row);
            out[row] = log(sum);
        }
        CHECK(h, "log_sum_exp", .range = {3 * c.group},
              .group = {c.group}, .tolerance = 1e-5,
              .args = {IN(x, 3 * length), OUT(out, 3), VALUE(length)});
    }
    return harness_close(h);
}
