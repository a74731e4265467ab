/* The terms in which a program is judged, which the Book and Results share with the judge. */
#ifndef CLBOOK_JUDGE_TERMS_H
#define CLBOOK_JUDGE_TERMS_H

#include <stdbool.h>

typedef enum { EXPECT_PASS, EXPECT_FAIL, EXPECT_COMPILE_ERROR } Expect;

typedef enum { ENDED_EXIT, ENDED_SIGNAL, ENDED_TIMEOUT, ENDED_FLOOD } Ending;

/* Zero is a failure, so that nothing passes by being left unset. */
typedef enum { STATUS_FAILED, STATUS_PASSED, STATUS_SKIPPED, STATUS_COUNT } Status;

/* Why a run did not pass. It is stored as a word and a detail, so that each edition can put it in
 * its own language. */
typedef enum {
    REASON_NONE,
    REASON_COMPILE,
    REASON_TIMEOUT, /* detail: seconds */
    REASON_FLOOD,   /* detail: KiB */
    REASON_FINDINGS,
    REASON_SIGNAL, /* detail: its number and name */
    REASON_EXIT,   /* detail: the status */
    REASON_BUDGET,
    REASON_DID_NOT_FAIL,
    REASON_DID_COMPILE,
    REASON_NO_MATCH, /* detail: the text that was expected */
    REASON_RESULTS,  /* detail: what is wrong with them */
    REASON_NO_TRACE,
    REASON_LACKS, /* detail: the program's own words */
    REASON_NO_OCLGRIND,
    REASON_NO_TRACE_HEADERS, /* only in recordings made by 1.0 */
    REASON_COUNT
} Reason;

/* What an exercise may limit, over its checker's whole run on the simulator. */
typedef enum {
    BUDGET_STEPS,      /* the most by one work-item in any launch */
    BUDGET_LOADS,      /* reads of global memory */
    BUDGET_BYTES,      /* read from global memory */
    BUDGET_SECTORS,    /* of global memory, read or written */
    BUDGET_CONFLICTS,  /* extra passes over local memory's banks */
    BUDGET_ATOMICS,    /* on global memory */
    BUDGET_BARRIERS,   /* the most passed by one work-item in any launch */
    BUDGET_CONTENTION, /* the most atomics on one global address in any launch */
    BUDGET_COUNT
} Budget;

/* A limit of 0 is a real one, as in conflicts=0. */
typedef struct {
    bool is_set;
    long long most;
} Limit;

/* The words that stand for these in tags, stored files and JSON. REASON_NONE is "". */
extern const char *const judge_status_names[STATUS_COUNT];
extern const char *const judge_reason_names[REASON_COUNT];
extern const char *const judge_budget_names[BUDGET_COUNT];

#endif
