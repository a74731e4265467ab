// Tangled from the chapter "convolution"; edit it there.
#include "layer.h"

// Batch, height, width, channels in and out, size, stride, padding.
static const int SHAPES[][8] = {
    {1, 1, 1, 1, 1, 1, 1, 0},   // one of everything
    {1, 1, 1, 2, 3, 3, 1, 1},   // nearly all padding
    {2, 5, 7, 3, 5, 3, 2, 1},   // a batch, with a stride
    {1, 6, 9, 1, 2, 5, 3, 2},   // a larger window
    {1, 5, 4, 2, 17, 2, 1, 0},  // an even window
    {1, 5, 13, 7, 65, 1, 1, 0}, // one row and column past a block
};

static void try_shape(Harness *h, size_t side, size_t rows, Shape s,
                      const char *timed)
{
    s.in_channels = round_up(s.in_channels, 4);
    s.out_channels = round_up(s.out_channels, 4);
    size_t M = s.batch * s.out_height * s.out_width;
    Rounds r = layer_rounds(h, s, false, timed);
    while (next_round(h, &r))
        r.ms = RUN(h, "conv_v4_taps",
                   {s.out_channels / 4, divide_up(M, rows)}, {side, side},
                   {VALUE(r.buffer[0]), VALUE(r.buffer[1]),
                    VALUE(r.buffer[2]), VALUE(s)});
}

int main(void)
{
    Harness *h = harness_open("kernels/convolution/taps.cl", NULL);
    size_t side = harness_square(h, lesson_size(&h->cl, 2, 8, 8));
    Shape deep = layer_shape((int[]){1, 3, 4, 36, 4, 3, 2, 1});
    for (size_t rows = 4; rows <= 8; rows *= 2) {
        harness_build(h, report_name("-DSIDE=%zu -DROWS=%zu", side, rows));
        for (size_t i = 0; i < COUNT_OF(SHAPES); i++)
            try_shape(h, side, rows, layer_shape(SHAPES[i]), NULL);
        try_shape(h, side, rows, deep, NULL);
        try_shape(h, side, rows, layer_to_time(&h->cl),
                  rows == 4 ? "quads" : "taller");
    }
    return harness_close(h);
}
