/* Starts workers (work/work.h), and confines those that run a reader's code. */
#ifndef CLBOOK_SANDBOX_H
#define CLBOOK_SANDBOX_H

#include "run/run.h"

typedef enum { CONFINED_BY_REFUSING, CONFINED_BY_BUBBLEWRAP, CONFINED_BY_NOTHING } Confinement;

typedef struct {
    gint64 memory_mib, disk_mib;
} Caps;

typedef struct {
    const char *program; /* how to start another clbook */
    const RunOptions *options;
    Confinement confinement;
    const char *trouble;
    Caps caps;
} Sandbox;

/* ---- worker.c ---- */

typedef struct Worker Worker;
typedef enum { WORKER_LINE, WORKER_SILENT, WORKER_ENDED } Heard;

/* A worker that cannot start says why, and ends. `words` are sandbox_words, or NULL. */
Worker *worker_start(const Sandbox *sandbox, const GPtrArray *words, const json_t *job);

/* Waits a moment for the worker's next event, which the caller drops. A line that is no event
 * arrives as one of the type "message". */
Heard worker_listen(Worker *worker, json_t **event);

/* Kills the worker and all that it started. */
void worker_free(Worker *worker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Worker, worker_free)

/* The next "result" event, or NULL if the worker ends first. Messages are added to `messages`, and
 * printed if `aloud`. */
json_t *worker_next_result(Worker *worker, GString *messages, bool aloud);

/* The same for a whole job, which it takes. */
json_t *worker_ask(const Sandbox *sandbox, const GPtrArray *words, json_t *job, GString *messages,
                   bool aloud);

int worker_pid(const Worker *worker);

/* ---- bubblewrap.c ---- */

/* Finds out whether the sandbox works, with these devices unless they are NULL. If it does not, the
 * result refuses, and `trouble` says why. */
Sandbox sandbox_choose(const char *program, const RunOptions *options, const json_t *devices);

/* The words to put before a job that may also see the paths in `uses`, for the caller to unref. */
GPtrArray *sandbox_words(const Sandbox *sandbox, const json_t *uses);

/* ---- caps.c ---- */

Caps caps_choose(void);

/* "memory", "disk" or "processes", with its limit, if the job has too much; otherwise NULL. */
const char *caps_exceeded(const Caps *caps, int worker_pid, gint64 *limit);
void caps_empty_scratch(void);

#endif
