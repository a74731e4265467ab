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

static void check(Harness *h, const char *name, size_t tile, Product p,
                  const char *label)
{
    CHECK(h, name, {p.N, p.M}, {tile, tile},
          {VALUE(p.a), VALUE(p.b), OUT(p.want, p.M * p.N), VALUE(p.M),
           VALUE(p.N), VALUE(p.K)}, .tolerance = 1e-3,
          .timed = {label, 2.0 * p.M * p.N * p.K, "GFLOP/s",
                    harness_text(h, "%u³, %zu×%zu", p.M, tile, tile)});
}

int main(int argc, char **argv)
{
    bool count = argc == 2 && strcmp(argv[1], "count") == 0;
    host_usage(argc == 1 || argc == 6 || count,
               "product [count | KERNEL TILE M N K]");
    Harness *h = harness_open("kernels/local-memory/product.cl", NULL);
    size_t wanted = argc == 6 ? host_parse_number(argv[2], 1, 32) : 16;
    size_t tile = harness_square(h, wanted);
    harness_build(h, report_name("-DTILE=%zu -DCOUNT=%d", tile, count));
    if (argc == 6) {
        Product p = product_new(h, host_parse_number(argv[3], 1, 1024),
                                host_parse_number(argv[4], 1, 1024),
                                host_parse_number(argv[5], 1, 1024));
        check(h, argv[1], tile, p, NULL);
        printf("%s, tile %zu: correct\n", argv[1], tile);
    } else if (count) {
        count_loads(h, "product_v1_direct", tile, 1, "direct");
        count_loads(h, "product_v2_tiled", tile, tile, "tiled");
        report_value("tile", tile, NULL);
    } else {
        cl_uint n = lesson_size(&h->cl, 16, 384, 1024);
        for (Size s = {.large = {n, n, n}}; next_size(h, &s);) {
            Product p = product_new(h, s.rows, s.columns, s.depth);
            check(h, "product_v1_direct", tile, p, "direct");
            check(h, "product_v2_tiled", tile, p, "tiled");
        }
    }
    return harness_close(h);
}
