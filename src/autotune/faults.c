// Tangled from the chapter "autotune"; edit it there.
#include "judge.h"

int main(void)
{
    Harness *h = harness_open(NULL, NULL);

    // three-candidates
    Job job = {h, CPU_PANELS, trial_new(h, 8, 128, 32)};
    Setting sound = {{64, 64, 32, 4, 16}};
    Setting ragged = {{64, 64, 32, 4, 48}};
    Verdict first = judge_product(sound, &job);
    print_verdict(&products, sound, first);
    Verdict second = judge_product(ragged, &job);
    print_verdict(&products, ragged, second);

    Gemm gemm;
    CL_CHECK(gemm_build(&gemm, &h->cl, CPU_PANELS, shape_of(sound), false));
    // Half of C will never be computed.
    sound.knob[TILE_N] = gemm.shape.tile_n *= 2;
    Verdict third = judge_built(&job, &gemm);
    print_verdict(&products, sound, third);
    gemm_close(&gemm);
    check_that(!first.dropped && second.dropped && third.dropped,
               "the judge was fooled");

    return harness_close(h);
}
