/* What the files of the run stage share. */
#ifndef CLBOOK_RUN_INTERNAL_H
#define CLBOOK_RUN_INTERNAL_H

#include "base/process.h"
#include "run/run.h"

typedef struct {
    const Book *book;
    const RunOptions *options;
    const Device *device;
    Pool *pool;         /* which owns the records too */
    GHashTable *broken; /* a program that did not compile, to the compiler's words */
    bool has_oclgrind;
    const Audience *audience; /* or NULL */
} Runner;

/* compile.c */
Outcome compile_probe(const RunOptions *options);
/* Builds every program of `chapters` that is meant to compile, and fills in runner->broken. */
void compile_lessons(Runner *runner, const GPtrArray *chapters);
/* Fills in lesson->commands. */
void compile_add_commands(Pool *pool, LessonRecord *lesson);

/* stamps.c. `slugs` are separated by spaces. */
void stamps_remove_stale(const char *slugs);
void stamps_write(const char *slugs);
/* The hash of what an output was made from, for the caller to free, or NULL. */
char *stamps_read(const char *output);

/* simulator.c */
#define SIMULATOR_FOLDER "build/simulator"
const char *simulator_sum(void);
/* Makes the costs values of the run, for a chapter to refer to. */
void simulator_add_costs(Pool *pool, const Judgement *judgement, RunRecord *record);

/* launch.c: process_run, on the device's machine. The time in a launcher's queue does not count,
 * and a launcher that fails is fatal. compile_probe must have run. */
#define LAUNCH_SUPERVISOR "build/supervise"
Outcome launch_run(const RunOptions *options, const GPtrArray *argv, int timeout_s);
bool launch_has_oclgrind(const RunOptions *options);

/* cache.c: keys change whenever a run's result might. */
char *cache_lesson_key(const Runner *runner, const Chapter *chapter);
char *cache_run_key(const Runner *runner, const char *lesson_key, const Run *run);
/* NULL if there is none. */
LessonRecord *cache_load(Pool *pool, const Chapter *chapter);
void cache_save(const Chapter *chapter, const LessonRecord *lesson);

/* execute.c: runs the steps and returns the run's record. */
RunRecord *execute_run(const Runner *runner, const Chapter *chapter, const Run *run);
Under execute_under(const Runner *runner, const Run *run);

/* trace.c: the simulator's lines in their stored form, or NULL if there are none. */
const char *trace_pack(Pool *pool, const char *lines);

/* collect.c: adds what a run left in its scratch folder to its record. Returns NULL, or why that
 * cannot be used. */
const char *collect_scratch(Pool *pool, const char *scratch, RunRecord *record);

#endif
