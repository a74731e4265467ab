// Tangled from the chapter "sobel"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    const int shapes[][2] = {{1, 1}, {15, 17}, {37, 5}, {509, 255}};
    for (size_t s = 0; s < harness_rows(h, COUNT_OF(shapes)); s++) {
        int w = shapes[s][0], tall = shapes[s][1];
        uint8_t *in = harness_bytes(h, 16 * w * tall, 0, 255);
        uint8_t *out = ZEROS(h, uint8_t, 4 * w * tall);
        for (int i = 0; i < 4 * w * tall; i++) {
            int x = i / 4 % w, y = i / 4 / w, row = 8 * w;
            const uint8_t *at = in + 2 * y * row + 8 * x + i % 4;
            out[i] = (at[0] + at[4] + at[row] + at[row + 4] + 2) / 4;
        }
        CHECK(h, "shrink", .range = {w, tall}, .group = {8, 4},
              .args = {IN_IMAGE(in, 2 * w, 2 * tall),
                       OUT_IMAGE(out, w, tall)},
              .tolerance = 1);
    }
    return harness_close(h);
}
