// Tangled from the chapter "stencil"; edit it there.
#include "harness.h"

static inline void sweep_in_c(const float *restrict in,
                              float *restrict out, size_t w, size_t h)
{
    memcpy(out, in, w * sizeof *in);
    for (size_t y = 1; y < h; y++) {
        const float *at = in + y * w;
        memcpy(out + y * w, at, w * sizeof *in);
        for (size_t x = 1; y + 1 < h && x + 1 < w; x++)
            out[y * w + x] =
                0.25f * (at[x - 1] + at[x + 1] + at[x - w] + at[x + w]);
    }
}

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    const cl_uint sizes[][2] = {{1, 4},  {8, 11}, {15, 9},     {22, 7},
                                {29, 5}, {36, 3}, {2048, 1024}};
    for (size_t k = 0; k < harness_rows(h, COUNT_OF(sizes)); k++) {
        cl_uint w = sizes[k][0], height = sizes[k][1];
        cl_uint n = w * height, colour = w % 3 % 2;
        float *grid = harness_floats(h, n, 0, 100);
        float *want = ZEROS(h, float, n);
        sweep_in_c(grid, want, w, height);
        for (cl_uint i = 0; i < n; i++)
            if ((i % w + i / w) % 2 != colour)
                want[i] = grid[i];
        CHECK(h, "red_black", .range = {w, height},
              .group = {harness_group(h, w > 64 ? 256 : 8), 1},
              .args = {IN_OUT(grid, want, n), VALUE(w), VALUE(height),
                       VALUE(colour)},
              .tolerance = 1e-5);
    }
    return harness_close(h);
}
