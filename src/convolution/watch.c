// Tangled from the chapter "convolution"; edit it there.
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

int main(int argc, char **argv)
{
    Harness *h = harness_open("kernels/convolution/conv.cl", "-DSIDE=4");
    Shape s = {1, 5, 5, 1, 1, 3, 2, 1, 3, 3};
    float filter[] = {1, 0, -1, 2, 0, -2, 1, 0, -1};
    float in[25], out[9], patches[81];
    for (int i = 0; i < 25; i++)
        in[i] = (i % 5 + 1) * (i / 5 + 1) % 7;
    for (int i = 0; i < 81; i++) {
        float one_tap[9] = {0};
        one_tap[i % 9] = 1;
        patches[i] = output_at(s, false, in, one_tap, i / 9);
        out[i / 9] = output_at(s, false, in, filter, i / 9);
    }
    if (argc == 2 && strcmp(argv[1], "im2col") == 0)
        CHECK(h, "im2col", .range = {9, 3, 3}, .group = {9, 1, 1},
              .args = {IN(in, 25), OUT(patches, 81), VALUE(s)});
    else
        CHECK(h, "conv_v1_direct", .range = {1, 3, 3}, .group = {1, 3, 1},
              .args = {IN(in, 25), IN(filter, 9), OUT(out, 9), VALUE(s)});
    return harness_close(h);
}
