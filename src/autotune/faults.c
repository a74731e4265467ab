// Tangled from the chapter "autotune"; edit it there.
#include "judge.h"

int main(void)
{
    Harness *h = harness_open(NULL, NULL);

    // three-candidates
    Job job = {h, CPU_PANELS, .trial = trial_new(h, 8, 128, 32)};
    Setting sound = {{64, 64, 32, 4, 16}};
    Setting ragged = {{64, 64, 32, 4, 48}};
    const char *first = judge_product(&job, 0, sound);
    print_verdict(&products, sound, first, 0);
    const char *second = judge_product(&job, 1, ragged);
    print_verdict(&products, ragged, second, 0);

    // Half of C will never be computed.
    sound.knob[TILE_N] = job.slots[0].shape.tile_n *= 2;
    const char *third = check_slot(&job, 0);
    print_verdict(&products, sound, third, 0);
    check_that(!first && second && third, "the judge was fooled");
    job_close(&job);

    return harness_close(h);
}
