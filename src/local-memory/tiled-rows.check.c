// Tangled from the chapter "local-memory"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, "-DTILE=4");
    const cl_uint shapes[][3] = {
        {7, 9, 5}, {1, 1, 1}, {17, 15, 13}, {192, 192, 100}};
    for (size_t s = 0; s < harness_rows(h, COUNT_OF(shapes)); s++) {
        cl_uint M = shapes[s][0], N = shapes[s][1], K = shapes[s][2];
        float *a = harness_floats(h, M * K, -1, 1);
        float *bt = harness_floats(h, K * N, -1, 1);
        float *c = ZEROS(h, float, M * N);
        for (size_t i = 0; i < M * N; i++)
            for (size_t p = 0; p < K; p++)
                c[i] += a[i / N * K + p] * bt[i % N * K + p];
        CHECK(h, "tiled_rows", .range = {N, M},
              .group = {4, 4}, .tolerance = 1e-4,
              .args = {IN(a, M * K), IN(bt, K * N), OUT(c, M * N),
                       VALUE(M), VALUE(N), VALUE(K)});
    }
    return harness_close(h);
}
