// Tangled from the chapter "cpu-matmul"; edit it there.
#include "../fast-matmul/trial.h"

static void measure(const Lesson *cl, const char *name, Version version,
                    Shape shape, cl_uint n)
{
    Gemm gemm;
    const char *problem = gemm_try_open(&gemm, cl, version, shape);
    if (problem)
        lesson_fail("%s: %s", name, problem);
    Trial trial = trial_new(cl, n / 4, n, n);
    Timing timing = trial_measure(&trial, &gemm);
    trial_report(&trial, name, &timing);
    trial_free(&trial);
    gemm_close(&gemm);
}

int main(void)
{
    Lesson cl = lesson_open();
    if (cl.is_gpu && !cl.is_simulator)
        lesson_skip("these kernels are for a CPU");
    Gemm best = gemm_open(&cl, CPU_PANELS);
    cl_uint depth = best.shape.depth, v = gemm_lanes(&cl);
    gemm_close(&best);
    cl_uint n = lesson_size(&cl, 8, 1024, 1024);

    Shape vector = {2048, 128, depth, 1, v};
    Shape block = {2048, 128, depth, 6, 2 * v};
    Shape strip = {2048, 2 * v, depth, 6, 2 * v};
    Shape spilled = {2048, 128, depth, 12, 4 * v};
    measure(&cl, "naive", NAIVE, (Shape){1, 1, 1, 1, 1}, n);
    measure(&cl, "vector", CPU_REGISTERS, vector, n);
    measure(&cl, "block", CPU_REGISTERS, block, n);
    measure(&cl, "spread", CPU_REGISTERS, block, n + 16);
    measure(&cl, "strip", CPU_PANELS, strip, n);
    measure(&cl, "panel", CPU_PANELS, block, n);
    measure(&cl, "spilled", CPU_PANELS, spilled, n);
    lesson_close(&cl);
    return 0;
}
