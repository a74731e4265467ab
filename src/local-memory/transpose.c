// Tangled from the chapter "local-memory"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    host_usage(argc > 3, "transpose TILE all|MxN KERNEL...");
    Harness *h =
        harness_open("kernels/local-memory/transpose.cl", NULL);
    size_t tile = host_parse_number(argv[1], 1, 64);
    if (strcmp(argv[2], "all") == 0)
        tile = harness_group(h, tile);
    cl_uint side = lesson_size(&h->cl, 40, 2048, 4096);
    for (Size s = {{side, side}, .given = argv[2]}; next_size(h, &s);) {
        cl_uint M = s.rows, N = s.columns, n = s.n;
        float *in = harness_floats(h, n, -1, 1);
        float *out = ZEROS(h, float, n);
        for (int a = 3; a < argc; a++) {
            const char *name = argv[a];
            bool is_copy = strcmp(name, "copy") == 0;
            for (size_t i = 0; i < n; i++)
                out[is_copy ? i : i % N * M + i / N] = in[i];

            // launch-over-tiles
            harness_build(h, "-DTILE=%zu", tile);
            size_t items = lesson_group_size(&h->cl, harness_kernel(h, name), 256);
            if (items < tile)
                lesson_skip("%s cannot have groups %zu wide", name, tile);
            size_t height = items / tile < tile ? items / tile : tile;
            CHECK(h, name, .range = {N, divide_up(M, tile) * height},
                  .group = {tile, height},
                  .args = {IN(in, n), OUT(out, n), VALUE(M), VALUE(N)},
                  .timed = {harness_last_word(name), 8.0 * n, .unit = "GB/s"});
        }
    }
    return harness_close(h);
}
