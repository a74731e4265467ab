// Tangled from the chapter "local-memory"; edit it there.
#include "product.h"

static void count_loads(Harness *h, const Product *p, const Version *v,
                        size_t sharers, const char *label)
{
    size_t count = (size_t)p->M * p->N;
    product_run(&h->cl, p, v);
    float *counts = DOWNLOAD(h, float, p->c, count);
    double total = 0;
    for (size_t i = 0; i < count; i++)
        total += counts[i];
    check_that(total == 2.0 * count * p->K / sharers,
               "%s: unexpected number of loads", v->name);
    printf("%-6s %7.0f loads  (%u³)\n", label, total, p->K);
    report_value(label, total, NULL);
}

static Version square(Harness *h, const char *name, size_t tile)
{
    cl_kernel kernel = harness_kernel(h, name);
    if (lesson_group_size(&h->cl, kernel, 1024) < tile * tile)
        lesson_skip("%s cannot have groups %zu wide", name, tile);
    return (Version){name, kernel, 1, {tile, tile}};
}

static void compare(Harness *h, size_t tile, bool count)
{
    size_t n = count ? 64 : lesson_size(&h->cl, 16, 384, 1024);
    Product p = product_new(h, n, n, n);
    Version direct = square(h, "product_v1_direct", tile);
    Version tiled = square(h, "product_v2_tiled", tile);
    if (count) {
        count_loads(h, &p, &direct, 1, "direct");
        count_loads(h, &p, &tiled, tile, "tiled");
        report_value("tile", tile, NULL);
        return;
    }
    check_shapes(h, &direct);
    check_shapes(h, &tiled);
    const char *size = harness_text(h, "%zu³, %zu×%zu", n, tile, tile);
    product_time(&h->cl, &p, &direct, "direct", size);
    product_time(&h->cl, &p, &tiled, "tiled", size);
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
        Version v = square(h, argv[1], tile);
        Product p = product_new(h, host_parse_number(argv[3], 1, 1024),
                                host_parse_number(argv[4], 1, 1024),
                                host_parse_number(argv[5], 1, 1024));
        product_check(&h->cl, &p, &v);
        printf("%s, tile %zu: correct\n", v.name, tile);
    } else {
        compare(h, tile, count);
    }
    return harness_close(h);
}
