// Tangled from the chapter "local-memory"; edit it there.
#include "harness.h"

static void try_kernel(Harness *h, const char *name, size_t tile,
                       cl_uint M, cl_uint N, const char *label)
{
    size_t n = (size_t)M * N;
    float *in = harness_floats(h, n, -1, 1), *out = ZEROS(h, float, n);
    bool is_copy = strcmp(name, "copy") == 0;
    for (size_t i = 0; i < n; i++)
        out[is_copy ? i : i % N * M + i / N] = in[i];

    // launch-over-tiles
    harness_build(h, harness_text(h, "-DTILE=%zu", tile));
    size_t items = lesson_group_size(&h->cl, harness_kernel(h, name), 256);
    if (items < tile)
        lesson_skip("%s cannot have groups %zu wide", name, tile);
    size_t height = items / tile < tile ? items / tile : tile;
    CHECK(h, name, .range = {N, divide_up(M, tile) * height},
          .group = {tile, height},
          .args = {IN(in, n), OUT(out, n), VALUE(M), VALUE(N)},
          .timed = {label, 8.0 * n, "GB/s", report_name("%u×%u", M, N)});
}

int main(int argc, char **argv)
{
    host_usage(argc == 1 || argc == 5, "transpose [KERNEL TILE M N]");
    Harness *h =
        harness_open("kernels/local-memory/transpose.cl", NULL);
    if (argc == 5) {
        try_kernel(h, argv[1], host_parse_number(argv[2], 1, 64),
                   host_parse_number(argv[3], 1, 4096),
                   host_parse_number(argv[4], 1, 4096), NULL);
        printf("%s: correct\n", argv[1]);
        return harness_close(h);
    }
    const char *names[] = {"copy", "transpose_v1_direct",
                           "transpose_v2_tiled", "transpose_v3_padded"};
    const char *labels[] = {"copy", "direct", "tiled", "padded"};
    size_t tile = harness_group(h, 32);
    cl_uint side = lesson_size(&h->cl, 40, 2048, 4096);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        for (Size s = {.large = {side, side}}; next_size(h, &s);)
            try_kernel(h, names[i], tile, s.rows, s.columns, labels[i]);
    return harness_close(h);
}
