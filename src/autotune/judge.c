// Tangled from the chapter "autotune"; edit it there.
#include "tuner.h"

Shape shape_of(Setting s)
{
    return (Shape){s.knob[TILE_M], s.knob[TILE_N], s.knob[DEPTH],
                   s.knob[ITEM_M], s.knob[ITEM_N]};
}

Verdict judge_built(Gemm *gemm, Trial *trial)
{
    if (!trial_edges_pass(gemm) || !trial_passes(trial, gemm))
        return (Verdict){0, "fails its check"};
    double ms = INFINITY;
    for (int i = 0; i < (gemm->cl.is_simulator ? 1 : 8); i++)
        ms = fmin(ms, trial_ms(trial, gemm));
    Product p = trial->product;
    return (Verdict){2e-6 * p.m * p.n * p.k / ms, NULL};
}

Verdict judge_product(Setting setting, void *data)
{
    Job *job = data;
    Gemm gemm;
    const char *problem =
        gemm_try_open(&gemm, job->cl, job->version, shape_of(setting));
    if (problem)
        return (Verdict){0, problem};
    Verdict verdict = judge_built(&gemm, &job->trial);
    gemm_close(&gemm);
    return verdict;
}

const Space products = {
    {"tile_m", "tile_n", "depth", "item_m", "item_n"},
    {1 << ITEM_N | 1 << TILE_N, 1 << ITEM_M, 1 << DEPTH, 1 << TILE_N,
     1 << ITEM_M | 1 << TILE_M, 1 << ITEM_N, 1 << TILE_M},
    judge_product,
    "GFLOP/s"};
