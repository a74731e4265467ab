// Tangled from the chapter "autotune"; edit it there.
#ifndef AUTOTUNE_JUDGE_H
#define AUTOTUNE_JUDGE_H

#include "../fast-matmul/trial.h"
#include "climb.h"

enum { TILE_M, TILE_N, DEPTH, ITEM_M, ITEM_N };

static Shape shape_of(Setting s)
{
    return (Shape){s.knob[TILE_M], s.knob[TILE_N], s.knob[DEPTH],
                   s.knob[ITEM_M], s.knob[ITEM_N]};
}

typedef struct {
    Harness *h;
    Version version;
    Trial trial;
} Job;

static Verdict judge_built(const Job *job, Gemm *gemm)
{
    if (trial_check(job->h, &job->trial, gemm))
        return (Verdict){0, "fails its check"};
    double ms = INFINITY;
    for (int i = 0; i < (gemm->cl.is_simulator ? 1 : 8); i++)
        ms = fmin(ms, trial_ms(&job->trial, gemm));
    Product p = job->trial.product;
    return (Verdict){2e-6 * p.m * p.n * p.k / ms, NULL};
}

static Verdict judge_product(Setting setting, void *data)
{
    Job *job = data;
    Gemm gemm;
    if (gemm_build(&gemm, &job->h->cl, job->version, shape_of(setting),
                   true) != CL_SUCCESS)
        return (Verdict){0, gemm.problem};
    Verdict verdict = judge_built(job, &gemm);
    gemm_close(&gemm);
    return verdict;
}

static const Space products = {
    {"tile_m", "tile_n", "depth", "item_m", "item_n"},
    {1 << ITEM_N | 1 << TILE_N, 1 << ITEM_M, 1 << DEPTH, 1 << TILE_N,
     1 << ITEM_M | 1 << TILE_M, 1 << ITEM_N, 1 << TILE_M},
    judge_product,
    "GFLOP/s"};

#endif
