// Tangled from the chapter "matmul"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (cl_uint K = 1; K <= 18; K++) {
        cl_uint M = K < 5 ? 3 : 7, N = K < 5 ? K : 9;
        float *a = harness_floats(h, M * K, -1, 1);
        float *bt = harness_floats(h, K * N, -1, 1);
        float *c = ZEROS(h, float, M * N);
        for (size_t i = 0; i < M * N; i++)
            for (size_t p = 0; p < K; p++)
                c[i] += a[i / N * K + p] * bt[i % N * K + p];
        CHECK(h, "by_rows", .range = {N, M},
              .group = {8, 4}, .tolerance = 1e-4,
              .args = {IN(a, M * K), IN(bt, K * N), OUT(c, M * N),
                       VALUE(M), VALUE(N), VALUE(K)});
    }
    return harness_close(h);
}
