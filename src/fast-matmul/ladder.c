// Tangled from the chapter "fast-matmul"; edit it there.
#include "trial.h"

static Timing measure(Harness *h, const Trial *trial, Version version)
{
    Gemm gemm = gemm_open(&h->cl, version);
    Timing timing =
        trial_measure(h, trial, &gemm, gemm_sources[version].name);
    gemm_close(&gemm);
    return timing;
}

static void measure_all(Harness *h)
{
    Gemm naive = gemm_open(&h->cl, NAIVE);
    Trial trial =
        trial_sized_for(h, &naive, lesson_size(&h->cl, 8, 512, 4096));
    gemm_close(&naive);
    Timing best = {0};
    for (Version version = NAIVE; version <= BUFFERED; version++)
        best = measure(h, &trial, version);
    if (!h->cl.is_gpu || h->cl.is_simulator)
        best = measure(h, &trial, CPU_UNROLLED);
    trial_report(&trial, "best", &best);
}

static void measure_few(Harness *h)
{
    cl_uint side = lesson_size(&h->cl, 8, 64, 512);
    Trial trial = trial_new(h, side, side, 16 * side);
    measure(h, &trial, PAIRED);
    measure(h, &trial, BUFFERED);
}

static void measure_further(Harness *h)
{
    if (!h->cl.is_simulator)
        harness_require_ptx(h, 80, true);
    cl_uint side = lesson_size(&h->cl, 32, 0, 4096);
    Trial trial = trial_new(h, side, side, side);
    for (Version version = BUFFERED; version <= UNPACKED; version++)
        measure(h, &trial, version);
}

int main(int argc, char **argv)
{
    void (*const parts[])(Harness *) = {measure_all, measure_few,
                                        measure_further};
    int part = host_choose(argc, argv, "all|few|further");
    Harness *h = harness_open(NULL, NULL);
    parts[part](h);
    return harness_close(h);
}
