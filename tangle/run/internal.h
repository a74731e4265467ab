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
    bool can_trace;           /* the plugin's headers are installed too */
    const Audience *audience; /* or NULL */
} Runner;

/* compile.c */
Outcome compile_probe(const RunOptions *options);
/* Makes a file of make/programs.mk that belongs to no lesson. */
Outcome compile_goal(const RunOptions *options, const char *goal);
/* Builds every program of `chapters` that is meant to compile, and fills in runner->broken. */
void compile_lessons(Runner *runner, const GPtrArray *chapters);
Outcome compile_program(const RunOptions *options, const Chapter *chapter, const char *binary);
/* Fills in lesson->commands. */
void compile_add_commands(Pool *pool, LessonRecord *lesson);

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

/* trace.c */
#define TRACE_PLUGIN "build/trace.so"
/* If any of `chapters` needs the plugin, builds it and sets runner->can_trace. */
void trace_prepare(Runner *runner, const GPtrArray *chapters);
/* Appends the NAME=value words that make Oclgrind record. */
void trace_add_settings(Pool *pool, const char *scratch, GPtrArray *argv);
/* Moves the trace from the scratch folder into a step's record. False if there is none. */
bool trace_collect(Pool *pool, const char *scratch, StepRecord *step);

/* collect.c: adds what a run left in its scratch folder to its record. Returns NULL, or why that
 * cannot be used. */
const char *collect_scratch(Pool *pool, const char *scratch, RunRecord *record);

#endif
