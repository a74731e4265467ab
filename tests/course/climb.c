/* The tuner's search, on a made-up machine whose speed changes with every build. */
#include "autotune/climb.h"

typedef struct {
    Setting slots[2];
    int builds;
} Machine;

static const char *judge(void *data, int slot, Setting setting)
{
    Machine *m = data;
    m->builds++;
    m->slots[slot] = setting;
    return setting.knob[0] * setting.knob[1] > 64 ? "too large" : NULL;
}

/* The best is 16 and 4. It lies beyond a ledge at 4, and the last step to it gives up width. */
static double run(void *data, int slot)
{
    const double by_depth[] = {100, 110, 110, 115, 125, 60, 50}, spells[] = {1, 0.7, 1.3};
    const Machine *m = data;
    const cl_uint *knob = m->slots[slot].knob;
    return by_depth[ilogb(knob[0])] * (knob[1] >= 8 ? 1.05 : knob[1] / 4.0) * spells[m->builds % 3];
}

int main(void)
{
    Space space = {{"depth", "width"}, {{1, 0}, {1, -1}, {0, 1}}, judge, run, "GB/s"};
    for (int phase = 0; phase < 3; phase++) {
        Machine m = {.builds = phase};
        Setting best = climb(&space, &m, (Setting){{1, 8}}, 40);
        check_that(best.knob[0] == 16 && best.knob[1] == 4, "ended at %u and %u", best.knob[0],
                   best.knob[1]);
    }
    return 0;
}
