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
    CL_CHECK(clFinish(ours->gemm.cl.queue));
}

int main(int argc, char **argv)
{
    Race race = race_from_arguments(argc, argv);
    Lesson cl = lesson_open();
    Trial trial = trial_new(&cl, race.m, race.n, race.k);
    Ours ours = {gemm_open(&cl, cl.is_gpu ? BUFFERED : CPU_PANELS), &trial.product};
    check_that(trial_passes(&trial, &ours.gemm), "%s: our answer is wrong", race.name);

    trial_poison(&trial);
    Runner theirs = peer_open(&cl, &trial);
    check_that(trial_is_right(&trial), "%s: %s's answer is wrong", race.name, peer_name);

    race_run(race, (Runner){start, finish, &ours}, peer_name, theirs);
    peer_close(theirs);
    gemm_close(&ours.gemm);
    trial_free(&trial);
    lesson_close(&cl);
    return 0;
}
