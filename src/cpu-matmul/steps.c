// Tangled from the chapter "cpu-matmul"; edit it there.
#include "../fast-matmul/trial.h"

static void measure(Harness *h, const char *name, Version version,
                    Shape shape, const Trial *trial)
{
    Gemm gemm;
    CL_CHECK(gemm_build(&gemm, &h->cl, version, shape, false));
    trial_measure(h, trial, &gemm, name);
    gemm_close(&gemm);
}

int main(void)
{
    Harness *h = harness_open(NULL, NULL);
    if (h->cl.is_gpu && !h->cl.is_simulator)
        lesson_skip_device("these kernels are for a CPU");
    Gemm best = gemm_open(&h->cl, CPU_PANELS);
    cl_uint depth = best.shape.depth, v = gemm_lanes(&h->cl);
    gemm_close(&best);
    cl_uint n = lesson_size(&h->cl, 8, 1024, 1024);
    cl_uint rows = harness_count(h, 16, 32768, 0, n * sizeof(float));
    Trial usual = trial_new(h, n / 4, n, n);
    Trial spread = trial_new(h, n / 4 + 4, n + 16, n + 16);
    Trial tall = trial_new(h, rows, n / 8, n);

    Shape vector = {2048, 128, depth, 1, v};
    Shape block = {2048, 128, depth, 6, 2 * v};
    Shape strip = {2048, 2 * v, depth, 6, 2 * v};
    Shape spilled = {2048, 128, depth, 12, 4 * v};
    measure(h, "naive", NAIVE, (Shape){1, 1, 1, 1, 1}, &usual);
    measure(h, "vector", CPU_REGISTERS, vector, &usual);
    measure(h, "block", CPU_REGISTERS, block, &usual);
    measure(h, "spread", CPU_REGISTERS, block, &spread);
    measure(h, "strip", CPU_PANELS, strip, &usual);
    measure(h, "panel", CPU_PANELS, block, &usual);
    measure(h, "unrolled", CPU_UNROLLED, block, &usual);
    measure(h, "tall-strip", CPU_PANELS, strip, &tall);
    measure(h, "tall-panel", CPU_PANELS, block, &tall);
    measure(h, "spilled", CPU_PANELS, spilled, &usual);
    return harness_close(h);
}
