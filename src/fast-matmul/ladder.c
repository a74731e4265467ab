// Tangled from the chapter "fast-matmul"; edit it there.
#include "trial.h"

static Timing measure(const Lesson *cl, Version version, Trial *trial)
{
    Gemm gemm = gemm_open(cl, version);
    Timing timing = trial_measure(trial, &gemm);
    trial_report(trial, gemm_name(version), &timing);
    gemm_close(&gemm);
    return timing;
}

static Trial measure_all(const Lesson *cl)
{
    Gemm naive = gemm_open(cl, NAIVE);
    Trial trial = trial_sized_for(&naive, lesson_size(cl, 8, 512, 4096));
    gemm_close(&naive);
    Timing best = {0};
    for (Version version = NAIVE; version <= BUFFERED; version++)
        best = measure(cl, version, &trial);
    if (!cl->is_gpu || cl->is_simulator)
        best = measure(cl, CPU_PANELS, &trial);
    trial_report(&trial, "best", &best);
    return trial;
}

static Trial measure_few(const Lesson *cl)
{
    cl_uint side = lesson_size(cl, 8, 64, 512);
    Trial trial = trial_new(cl, side, side, 16 * side);
    measure(cl, PAIRED, &trial);
    measure(cl, BUFFERED, &trial);
    return trial;
}

int main(int argc, char **argv)
{
    Lesson cl = lesson_open();
    bool few = argc == 2 && strcmp(argv[1], "few") == 0;
    Trial trial = few ? measure_few(&cl) : measure_all(&cl);
    trial_free(&trial);
    lesson_close(&cl);
    return 0;
}
