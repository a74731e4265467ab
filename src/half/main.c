// Tangled from the chapter "half"; edit it there.
#include "half.h"

int main(void)
{
    Harness *h = harness_open("kernels/half/layer.cl", NULL);
    for (int i = 0; i < LAYERS; i++) {
        Layer layer = layer_case(h, i);

        // try-half-storage
        layer_run_fp32(h, &layer);
        cl_mem w = half_buffer(h, layer.w, layer.m * layer.k);
        cl_mem x = UPLOAD(h, layer.x, layer.k);
        layer_run(h, &layer, (Format){"layer_half", "half", 2, 1e-4,
                                      {VALUE(w), VALUE(x)}});
        layer_run(h, &layer, (Format){"layer_aligned", "aligned", 2, 1e-4,
                                      {VALUE(w), VALUE(x)}});
    }
    return harness_close(h);
}
