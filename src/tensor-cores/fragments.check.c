// Tangled from the chapter "tensor-cores"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (int round = 0; round < 3; round++) {
        int8_t *a = (int8_t *)harness_bytes(h, 512, 0, 255);
        int8_t *b = (int8_t *)harness_bytes(h, 256, 0, 255);
        cl_int d[128] = {0};
        for (int i = 0; i < 128; i++) {
            int lane = i / 4, r = i % 4, col = lane % 4 * 2 + r % 2;
            for (int p = 0; p < 32; p++) {
                int word = p / 4 % 4, far = p / 16;
                int in_a = 4 * (lane / 4 * 4 + word) + 2 * far + r / 2;
                int in_b = 2 * (col * 4 + word) + far;
                d[i] += a[4 * in_a + p % 4] * b[4 * in_b + p % 4];
            }
        }
        CHECK(h, "fragments", .range = {32}, .group = {32},
              .args = {IN(a, 512), IN(b, 256), OUT(d, 128)});
    }
    return harness_close(h);
}
