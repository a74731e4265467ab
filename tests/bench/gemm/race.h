/* Timing a kernel of the book against a library, by one clock. */
#ifndef RACE_H
#define RACE_H

#include "lesson.h"

/* `start` begins one product, and `finish` waits for all that were begun. */
typedef struct {
    void (*start)(void *state);
    void (*finish)(void *state);
    void *state;
} Runner;

typedef struct {
    const char *name; /* the case */
    cl_uint m, n, k;
    const char *unit; /* 10^9 operations a second */
    int rounds;       /* turns for each side, up to 20 */
} Race;

/* Times the two in turns and prints one row of the table. Both must have passed their check. */
void race_run(Race race, Runner ours, const char *peer, Runner theirs);

/* Reads the arguments CASE M N K. */
Race race_from_arguments(int argc, char **argv);

#endif
