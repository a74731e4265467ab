// Tangled from the chapter "cpu-matmul"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    const cl_uint shapes[][2] = {
        {3, 16}, {1, 1}, {7, 9}, {13, 31}, {1500, 2001}};
    for (size_t i = 0; i < harness_rows(h, COUNT_OF(shapes)); i++) {
        cl_uint k = shapes[i][0], n = shapes[i][1];
        size_t strips = divide_up(n, 8), all = strips * k * 8;
        float *b = harness_floats(h, k * n, 1, 2);
        float *packed = ZEROS(h, float, all);
        for (size_t e = 0; e < k * n; e++)
            packed[(e % n / 8 * k + e / n) * 8 + e % n % 8] = b[e];
        CHECK(h, "strips", .range = {strips, k}, .group = {1, 1},
              .args = {IN(b, k * n), OUT(packed, all), VALUE(k),
                       VALUE(n)});
    }
    return harness_close(h);
}
