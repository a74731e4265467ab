// Tangled from the chapter "autotune"; edit it there.
#include "tuner.h"

int main(void)
{
    Lesson cl = lesson_open();
    Job job = {&cl, CPU_PANELS, trial_new(&cl, 8, 128, 32)};

    // three-candidates
    Setting sound = {{64, 64, 32, 4, 16}}, ragged = {{64, 64, 32, 4, 48}};
    Verdict first = judge_product(sound, &job);
    print_verdict(&products, sound, first);
    Verdict second = judge_product(ragged, &job);
    print_verdict(&products, ragged, second);

    Gemm gemm;
    check_that(!gemm_try_open(&gemm, &cl, CPU_PANELS, shape_of(sound)),
               "no build");
    // Half of C will never be computed.
    sound.knob[TILE_N] = gemm.shape.tile_n *= 2;
    Verdict third = judge_built(&gemm, &job.trial);
    print_verdict(&products, sound, third);
    check_that(!first.dropped && second.dropped && third.dropped,
               "the judge was fooled");

    gemm_close(&gemm);
    trial_free(&job.trial);
    lesson_close(&cl);
    return 0;
}
