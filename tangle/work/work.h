/* The worker: a clbook process that does one job for the server or for make mark, so that nothing
 * a chapter, a driver or a reader's code does can end those.
 *
 * The job is a JSON object on standard input. The worker answers with events, each a line of
 * JSON with a "type"; any other line is a message. It ends when its input closes. */
#ifndef CLBOOK_WORK_H
#define CLBOOK_WORK_H

#include "run/run.h"

/* Where a reader's code is built and run: the only folder that the sandbox may write to. */
#define WORK_SCRATCH "build/serve"

/* jobs.c: reads a job and does it. Returns the exit status. */
int work_do_job(const RunOptions *options);

/* work.c */
json_t *work_receive(void);
/* Takes the event. */
void work_send(json_t *event);
/* Moves into a copy of the book that has its own src/, kernels/ and build/, tangles `book` there
 * unless it is NULL, and returns the options that hold there. */
RunOptions work_enter_scratch(const RunOptions *options, const Book *book);

/* trial.c: the jobs "run" and "check". They return the exit status. */
int work_run(const RunOptions *options, const json_t *job);
int work_check(const RunOptions *options, const json_t *job);

/* marking.c: the job "mark". */
int work_mark(const RunOptions *options, const json_t *job);

#endif
