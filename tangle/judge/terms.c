#include "judge/terms.h"

const char *const judge_status_names[STATUS_COUNT] = {
    [STATUS_FAILED] = "failed", [STATUS_PASSED] = "passed", [STATUS_SKIPPED] = "skipped"};

const char *const judge_reason_names[REASON_COUNT] = {
    [REASON_NONE] = "",
    [REASON_COMPILE] = "compile",
    [REASON_TIMEOUT] = "timeout",
    [REASON_FLOOD] = "flood",
    [REASON_FINDINGS] = "findings",
    [REASON_SIGNAL] = "signal",
    [REASON_EXIT] = "exit",
    [REASON_BUDGET] = "budget",
    [REASON_DID_NOT_FAIL] = "did-not-fail",
    [REASON_DID_COMPILE] = "did-compile",
    [REASON_NO_MATCH] = "no-match",
    [REASON_RESULTS] = "results",
    [REASON_NO_TRACE] = "no-trace",
    [REASON_LACKS] = "lacks",
    [REASON_NO_OCLGRIND] = "no-oclgrind",
    [REASON_NO_TRACE_HEADERS] = "no-trace-headers",
};

const char *const judge_budget_names[BUDGET_COUNT] = {
    [BUDGET_STEPS] = "steps",         [BUDGET_LOADS] = "loads",
    [BUDGET_BYTES] = "bytes",         [BUDGET_SECTORS] = "sectors",
    [BUDGET_CONFLICTS] = "conflicts", [BUDGET_ATOMICS] = "atomics",
    [BUDGET_BARRIERS] = "barriers",   [BUDGET_CONTENTION] = "contention",
};
