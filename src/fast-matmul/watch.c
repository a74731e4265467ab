// Tangled from the chapter "fast-matmul"; edit it there.
#include "harness.h"

int main(void)
{
    Harness *h = harness_open("kernels/fast-matmul/registers.cl",
                              "-DTILE_M=8 -DTILE_N=8 -DDEPTH=2 "
                              "-DITEM_M=2 -DITEM_N=2");
    cl_uint side = 8, k = 4;
    float a[32], b[32], c[64] = {0};
    for (int i = 0; i < 32; i++) {
        a[i] = i % 5;
        b[i] = i % 3;
    }
    for (int i = 0; i < 64; i++)
        for (int p = 0; p < 4; p++)
            c[i] += a[i / 8 * 4 + p] * b[p * 8 + i % 8];
    CHECK(h, "registers", .range = {4, 4}, .group = {4, 4},
          .args = {IN(a, 32), IN(b, 32), OUT(c, 64), VALUE(side),
                   VALUE(side), VALUE(k)});
    return harness_close(h);
}
