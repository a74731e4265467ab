/* The judge, in the page. It has an engine to itself, and asks the worker to run each program in a
 * fresh one, so a program that goes astray cannot harm its verdict. */
#include "engine/engine.h"
#include "host.h"
#include "judge/judge.h"

#include <string.h>

/* Returns the exit status, or a negative number for a crash or a flood. */
enum { CRASHED = -1, FLOODED = -2, ABORT_SIGNAL = 6, MAX_OUTPUT_KIB = 1024 };
#ifdef __wasm__
__attribute__((import_module("page"), import_name("attempt")))
#endif
int page_attempt(int schedule, bool traces, const char *steps);

static const char *find_word(void *words, const char *key)
{
    for (const char *at = words; *at;) {
        const char *text = at + strlen(at) + 1;
        if (strcmp(at, key) == 0)
            return text;
        at = text + strlen(text) + 1;
    }
    return NULL;
}

static const char *read_if_any(const char *path)
{
    const char *text = host_read_file(path, NULL);
    return *text ? text : NULL;
}

static Attempt attempt(void *steps, int schedule, bool traces)
{
    int status = page_attempt(schedule, traces, steps);
    return (Attempt){.ending = status == CRASHED   ? ENDED_SIGNAL
                               : status == FLOODED ? ENDED_FLOOD
                                                   : ENDED_EXIT,
                     .code = status == CRASHED   ? ABORT_SIGNAL
                             : status == FLOODED ? MAX_OUTPUT_KIB
                                                 : status,
                     .signal_name = "Aborted",
                     .output = host_read_file("output", NULL),
                     .log = read_if_any("log"),
                     .trace = read_if_any("trace")};
}

static Judgement begin(void)
{
    return judgement_new((Reporter){find_word, host_read_file("words", NULL), NULL, NULL});
}

const char *engine_judge_run(int expect, const char *match)
{
    Judgement judgement = begin();
    Attempt made = attempt("", 0, true);
    judge_attempt(&judgement, &made, (Expect)expect, *match ? match : NULL);
    return judge_to_json(&judgement);
}

const char *engine_judge_answer(const double *budgets)
{
    Limit limits[BUDGET_COUNT];
    for (Budget budget = 0; budget < BUDGET_COUNT; budget++)
        limits[budget] = (Limit){budgets[budget] >= 0, (long long)budgets[budget]};
    Judgement judgement = begin();
    judge_answer(&judgement, limits, attempt, JUDGE_ANSWER_STEPS);
    return judge_to_json(&judgement);
}
