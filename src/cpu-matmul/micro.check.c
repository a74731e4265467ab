// Tangled from the chapter "cpu-matmul"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    const cl_uint shapes[][2] = {
        {20, 1}, {20, 19}, {20, 37}, {20000, 256}};
    for (size_t s = 0; s < harness_rows(h, COUNT_OF(shapes)); s++) {
        cl_uint m = shapes[s][0], k = shapes[s][1];
        float *a = harness_floats(h, m * k, -1, 1);
        float *strip = harness_floats(h, 8 * k, -1, 1);
        float *c = ZEROS(h, float, m * 8);
        for (size_t i = 0; i < m * 8; i++)
            for (size_t p = 0; p < k; p++)
                c[i] += a[i / 8 * k + p] * strip[p * 8 + i % 8];
        CHECK(h, "micro", .range = {m / 4}, .group = {1},
              .args = {IN(a, m * k), IN(strip, 8 * k), OUT(c, m * 8),
                       VALUE(k)},
              .tolerance = 1e-4);
    }
    return harness_close(h);
}
