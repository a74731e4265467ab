/* The run stage: has Make compile the lessons, runs them one at a time, and returns Results. */
#ifndef CLBOOK_RUN_H
#define CLBOOK_RUN_H

#include "base/process.h"
#include "book.h"
#include "judge/judge.h"
#include "results.h"

typedef struct {
    const char *kit;    /* the folder that holds runtime/ and make/ */
    const char *device; /* an index, "gpu", "cpu", "simulator" or part of a name; or NULL */
    char **only;        /* slugs, or NULL for all */
    char **launcher;    /* words to put before the probe and each lesson, or NULL */
    bool force;
    bool under_oclgrind; /* simulate the runs that are meant to pass, and cache nothing */
} RunOptions;

/* Counts of runs, and of the lessons that had no need to run again. */
typedef struct {
    int passed, skipped, failed, reused;
} Tally;

enum { RUN_MAX_DEVICES = 64 };

typedef struct {
    Device devices[RUN_MAX_DEVICES];
    int count;
    int chosen; /* by DEVICE, or else by preference; -1 if none is */
} DeviceList;

/* Builds and asks the probe. A broken toolchain or a crashing driver is fatal. */
DeviceList run_probe(const RunOptions *options);
json_t *run_devices_to_json(const RunOptions *options);

/* The same, but a failure gives no devices, and in `trouble` a message for the caller to free. */
DeviceList run_try_probe(const RunOptions *options, char **trouble);

/* Having none is fatal. */
Device run_choose_device(const RunOptions *options);

/* Runs what has changed, printing progress. Lessons outside `only` keep their last results if
 * those are of this device and this code. */
Results *run_lessons(const Book *book, const RunOptions *options, const Device *device,
                     Tally *tally);

/* The results that the lessons last gave, where those are of this device and this code. */
Results *run_last_results(const Book *book, const Device *device);

/* Follows a run as it happens. The listener hears compilers and Oclgrind too. */
typedef struct {
    void (*begin_step)(const Step *step, void *data);
    void (*end_step)(Judgement *judgement, void *data);
    Listener listener;
    Reporter reporter;
    int most_s; /* for any step */
} Audience;

/* Builds what one run needs and runs it, whatever is cached. The record is in the book's pool. */
RunRecord *run_watched(const Book *book, const RunOptions *options, const Device *device,
                       const Chapter *chapter, const Run *run, const Audience *audience);

/* Where an exercise is graded, by slug and name. One in host code is made from this file there. */
#define RUN_GRADE_FOLDER "build/grade/%s/%s"
#define RUN_HOST_ANSWER "answer.c"

/* Makes one program of a chapter. */
Outcome run_compile(const RunOptions *options, const Chapter *chapter, const char *binary);

/* Makes goals of make/modules.mk, which compiles these chapters' programs to WebAssembly. */
Outcome run_compile_modules(const RunOptions *options, const GPtrArray *chapters,
                            const GPtrArray *goals);

/* What make/project.mk prints for the programs that a chapter runs. */
Outcome run_describe_programs(const RunOptions *options, const Chapter *chapter);

/* Whether the last build of a program read a file with `part` in its path. */
bool run_was_made_from(const char *binary, const char *part);

/* Makes the selected chapters' checkers of kernels, several at once. Failures show in run_compile.
 */
void run_compile_checkers(const Book *book, const RunOptions *options);

/* A hash of all that a program's behaviour on the simulator depends on. The caller frees it. */
char *run_program_key(const char *binary);

typedef enum { TRACE_NONE, TRACE_IF_SMALL, TRACE_ALL } Tracing;

typedef struct {
    const char *binary;
    char *const *arguments;
    char *const *env; /* NAME=value, or NULL */
    const char *scratch;
    Under under;
    int device; /* its index */
    Tracing tracing;
    int timeout_s;
    const Listener *listener; /* or NULL */
} Call;

/* Runs a program to its end. The attempt's texts are in the pool. */
Attempt run_attempt(Pool *pool, const RunOptions *options, const Call *call);

/* Writes the simulator into `folder`, and appends the words that make it the only device of a
 * command that starts with "env". */
void run_add_simulator(Pool *pool, const char *folder, GPtrArray *argv);

/* The simulator, as the probe describes it. */
Device run_simulator_device(const RunOptions *options);

bool run_is_selected(const RunOptions *options, const Chapter *chapter);

#endif
