// Tangled from the chapter "autotune"; edit it there.
#include "tuner.h"

int main(void)
{
    Lesson cl = lesson_open();
    Trial trial = trial_new(&cl, 8, 128, 32);

    // three-candidates
    Shape sound = {64, 64, 32, 4, 16}, ragged = {64, 64, 32, 4, 48};
    Verdict first = judge(&cl, CPU_PANELS, sound, &trial);
    print_verdict(sound, first, &trial);
    Verdict second = judge(&cl, CPU_PANELS, ragged, &trial);
    print_verdict(ragged, second, &trial);

    Gemm gemm;
    check_that(!gemm_try_open(&gemm, &cl, CPU_PANELS, sound), "no build");
    gemm.shape.tile_n *= 2; // half of C will never be computed
    Verdict third = judge_built(&gemm, &trial);
    print_verdict(gemm.shape, third, &trial);
    check_that(!first.dropped && second.dropped && third.dropped,
               "the judge was fooled");

    gemm_close(&gemm);
    trial_free(&trial);
    lesson_close(&cl);
    return 0;
}
