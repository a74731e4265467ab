// Tangled from the chapter "half"; edit it there.
#include "half.h"

int main(void)
{
    Harness *h = harness_open("kernels/half/arithmetic.cl", NULL);

    // build-or-skip
    const char *trial = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
                        "kernel void k(global half8 *x) { *x *= *x; }";
    if (h->cl.is_simulator || !lesson_can_build(&h->cl, trial, NULL)) {
        harness_close(h);
        lesson_skip_device(
            "this device cannot compute in half (cl_khr_fp16)");
    }
    bool listed = lesson_has_extension(h->cl.device, "cl_khr_fp16");
    printf("cl_khr_fp16 is %s, and the trial builds\n",
           listed ? "listed" : "not listed");

    for (int i = 0; i < LAYERS; i++) {
        Layer layer = layer_case(h, i);
        cl_mem w = half_buffer(h, layer.w, layer.m * layer.k);
        cl_mem x = half_buffer(h, layer.x, layer.k);
        layer_run(h, &layer, (Format){"layer_all_half", "all-half", 2,
                                      0.05, {VALUE(w), VALUE(x)}});
    }
    return harness_close(h);
}
