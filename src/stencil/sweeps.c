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

static void sweep(Harness *h, int version, cl_uint w, cl_uint high,
                  bool timed)
{
    size_t n = (size_t)w * high;
    float *in = harness_floats(h, n, 0, 100), *out = ZEROS(h, float, n);
    sweep_in_c(in, out, w, high);
    Cover c = cover_with(version, w, high, harness_group(h, 256));
    CHECK(h, c.kernel, {c.across, c.down}, {c.wide, c.high},
          {IN(in, n), OUT(out, n), VALUE(w), VALUE(high)},
          .tolerance = 1e-6,
          .timed = {timed ? c.kernel : NULL, 8.0 * n, "GB/s",
                    "a square grid"});
    harness_release(h, 0);
}

int main(int argc, char **argv)
{
    Harness *h = harness_open("kernels/stencil/heat.cl", NULL);
    cl_uint side = sqrt(harness_count(h, 400, 1 << 24, 1 << 26, 4));
    if (argc == 2)
        sweep(h, host_parse_number(argv[1], 1, 4) - 1, 64, 64, false);
    for (int v = SWEEP_POINTS; argc == 1 && v <= SWEEP_ROWS; v++) {
        sweep(h, v, 1, 1, false);
        sweep(h, v, 33, 7, false);
        sweep(h, v, 2, 17, false);
        sweep(h, v, side, side, true);
    }
    return harness_close(h);
}
