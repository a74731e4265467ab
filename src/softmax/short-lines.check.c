// Tangled from the chapter "softmax"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    const cl_uint shapes[][2] = {
        {3, 2}, {1, 1}, {16, 1}, {10, 33}, {10, 10007}};
    for (size_t s = 0; s < harness_rows(h, COUNT_OF(shapes)); s++) {
        cl_uint length = shapes[s][0], inner = shapes[s][1];
        cl_uint lines = 3 * inner, slab = length * inner, n = 3 * slab;
        float *x = harness_floats(h, n, -2, 2), *y = ZEROS(h, float, n);
        double *sums = ZEROS(h, double, lines);
        for (size_t i = 0; i < n; i++) {
            size_t outer = i / slab, line = outer * inner + i % inner;
            bool masked = length > 1 && i % slab < inner && line % 2;
            x[i] = masked ? -INFINITY : x[i] + 200 - 200.0f * outer;
            sums[line] += exp(x[i]);
        }
        for (size_t i = 0; i < n; i++)
            y[i] = exp(x[i]) / sums[i / slab * inner + i % inner];
        CHECK(h, "short_lines", .range = {lines}, .group = {32},
              .args = {IN(x, n), OUT(y, n), VALUE(lines), VALUE(length),
                       VALUE(inner)}, .tolerance = 1e-5);
    }
    return harness_close(h);
}
