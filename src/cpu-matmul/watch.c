// Tangled from the chapter "cpu-matmul"; edit it there.
#include "harness.h"

int main(void)
{
    Harness *h = harness_open("kernels/cpu-matmul/cpu.cl",
                              "-DTILE_N=8 -DDEPTH=2 -DITEM_M=2 "
                              "-DITEM_N=4 -DLANES=4 -DUNROLL=1");
    cl_uint m = 2, n = 8, k = 2;
    float a[] = {1, 0, 1, 1}, b[16], c[16];
    for (int i = 0; i < 16; i++) {
        b[i] = i;
        c[i] = i < 8 ? b[i] : b[i - 8] + b[i];
    }
    CHECK(h, "cpu_panels", .range = {1, 1}, .group = {1, 1},
          .args = {IN(a, 4), IN(b, 16), OUT(c, 16), VALUE(m), VALUE(n),
                   VALUE(k)});
    return harness_close(h);
}
