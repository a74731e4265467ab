// Tangled from the chapter "stencil"; edit it there.
#include "fast.h"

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
    host_usage(argc == 2 || argc == 3, "sweeps all|HxW [VERSION]");
    int only = argc > 2 ? host_parse_number(argv[2], 1, 4) : 0;
    Harness *h = harness_open("kernels/stencil/heat.cl", NULL);
    cl_uint side = sqrt(harness_count(h, 400, 1 << 24, 1 << 26, 4));
    for (Size s = {{side, side}, .given = argv[1]}; next_size(h, &s);) {
        cl_uint w = s.columns, high = s.rows;
        float *in = harness_floats(h, s.n, 0, 100);
        float *out = ZEROS(h, float, s.n);
        sweep_in_c(in, out, w, high);
        for (int v = SWEEP_POINTS; v <= SWEEP_ROWS; v++) {
            Cover c = cover_with(v, w, high, harness_group(h, 256));
            if (!only || only == v + 1)
                CHECK(h, c.kernel, {c.across, c.down}, {c.wide, c.high},
                      {IN(in, s.n), OUT(out, s.n), VALUE(w),
                       VALUE(high)}, .tolerance = 1e-6,
                      .timed = {c.kernel, 8.0 * s.n, .unit = "GB/s"});
        }
    }
    return harness_close(h);
}
