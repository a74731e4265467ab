// Tangled from the chapter "convolution"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {.large = 1001}; next_case(h, &c, 8);) {
        cl_int side = c.n == c.large ? c.n : c.n % 22;
        cl_int channels = 5, half = (side + 1) / 2;
        int n = side * side * channels, kept = half * half * channels;
        float *in = harness_floats(h, n, -4, 1);
        float *out = harness_floats(h, kept, -9, -9);
        for (int i = 0; i < n; i++) {
            int x = i / channels % side, y = i / channels / side;
            int at = (y / 2 * half + x / 2) * channels + i % channels;
            out[at] = fmaxf(out[at], in[i]);
        }
        CHECK(h, "pool", .range = {channels, half, half},
              .group = {c.group, 1, 1},
              .args = {IN(in, n), OUT(out, kept), VALUE(side),
                       VALUE(channels)});
    }
    return harness_close(h);
}
