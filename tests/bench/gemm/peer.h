/* A library's single-precision product. Each peer_*.c is one, linked with sgemm.c. */
#ifndef PEER_H
#define PEER_H

#include "fast-matmul/trial.h"
#include "race.h"

extern const char peer_name[];

/* Sets the library up for this trial, and overwrites `c` with its first answer. */
Runner peer_open(const Lesson *cl, const Trial *trial, float *c);
void peer_close(Runner runner);

#endif
