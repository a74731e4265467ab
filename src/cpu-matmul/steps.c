// Tangled from the chapter "cpu-matmul"; edit it there.
#include "../fast-matmul/trial.h"

static void measure(Harness *h, const char *name, Version version,
                    Shape shape, cl_uint n)
{
    Gemm gemm;
    CL_CHECK(gemm_build(&gemm, &h->cl, version, shape, false));
    Trial trial = trial_new(h, n / 4, n, n);
    trial_measure(h, &trial, &gemm, name);
    gemm_close(&gemm);
}

int main(void)
{
    Harness *h = harness_open(NULL, NULL);
    if (h->cl.is_gpu && !h->cl.is_simulator)
        lesson_skip("these kernels are for a CPU");
    Gemm best = gemm_open(&h->cl, CPU_PANELS);
    cl_uint depth = best.shape.depth, v = gemm_lanes(&h->cl);
    gemm_close(&best);
    cl_uint n = lesson_size(&h->cl, 8, 1024, 1024);

    Shape vector = {2048, 128, depth, 1, v};
    Shape block = {2048, 128, depth, 6, 2 * v};
    Shape strip = {2048, 2 * v, depth, 6, 2 * v};
    Shape spilled = {2048, 128, depth, 12, 4 * v};
    measure(h, "naive", NAIVE, (Shape){1, 1, 1, 1, 1}, n);
    measure(h, "vector", CPU_REGISTERS, vector, n);
    measure(h, "block", CPU_REGISTERS, block, n);
    measure(h, "spread", CPU_REGISTERS, block, n + 16);
    measure(h, "strip", CPU_PANELS, strip, n);
    measure(h, "panel", CPU_PANELS, block, n);
    measure(h, "spilled", CPU_PANELS, spilled, n);
    return harness_close(h);
}
