// Tangled from the chapter "half"; edit it there.
#include "half.h"

int main(void)
{
    Harness *h = harness_open("kernels/half/layer.cl", NULL);
    for (int i = 0; i < LAYERS; i++) {
        Layer layer = layer_case(h, i);

        // try-half-storage
        cl_uint count = layer.m * layer.k;
        cl_mem w = UPLOAD(h, layer.w, count), x = UPLOAD(h, layer.x, layer.k);
        layer_run(h, &layer, "layer_float", "fp32", w, x, 4, 1e-4);
        w = half_buffer(h, layer.w, count);
        layer_run(h, &layer, "layer_half", "half", w, x, 2, 1e-4);
        layer_run(h, &layer, "layer_aligned", "aligned", w, x, 2, 1e-4);
    }
    return harness_close(h);
}
