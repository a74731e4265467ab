// Tangled from the chapter "fast-matmul"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    const cl_uint shapes[][3] = {
        {7, 9, 5}, {1, 1, 1}, {31, 33, 37}, {400, 400, 200}};
    for (size_t s = 0; s < harness_rows(h, COUNT_OF(shapes)); s++) {
        cl_uint m = shapes[s][0], n = shapes[s][1], k = shapes[s][2];
        float *a = harness_floats(h, m * k, -1, 1);
        float *b = harness_floats(h, k * n, -1, 1);
        float *c = ZEROS(h, float, m * n);
        for (size_t i = 0; i < m * n; i++)
            for (size_t p = 0; p < k; p++)
                c[i] += a[i / n * k + p] * b[p * n + i % n];
        CHECK(h, "block", .range = {(n + 3) / 4, (m + 3) / 4},
              .group = {1, 1}, .tolerance = 1e-4,
              .args = {IN(a, m * k), IN(b, k * n), OUT(c, m * n),
                       VALUE(m), VALUE(n), VALUE(k)});
    }
    return harness_close(h);
}
