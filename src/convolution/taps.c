// Tangled from the chapter "convolution"; edit it there.
#include "layer.h"

int main(void)
{
    Harness *h = harness_open("kernels/convolution/taps.cl", NULL);
    size_t side = harness_square(h, lesson_size(&h->cl, 2, 8, 8));
    for (int i = 0; i <= TIMED; i++) {
        Shape s = layer_case(&h->cl, i);
        s.in_channels = round_up(s.in_channels, 4);
        s.out_channels = round_up(s.out_channels, 4);
        size_t M = s.batch * s.out_height * s.out_width;
        Rounds r = layer_rounds(h, s, false, NULL);
        for (size_t rows = 4; rows <= 8; rows *= 2) {
            harness_build(h, "-DSIDE=%zu -DROWS=%zu", side, rows);
            if (i == TIMED)
                r.timed.name = rows == 4 ? "quads" : "taller";
            CHECK(h, "conv_v4_taps",
                  {s.out_channels / 4, divide_up(M, rows)}, {side, side},
                  {r.args[0], r.args[1], r.args[2], VALUE(s)},
                  r.tolerance, .timed = r.timed);
        }
    }
    return harness_close(h);
}
