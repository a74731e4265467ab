// Tangled from the chapter "cpu-matmul"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (cl_uint k = 1; k < 40; k += 18) {
        float *a = harness_floats(h, 20 * k, -1, 1), c[20 * 8] = {0};
        float *strip = harness_floats(h, 8 * k, -1, 1);
        for (size_t i = 0; i < COUNT_OF(c); i++)
            for (size_t p = 0; p < k; p++)
                c[i] += a[i / 8 * k + p] * strip[p * 8 + i % 8];
        CHECK(h, "micro", .range = {5}, .group = {1}, .tolerance = 1e-4,
              .args = {IN(a, 20 * k), IN(strip, 8 * k),
                       OUT(c, COUNT_OF(c)), VALUE(k)});
    }
    return harness_close(h);
}
