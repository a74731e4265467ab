// Tangled from the chapter "convolution"; edit it there.
#include "layer.h"

int main(int argc, char **argv)
{
    Harness *h =
        harness_open("kernels/convolution/conv.cl", "-DSIDE=4");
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
        CHECK(h, "im2col", {9, 3, 3}, {9, 1, 1},
              {IN(in, 25), OUT(patches, 81), VALUE(s)});
    else
        CHECK(h, "conv_v1_direct", {1, 3, 3}, {1, 3, 1},
              {IN(in, 25), IN(filter, 9), OUT(out, 9), VALUE(s)});
    return harness_close(h);
}
