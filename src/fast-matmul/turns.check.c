// Tangled from the chapter "fast-matmul"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (cl_uint k = 16; k <= 112; k += 48) {
        float *a = harness_floats(h, 16 * k, -1, 1);
        float *x = harness_floats(h, k, -1, 1), y[16] = {0};
        for (size_t i = 0; i < 16 * k; i++)
            y[i / k] += a[i] * x[i % k];
        CHECK(h, "turns", .range = {16}, .group = {16},
              .args = {IN(a, 16 * k), IN(x, k), OUT(y, 16), VALUE(k)},
              .tolerance = 1e-4);
    }
    return harness_close(h);
}
