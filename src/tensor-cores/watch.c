// Tangled from the chapter "tensor-cores"; edit it there.
#include "harness.h"

int main(void)
{
    Harness *h = harness_open("kernels/tensor-cores/watch.cl", "-DINT8=1");
    cl_int c[16 * 8];
    for (int i = 0; i < 16 * 8; i++)
        c[i] = i / 8 % 8 * 4 + i % 8 / 2;
    CHECK(h, "holders", {32}, {32}, {OUT(c, 16 * 8)});
    return harness_close(h);
}
