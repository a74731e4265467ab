/* Runs a child process within limits, and leaves none of its descendants behind. */
#ifndef CLBOOK_PROCESS_H
#define CLBOOK_PROCESS_H

#include "judge/terms.h"

#include <glib.h>
#include <stdbool.h>

enum { PROCESS_MAX_OUTPUT_KIB = 1024 };

typedef struct {
    Ending ending;
    int code;     /* the exit status or the signal */
    char *output; /* both streams, as valid UTF-8 with no terminal codes */
} Outcome;

/* Runs `argv`, an array of strings, with no shell and empty input. A program that cannot be
 * started exits with 127. */
Outcome process_run(const GPtrArray *argv, int timeout_s);

/* The same, but a child that must stop first gets SIGTERM and a few seconds. A launcher needs them
 * to cancel its job. */
Outcome process_run_gently(const GPtrArray *argv, int timeout_s);

/* Hears clean text as it is printed, in whole lines until the end. */
typedef struct {
    void (*hear)(const char *text, void *data);
    void *data;
} Listener;

/* process_run, with a listener or NULL. */
Outcome process_stream(const GPtrArray *argv, int timeout_s, const Listener *listener);

bool process_succeeded(const Outcome *outcome);
void process_clear(Outcome *outcome);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outcome, process_clear)

/* Bytes that a program wrote, as valid UTF-8 with no terminal codes. The caller frees it. */
char *process_clean_text(const char *bytes, size_t size);

#endif
