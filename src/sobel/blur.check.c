// Tangled from the chapter "sobel"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    const int shapes[][2] = {{1, 1}, {15, 17}, {37, 5}, {509, 255}};
    for (size_t s = 0; s < harness_rows(h, COUNT_OF(shapes)); s++) {
        int w = shapes[s][0], tall = shapes[s][1];
        uint8_t *in = harness_bytes(h, 4 * w * tall, 0, 255);
        uint8_t *out = ZEROS(h, uint8_t, 4 * w * tall);
        for (int i = 0; i < 4 * w * tall; i++) {
            int x = i / 4 % w, y = i / 4 / w, sum = 0;
            for (int dy = -1; dy <= 1; dy++)
                for (int dx = -1; dx <= 1; dx++) {
                    int col = x + dx < 0 || x + dx == w ? x : x + dx;
                    int row = y + dy < 0 || y + dy == tall ? y : y + dy;
                    sum += (dx ? 1 : 2) * (dy ? 1 : 2) *
                           in[4 * (row * w + col) + i % 4];
                }
            out[i] = (sum + 8) / 16;
        }
        CHECK(h, "blur", .range = {w, tall}, .group = {8, 4},
              .args = {IN_IMAGE(in, w, tall), OUT_IMAGE(out, w, tall)},
              .tolerance = 1);
    }
    return harness_close(h);
}
