// Tangled from the chapter "half"; edit it there.
#include "half.h"
#include "layer.h"

static void experiment(const Lesson *cl, Layer *layer,
                       cl_program program)
{
    cl_uint count = layer->m * layer->k;
    cl_mem w = half_buffer(cl, program, layer->w, count);
    cl_mem x = half_buffer(cl, program, layer->x, layer->k);
    for (size_t i = 0; i < count; i++)
        layer->w[i] = round_to_half(layer->w[i]);
    for (size_t i = 0; i < layer->k; i++)
        layer->x[i] = round_to_half(layer->x[i]);
    float *want = layer_product(layer);
    cl_kernel kernel = lesson_kernel(program, "layer_all_half");
    SET_ARG(kernel, 3, w);
    SET_ARG(kernel, 4, x);
    layer_run(cl, layer, kernel, "all-half", want, 0.05, 2.0 * count);
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseMemObject(x));
    CL_CHECK(clReleaseMemObject(w));
    free(want);
}

int main(void)
{
    Lesson cl = lesson_open();

    // build-or-skip
    const char *trial = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
                        "kernel void k(global half8 *x) { *x *= *x; }";
    if (cl.is_simulator || !lesson_can_build(&cl, trial, NULL)) {
        lesson_close(&cl);
        lesson_skip("this device cannot compute in half (cl_khr_fp16)");
    }
    cl_program program =
        lesson_build(&cl, "kernels/half/arithmetic.cl", NULL);
    printf("cl_khr_fp16 is %s, and the kernel builds\n",
           lesson_has_extension(cl.device, "cl_khr_fp16") ? "listed"
                                                          : "not listed");

    layer_sweep(&cl, program, experiment);
    CL_CHECK(clReleaseProgram(program));
    lesson_close(&cl);
    return 0;
}
