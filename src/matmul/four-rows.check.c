// Tangled from the chapter "matmul"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    const cl_uint shapes[][3] = {{5, 3, 2}, {1, 1, 1}, {6, 9, 5},
        {4, 2, 7}, {31, 17, 13}, {256, 256, 200}};
    for (size_t s = 0; s < harness_rows(h, COUNT_OF(shapes)); s++) {
        cl_uint M = shapes[s][0], N = shapes[s][1], K = shapes[s][2];
        float *a = harness_floats(h, M * K, -1, 1);
        float *b = harness_floats(h, K * N, -1, 1);
        float *c = ZEROS(h, float, M * N);
        for (size_t i = 0; i < M * N; i++)
            for (size_t p = 0; p < K; p++)
                c[i] += a[i / N * K + p] * b[p * N + i % N];
        CHECK(h, "four_rows", .range = {N, divide_up(M, 4)},
              .group = {8, 4}, .tolerance = 1e-4,
              .args = {IN(a, M * K), IN(b, K * N), OUT(c, M * N),
                       VALUE(M), VALUE(N), VALUE(K)});
    }
    return harness_close(h);
}
