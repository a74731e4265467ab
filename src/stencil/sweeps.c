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

static void sweep(Harness *h, int version, cl_uint w, cl_uint high,
                  bool timed)
{
    size_t n = (size_t)w * high, group = harness_group(h, 256);
    float *in = harness_floats(h, n, 0, 100), *out = ZEROS(h, float, n);
    sweep_in_c(in, out, w, high);
    Launch ways[] = {
        {"sweep_v1_points", {w, high}, .group = {group, 1}},
        {"sweep_v2_tiles", {w, high},
         .group = {group < 32 ? group : 32, divide_up(group, 32)}},
        {"sweep_v3_strips", {w, divide_up(high, 8)}, .group = {group, 1}},
        {"sweep_v4_rows", {1, high}, .group = {1, 1}}};
    Launch launch = {
        .args = {IN(in, n), OUT(out, n), VALUE(w), VALUE(high)},
        .tolerance = 1e-6};
    launch.kernel = ways[version].kernel;
    memcpy(launch.range, ways[version].range, sizeof launch.range);
    memcpy(launch.group, ways[version].group, sizeof launch.group);
    harness_time(h, &launch, timed ? launch.kernel : NULL, 8.0 * n, "GB/s",
                 "a square grid");
}

int main(int argc, char **argv)
{
    Harness *h = harness_open("kernels/stencil/heat.cl", NULL);
    cl_uint side = lesson_size(harness_lesson(h), 20, 4096, 8192);
    while (lesson_fit(harness_lesson(h), side * side, 4) < side * side)
        side /= 2;
    if (argc == 2)
        sweep(h, host_parse_number(argv[1], 1, 4) - 1, 64, 64, false);
    for (int version = 0; argc == 1 && version < 4; version++) {
        sweep(h, version, 1, 1, false);
        sweep(h, version, 33, 7, false);
        sweep(h, version, 2, 17, false);
        sweep(h, version, side, side, true);
    }
    return harness_close(h);
}
