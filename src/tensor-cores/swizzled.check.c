// Tangled from the chapter "tensor-cores"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    const cl_uint shapes[][2] = {
        {13, 7}, {1, 1}, {31, 65}, {64, 33}, {2000, 2001}};
    for (size_t s = 0; s < harness_rows(h, COUNT_OF(shapes)); s++) {
        cl_uint k = shapes[s][0], n = shapes[s][1];
        float *b = harness_floats(h, k * n, -1, 1);
        float *bt = ZEROS(h, float, n * k);
        for (size_t i = 0; i < k * n; i++)
            bt[i % n * k + i / n] = b[i];
        CHECK(h, "swizzled", .range = {n, 4 * divide_up(k, 32)},
              .group = {32, 4},
              .args = {IN(b, k * n), OUT(bt, n * k), VALUE(k), VALUE(n),
                       LOCAL(float, 1024)});
    }
    return harness_close(h);
}
