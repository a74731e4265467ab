/* What the page's worker calls in the engine, besides a lesson's own main. The two sides share
 * files: see theme/worker/. */
#ifndef CLBOOK_ENGINE_H
#define CLBOOK_ENGINE_H

#include <stdbool.h>
#include <stdio.h>

/* engine.c: for include/, and for a program that is about to start. */
FILE *engine_stream(int number);
int *engine_errno(void);
void engine_begin(void);

/* verdicts.c: each returns a judgement as JSON. The file "words" holds keys and texts, with a NUL
 * after each. An attempt leaves the files "output", "log" and "trace". */
const char *engine_judge_run(int expect, const char *match);
/* `budgets` has one number for each Budget, which is negative for none. */
const char *engine_judge_answer(const double *budgets);

/* playground.c: programs, whose first argument is a kernel file. */
int playground_describe(int argc, char **argv);
int playground_launch(int argc, char **argv);

#endif
