// Tangled from the chapter "autotune"; edit it there.
#include "tuner.h"

Verdict judge_built(Gemm *gemm, Trial *trial)
{
    if (!trial_edges_pass(gemm) || !trial_passes(trial, gemm))
        return (Verdict){INFINITY, "fails its check"};
    double ms = INFINITY;
    for (int i = 0; i < (gemm->cl.is_simulator ? 1 : 4); i++)
        ms = fmin(ms, trial_ms(trial, gemm));
    return (Verdict){ms, NULL};
}

Verdict judge(const Lesson *cl, Rung rung, Shape shape, Trial *trial)
{
    Gemm gemm;
    const char *problem = gemm_try_open(&gemm, cl, rung, shape);
    if (problem)
        return (Verdict){INFINITY, problem};
    Verdict verdict = judge_built(&gemm, trial);
    gemm_close(&gemm);
    return verdict;
}

double gflops(Verdict verdict, const Trial *trial)
{
    Product p = trial->product;
    return 2e-6 * p.m * p.n * p.k / verdict.ms;
}

void print_verdict(Shape s, Verdict verdict, const Trial *trial)
{
    printf("tile %4u x %-4u depth %-4u block %2u x %-3u", s.tile_m,
           s.tile_n, s.depth, s.item_m, s.item_n);
    if (verdict.dropped)
        printf(" dropped: %s\n", verdict.dropped);
    else if (getenv("CLBOOK_SIM_LOG"))
        puts("  not timed");
    else
        printf(" %9.1f GFLOP/s\n", gflops(verdict, trial));
}
