/* The judge: turns a finished program into a verdict, findings and costs.
 *
 * make, the server, the grader and the published page all use it, so it needs only the C library.
 * Everything in a Judgement belongs to its arena. */
#ifndef CLBOOK_JUDGE_H
#define CLBOOK_JUDGE_H

#include "judge/terms.h"
#include "sim/arena.h"

typedef struct {
    const char *file; /* NULL if it is about no line */
    int line;
} Spot;

typedef struct {
    const char *kind;
    Spot spot, other;
    const char *text;
} Finding;

/* docs/simulator.md says what each counts. */
typedef enum {
    COST_SECTORS,
    COST_CONFLICTS,
    COST_FEWEST,
    COST_LOADS,
    COST_READ,
    COST_WRITTEN,
    COST_OPERATIONS,
    COST_LANES,
    COST_IDLE,
    COST_BARRIERS,
    COST_ATOMICS,
    COST_LOCAL_ATOMICS,
    COST_CONTENTION, /* the largest of any launch; the others are sums */
    COST_COUNT
} Cost;

extern const char *const judge_cost_names[COST_COUNT];

typedef struct {
    const char *kernel;
    Spot spot;
    const char *source; /* the line's text */
    long long costs[COST_COUNT];
} LineCost;

/* What the judge needs from whoever shows its words. `locate` may be NULL; it may move a spot, as
 * from a tangled file to a chapter. */
typedef struct {
    const char *(*word)(void *words, const char *key);
    void *words;
    void (*locate)(void *map, Spot *spot);
    void *map;
} Reporter;

typedef struct {
    Reporter reporter;
    Arena arena;
    Status status;
    Reason reason;
    const char *detail;
    bool is_unsupported; /* it uses something that the simulator lacks */
    bool is_simulated;
    const char *output; /* what the findings do not say */
    const char *trace;  /* lines of JSON, or NULL */
    const char *speed;  /* a sentence on an answer's time and the solution's, or NULL */
    LIST(Finding) findings, advice;
    LIST(LineCost) lines;
    long long totals[COST_COUNT], steps, waits;
} Judgement;

/* A program that has ended, or did not compile. */
typedef struct {
    bool did_not_compile;
    Ending ending;
    int code;                /* the exit status, the signal, or the limit that it went over */
    const char *signal_name; /* or NULL */
    const char *output;
    const char *log; /* of the simulator and the harness, or NULL */
    const char *trace;
    bool has_oclgrind_findings; /* which are at the end of `output` */
} Attempt;

Judgement judgement_new(Reporter reporter);
void judgement_free(Judgement *judgement);

/* judge.c. `match` may be NULL. */
void judge_attempt(Judgement *judgement, const Attempt *attempt, Expect expect, const char *match);

/* The findings that the program did not print itself, and then `advice` if asked, as lines of
 * "file:line: text". */
const char *judge_describe(Judgement *judgement, bool with_advice);

/* advice.c: a table of the lines that cost something, kernel by kernel. */
const char *judge_describe_costs(Judgement *judgement);

/* answer.c: runs a checker on the simulator, under each schedule that could matter, and holds the
 * answer to its budgets. `run` records a trace when asked to. */
#define JUDGE_ANSWER_STEPS "2000000" /* the limit for each work-group */
typedef Attempt RunChecker(void *data, int schedule, bool traces);
void judge_answer(Judgement *judgement, const Limit budgets[BUDGET_COUNT], RunChecker *run,
                  void *data);

/* The same for an attempt on a real device, after the simulator has passed the answer. */
void judge_answer_on_device(Judgement *judgement, const Attempt *attempt);

/* For an answer in host code: first its attempt on the simulator, and, once that has passed, its
 * attempt on a device. */
void judge_host_answer(Judgement *judgement, const Attempt *attempt);

/* json.c: for the page's scripts, which docs/workbook.md describes. */
const char *judge_to_json(Judgement *judgement);

/* ---- Shared by the judge's own files ---- */

/* words.c. `pairs` is name, value, ..., NULL. */
const char *judge_say(Judgement *judgement, const char *key, const char *const *pairs);
#define JUDGE_SAY(judgement, key, ...)                                                             \
    judge_say(judgement, key, (const char *[]){__VA_ARGS__, NULL})
const char *judge_number(Judgement *judgement, long long number);
/* Locates a finding and adds it, unless it is there already or there are plenty. */
void judge_add(Judgement *judgement, Finding finding);
#define JUDGE_NOTE(judgement, name, ...)                                                           \
    judge_add(judgement, (Finding){.kind = (name),                                                 \
                                   .text = JUDGE_SAY(judgement, "finding-" name, __VA_ARGS__)})

/* log.c */
void judge_read_log(Judgement *judgement, const char *log);

/* diagnostics.c: what compilers, Oclgrind and failed calls print. Returns whether a compiler
 * blamed a line. */
bool judge_read_diagnostics(Judgement *judgement, const char *output);

/* advice.c */
void judge_advise(Judgement *judgement);
/* The line with the most of this, or NULL if none has any. */
const LineCost *judge_costliest(const Judgement *judgement, Cost cost);
/* A few words for a line's margin, or "". */
const char *judge_margin(Judgement *judgement, const LineCost *line);

#endif
