/* The run stage: has Make compile the lessons, runs them one at a time, and returns Results. */
#ifndef CLBOOK_RUN_H
#define CLBOOK_RUN_H

#include "base/process.h"
#include "book.h"
#include "results.h"

typedef struct {
    const char *kit;    /* the folder that holds runtime/ and make/ */
    const char *device; /* an index, "gpu", "cpu" or part of a name; NULL for the preferred one */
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
    Listener listener;
} Audience;

/* Builds what one run needs and runs it, whatever is cached. The record is in the book's pool. */
RunRecord *run_watched(const Book *book, const RunOptions *options, const Device *device,
                       const Chapter *chapter, const Run *run, const Audience *audience);

/* One run of an exercise's checker. */
typedef struct {
    const Chapter *chapter;
    const Exercise *exercise;
    const char *answer;  /* the kernel file to check */
    const char *scratch; /* for the checker's results */
    const char *log;     /* for Oclgrind's findings; NULL to run on the device instead */
    int device;
    int timeout_s;
} CheckerCall;

Outcome run_build_checker(const RunOptions *options, const CheckerCall *call);

/* Under Oclgrind, the output also counts instructions if the exercise has a budget of loads. */
Outcome run_checker(const RunOptions *options, const CheckerCall *call);

bool run_is_selected(const RunOptions *options, const Chapter *chapter);

#endif
