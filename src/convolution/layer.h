// Tangled from the chapter "convolution"; edit it there.
#ifndef CONVOLUTION_LAYER_H
#define CONVOLUTION_LAYER_H

#include "harness.h"

typedef struct {
    int batch, height, width, in_channels;
    int out_channels, size, stride, padding;
    int out_height, out_width;
} Shape;

static float output_at(Shape s, bool depthwise, const float *in,
                       const float *filter, int index)
{
    int o = index % s.out_channels, pixel = index / s.out_channels;
    int x = pixel % s.out_width, row = pixel / s.out_width;
    int y = row % s.out_height, picture = row / s.out_height;
    int first = depthwise ? o : 0;
    int depth = depthwise ? 1 : s.in_channels;
    double sum = 0;
    for (int tap = 0; tap < s.size * s.size; tap++) {
        int iy = y * s.stride - s.padding + tap / s.size;
        int ix = x * s.stride - s.padding + tap % s.size;
        if (iy < 0 || iy >= s.height || ix < 0 || ix >= s.width)
            continue;
        int at = (picture * s.height + iy) * s.width + ix;
        for (int c = 0; c < depth; c++)
            sum += (double)in[at * s.in_channels + first + c] *
                   filter[(tap * depth + c) * s.out_channels + o];
    }
    return (float)sum;
}

// Each output is a sum of `terms` products, padding included.
static inline Rounds layer_rounds(Harness *h, Shape s, bool depthwise,
                                  const char *timed)
{
    int terms = s.size * s.size * (depthwise ? 1 : s.in_channels);
    int inputs = s.batch * s.height * s.width * s.in_channels;
    int weights = terms * s.out_channels;
    int n = s.batch * s.out_height * s.out_width * s.out_channels;
    float *in = harness_floats(h, inputs, -1, 1);
    float *filter = harness_floats(h, weights, -0.5f, 0.5f);
    float *out = ZEROS(h, float, n);
    int step = n < 100000 ? 1 : 61;
    for (int i = n - 1; i >= 0; i -= step)
        out[i] = output_at(s, depthwise, in, filter, i);
    const char *size =
        harness_text(h, "%d×%d²×%d", s.batch, s.height, s.in_channels);
    return (Rounds){{IN(in, inputs), IN(filter, weights),
                     OUT_SAMPLED(out, n, step)},
                    .tolerance = 1e-4,
                    .timed = {timed, 2.0 * n * terms, "GFLOP/s", size}};
}

static inline Shape layer_shape(const int n[8])
{
    Shape s = {n[0], n[1], n[2], n[3], n[4], n[5], n[6], n[7], 0, 0};
    s.out_height = (s.height + 2 * s.padding - s.size) / s.stride + 1;
    s.out_width = (s.width + 2 * s.padding - s.size) / s.stride + 1;
    return s;
}

// Batch, height, width, channels in and out, size, stride, padding.
static const int SHAPES[][8] = {
    {1, 1, 1, 1, 1, 1, 1, 0},   // one of everything
    {1, 1, 1, 2, 3, 3, 1, 1},   // nearly all padding
    {2, 5, 7, 3, 5, 3, 2, 1},   // a batch, with a stride
    {1, 6, 9, 1, 2, 5, 3, 2},   // a larger window
    {1, 5, 4, 2, 17, 2, 1, 0},  // an even window
    {1, 3, 4, 36, 4, 3, 2, 1},  // deeper than a tile
    {1, 5, 13, 7, 65, 1, 1, 0}, // one row and column past a block
};

enum { TIMED = COUNT_OF(SHAPES) };

static inline Shape layer_case(const Lesson *cl, int i)
{
    int side = lesson_size(cl, 4, 28, 56);
    int c = lesson_size(cl, 4, 64, 128);
    size_t bytes = sizeof(float) * side * side * 9 * c;
    int batch = lesson_fit(cl, lesson_size(cl, 1, 1, 8), bytes);
    const int timed[] = {batch, side, side, c, c, 3, 1, 1};
    return layer_shape(i < TIMED ? SHAPES[i] : timed);
}

#endif
