// Tangled from the chapter "int4"; edit it there.
#include "int4.h"

int main(void)
{
    Layer layer = layer_make(4096, 256), copy = layer;
    size_t count = (size_t)layer.m * layer.k;
    copy.w = host_alloc(count, sizeof(float));
    for (int g = 256; g >= 8; g /= 2) {
        cl_uchar codes[256];
        memcpy(copy.w, layer.w, count * sizeof(float));
        for (size_t i = 0; i < count; i += g)
            quantize_group(copy.w + i, codes, g);
        float *y = layer_product(&copy);
        double error = layer_error(&layer, y);
        printf("groups of %3d: %.4f bits a weight, error %4.1f%%\n", g,
               4 + 16.0 / g, error);
        report_value(report_name("error_%d", g), error, "%");
        free(y);
    }
    free(copy.w);
    free(layer.exact);
    free(layer.x);
    free(layer.w);
    return 0;
}
