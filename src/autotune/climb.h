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

void print_verdict(const Space *space, Setting setting, Verdict v);
Setting climb(const Space *space, void *data, Setting start,
              int budget);

#endif
