// Tangled from the chapter "autotune"; edit it there.
#ifndef AUTOTUNE_CLIMB_H
#define AUTOTUNE_CLIMB_H

#include "lesson.h"

enum { MAX_KNOBS = 5 };
typedef struct {
    cl_uint knob[MAX_KNOBS];
} Setting;

typedef struct {
    double rate;
    const char *dropped; // why, or NULL
} Verdict;

enum { MAX_MOVES = 8, MAX_BUDGET = 500, LARGEST = 4096 };
typedef struct {
    const char *names[MAX_KNOBS];
    unsigned moves[MAX_MOVES]; // each a set of knobs, as bits
    Verdict (*judge)(Setting setting, void *data);
    const char *unit;
} Space;

static void print_verdict(const Space *space, Setting s, Verdict v)
{
    for (int k = 0; k < MAX_KNOBS && space->names[k]; k++)
        printf("%s %-4u ", space->names[k], s.knob[k]);
    if (v.dropped)
        printf("%s", v.dropped);
    else
        timing_print("%.1f %s", v.rate, space->unit);
    putchar('\n');
}

typedef struct {
    Setting tried[MAX_BUDGET], best;
    int count;
    double rate; // of the best
} Search;

static bool step(const Search *search, unsigned move, bool doubles,
                 Setting *next)
{
    *next = search->best;
    for (int k = 0; k < MAX_KNOBS; k++) {
        cl_uint *knob = &next->knob[k];
        if (move >> k & 1) {
            *knob = doubles ? *knob * 2 : *knob / 2;
            if (*knob < 1 || *knob > LARGEST)
                return false;
        }
    }
    for (int i = 0; i < search->count; i++)
        if (memcmp(&search->tried[i], next, sizeof *next) == 0)
            return false;
    return true;
}

static bool consider(Search *search, const Space *space, void *data,
                     Setting setting)
{
    Verdict verdict = space->judge(setting, data);
    print_verdict(space, setting, verdict);
    search->tried[search->count++] = setting;
    if (search->rate > 0 && verdict.rate > 0.75 * search->rate)
        search->rate = space->judge(search->best, data).rate;
    bool wins = verdict.rate > 1.01 * search->rate;
    if (wins) {
        search->best = setting;
        search->rate = verdict.rate;
    }
    report_value(report_name("candidate@%d", search->count),
                 verdict.rate, space->unit);
    report_value(report_name("leader@%d", search->count), search->rate,
                 space->unit);
    return wins;
}

static inline Setting climb(const Space *space, void *data,
                            Setting start, int budget)
{
    Search search = {.best = start};
    consider(&search, space, data, start);
    int turn = 0, failures = 0;
    while (failures < 2 * MAX_MOVES && search.count < budget) {
        Setting next;
        if (step(&search, space->moves[turn % MAX_MOVES],
                 turn < MAX_MOVES, &next) &&
            consider(&search, space, data, next)) {
            failures = 0;
        } else {
            failures++;
            turn = (turn + 1) % (2 * MAX_MOVES);
        }
    }
    if (search.rate == 0)
        lesson_fail("no candidate works on this device");
    return search.best;
}

#endif
