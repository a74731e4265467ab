// Tangled from the chapter "local-memory"; edit it there.
#include "product.h"

static void count_loads(Harness *h, const char *name, size_t tile,
                        size_t sharers, const char *label)
{
    Product p = product_new(h, 64, 64, 64);
    RUN(h, name, .range = {p.N, p.M}, .group = {tile, tile},
        .args = {VALUE(p.a), VALUE(p.b), VALUE(p.c), VALUE(p.M),
                 VALUE(p.N), VALUE(p.K)});
    size_t count = (size_t)p.M * p.N;
    float *counts = DOWNLOAD(h, float, p.c, count);
    double total = 0;
    for (size_t i = 0; i < count; i++)
        total += counts[i];
    check_that(total == 2.0 * count * p.K / sharers,
               "%s: unexpected number of loads", name);
    printf("%-6s %7.0f loads  (%u³)\n", label, total, p.K);
    report_value(label, total, NULL);
}

int main(int argc, char **argv)
{
    bool count = argc == 3 && strcmp(argv[2], "count") == 0;
    host_usage(argc > 3 || count,
               "product TILE count | TILE all|MxNxK KERNEL...");
    Harness *h = harness_open("kernels/local-memory/product.cl", NULL);
    size_t tile = harness_square(h, host_parse_number(argv[1], 1, 32));
    harness_build(h, "-DTILE=%zu -DCOUNT=%d", tile, count);
    report_value("tile", tile, NULL);
    if (count) {
        count_loads(h, "product_v1_direct", tile, 1, "direct");
        count_loads(h, "product_v2_tiled", tile, tile, "tiled");
        return harness_close(h);
    }
    cl_uint n = lesson_size(&h->cl, 16, 384, 1024);
    for (Size s = {{n, n, n}, .given = argv[2]}; next_size(h, &s);) {
        Product p = product_new(h, s.rows, s.columns, s.depth);
        for (char **name = argv + 3; *name; name++)
            CHECK(h, *name, {p.N, p.M}, {tile, tile},
                  {VALUE(p.a), VALUE(p.b), OUT(p.want, s.n), VALUE(p.M),
                   VALUE(p.N), VALUE(p.K)}, .tolerance = 1e-3,
                  .timed = {harness_last_word(*name), 2.0 * s.n * p.K,
                            .unit = "GFLOP/s"});
    }
    return harness_close(h);
}
