/* The fast-matmul chapter's best kernel for this device, packing included, against one peer. */
#include "peer.h"

typedef struct {
    Gemm gemm;
    const Product *product;
} Ours;

static void start(void *state)
{
    Ours *ours = state;
    CL_CHECK(gemm_enqueue(&ours->gemm, ours->product));
}

static void finish(void *state)
{
    const Ours *ours = state;
    CL_CHECK(clFinish(ours->gemm.held.cl.queue));
}

int main(int argc, char **argv)
{
    Race race = race_from_arguments(argc, argv);
    Harness *h = harness_open(NULL, NULL);
    Trial trial = trial_new(h, race.m, race.n, race.k);
    Ours ours = {gemm_open(&h->cl, gemm_best(&h->cl, race.m, race.n)), &trial.product};
    trial_check(h, &trial, &ours.gemm, false);

    size_t count = (size_t)race.m * race.n;
    float *c = ZEROS(h, float, count);
    for (size_t i = 0; i < count; i++)
        c[i] = NAN;
    Runner theirs = peer_open(&h->cl, &trial, c);
    for (trial.check.may_fail = true; next_round(h, &trial.check);)
        lesson_write(&h->cl, trial.check.buffer[0], count * sizeof *c, c);
    check_that(!trial.check.failed, "%s: %s's answer is wrong", race.name, peer_name);

    /* A shared core's speed changes from one second to the next, and this race is close. */
    if (strcmp(peer_name, "OpenBLAS") == 0)
        race.rounds = 20;
    race_run(race, (Runner){start, finish, &ours}, peer_name, theirs);
    peer_close(theirs);
    gemm_close(&ours.gemm);
    return harness_close(h);
}
