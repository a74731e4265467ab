// Tangled from the chapter "matmul"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (cl_uint s = 1; s <= harness_rows(h, 19); s++) {
        cl_uint M = s < 5 ? 3 : 7, N = s < 5 ? s : 9, K = s;
        if (s == 19)
            M = N = K = 259;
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
