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
    Gemm slots[3];
} Job;

static const char *check_slot(Job *job, int slot)
{
    bool is_right =
        trial_check(job->h, &job->trial, &job->slots[slot], true);
    return is_right ? NULL : "fails its check";
}

static const char *judge_product(void *data, int slot, Setting setting)
{
    Job *job = data;
    Gemm *gemm = &job->slots[slot];
    gemm_close(gemm);
    if (gemm_build(gemm, &job->h->cl, job->version, shape_of(setting),
                   true) != CL_SUCCESS)
        return gemm->problem;
    return check_slot(job, slot);
}

static double slot_ms(Job *job, int slot)
{
    if (!job->h->cl.is_simulator)
        trial_ms(&job->trial, &job->slots[slot]);
    return trial_ms(&job->trial, &job->slots[slot]);
}

static double run_product(void *data, int slot)
{
    Job *job = data;
    Product p = job->trial.product;
    return 2e-6 * p.m * p.n * p.k / slot_ms(job, slot);
}

static void job_close(Job *job)
{
    for (size_t i = 0; i < COUNT_OF(job->slots); i++)
        gemm_close(&job->slots[i]);
}

static const Space products = {
    {"tile_m", "tile_n", "depth", "item_m", "item_n"},
    {{[ITEM_N] = 1, [TILE_N] = 1},
     {[ITEM_M] = 1},
     {[DEPTH] = 1},
     {[DEPTH] = 1, [TILE_N] = -1},
     {[TILE_N] = 1},
     {[ITEM_M] = 1, [TILE_M] = 1},
     {[ITEM_N] = 1},
     {[TILE_M] = 1}},
    judge_product,
    run_product,
    "GFLOP/s"};

#endif
