// Tangled from the chapter "matmul"; edit it there.
#include "product.h"

int main(int argc, char **argv)
{
    const char *path = argc > 1 ? argv[1] : "kernels/matmul/matmul.cl";
    Harness *h = harness_open(path, NULL);
    size_t n = lesson_size(&h->cl, 16, 384, 1024);
    Product p = product_new(h, n, n, n);

    // time-the-kernels
    const char *kernels[] = {"matmul_v1_global", "matmul_v2_private",
                             "matmul_v3_float4"};
    const char *names[] = {"global", "private", "float4"};
    const size_t columns[] = {1, 1, 4};
    char size[64];
    snprintf(size, sizeof size, "%zu³", n);
    for (size_t i = 0; i < COUNT_OF(kernels); i++) {
        Version v = version_new(h, kernels[i], columns[i], 16);
        check_shapes(h, &v);
        product_time(&h->cl, &p, &v, names[i], size);
    }

    // time-the-shapes
    const char *shapes[] = {"wide", "block", "tall", "driver"};
    const size_t widths[] = {64, 8, 1, 0};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        Version v = version_new(h, kernels[1], 1, widths[i]);
        if (widths[i])
            snprintf(size, sizeof size, "%zu³, %zu×%zu", n, v.local[0],
                     v.local[1]);
        else
            snprintf(size, sizeof size, "%zu³, NULL", n);
        product_time(&h->cl, &p, &v, shapes[i], size);
    }

    return harness_close(h);
}
