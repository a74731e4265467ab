// Tangled from the chapter "autotune"; edit it there.
#ifndef AUTOTUNE_CLIMB_H
#define AUTOTUNE_CLIMB_H

#include "lesson.h"

enum { MAX_KNOBS = 5 };
typedef struct {
    cl_uint knob[MAX_KNOBS];
} Setting;

enum { MAX_MOVES = 8, MAX_BUDGET = 500, LARGEST = 4096 };
typedef struct {
    const char *names[MAX_KNOBS];
    int moves[MAX_MOVES][MAX_KNOBS]; // for each knob: 1 doubles, -1 halves
    const char *(*judge)(void *data, int slot, Setting setting);
    double (*run)(void *data, int slot);
    const char *unit;
} Space;

typedef struct {
    Setting tried[MAX_BUDGET], best;
    int count;
    int slot;    // that holds the best
    double rate; // of the best
} Search;

static bool step(const Search *search, const int *move, int direction,
                 Setting *next)
{
    for (int k = 0; k < MAX_KNOBS && next->knob[k]; k++) {
        next->knob[k] = ldexp(next->knob[k], direction * move[k]);
        if (next->knob[k] < 1 || next->knob[k] > LARGEST)
            return false;
    }
    for (int i = 0; i < search->count; i++)
        if (memcmp(&search->tried[i], next, sizeof *next) == 0)
            return false;
    return true;
}

static void print_verdict(const Space *space, Setting s,
                          const char *dropped, double ratio)
{
    for (int k = 0; k < MAX_KNOBS && space->names[k]; k++)
        printf("%s %-4u ", space->names[k], s.knob[k]);
    printf("%s", dropped ? dropped : "passes");
    if (ratio > 0)
        timing_print(", speed ×%.3f", ratio);
    putchar('\n');
}

static double race(Search *search, const Space *space, void *data)
{
    Timing ratios = {0}, rates = {.warm = true};
    while (timing_wants_more(&ratios)) {
        double rate = space->run(data, search->slot);
        timing_add(&rates, rate);
        timing_add(&ratios, space->run(data, !search->slot) / rate);
    }
    search->rate = timing_median(&rates);
    return timing_median(&ratios);
}

static bool consider(Search *search, const Space *space, void *data,
                     Setting setting)
{
    search->tried[search->count++] = setting;
    const char *dropped = space->judge(data, !search->slot, setting);
    double rate = 0, ratio = 0;
    if (!dropped && search->rate == 0) { // no leader yet
        Timing rates = {0};
        while (timing_wants_more(&rates))
            timing_add(&rates, space->run(data, !search->slot));
        rate = timing_median(&rates);
    } else if (!dropped) {
        ratio = race(search, space, data);
        rate = ratio * search->rate;
    }
    print_verdict(space, setting, dropped, ratio);
    report_value(report_name("candidate@%d", search->count), rate,
                 space->unit);
    if (rate > 1.01 * search->rate) {
        search->best = setting;
        search->slot = !search->slot;
        search->rate = rate;
    }
    report_value(report_name("leader@%d", search->count), search->rate,
                 space->unit);
    return rate > 0.98 * search->rate;
}

static inline Setting climb(const Space *space, void *data,
                            Setting start, int budget)
{
    Search search = {.best = start};
    consider(&search, space, data, start);
    int turn = 0, failures = 0;
    while (failures < 2 * MAX_MOVES && search.count < budget) {
        Setting leader = search.best, next = leader;
        while (search.count < budget &&
               step(&search, space->moves[turn % MAX_MOVES],
                    turn < MAX_MOVES ? 1 : -1, &next) &&
               consider(&search, space, data, next))
            continue;
        bool is_same = memcmp(&leader, &search.best, sizeof leader) == 0;
        failures = is_same ? failures + 1 : 0;
        turn = (turn + 1) % (2 * MAX_MOVES);
    }
    if (search.rate == 0)
        lesson_fail("no candidate works on this device");
    return search.best;
}

#endif
