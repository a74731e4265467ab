/* The verdict on one program. A failure is never a skip, and a skip is never a pass. */
#include "judge/judge.h"

#include <stdlib.h>
#include <string.h>

enum { EXIT_SKIP = 77 };

static void decide(Judgement *judgement, Status status, Reason reason, const char *detail)
{
    judgement->status = status;
    judgement->reason = reason;
    judgement->detail = detail;
}

static const char *last_line(Judgement *judgement, const char *text)
{
    const char *end = text + strlen(text);
    while (end > text && strchr(" \t\n", end[-1]))
        end--;
    const char *start = end;
    while (start > text && start[-1] != '\n')
        start--;
    return start < end ? arena_copy(&judgement->arena, start, (size_t)(end - start)) : "exit 77";
}

static bool is_from_simulator(const Finding *finding)
{
    static const char *const printed[] = {"error", "warning", "call", "oclgrind"};
    for (size_t i = 0; i < COUNT(printed); i++)
        if (strcmp(finding->kind, printed[i]) == 0)
            return false;
    return finding->spot.file;
}

/* How it ended, whatever was expected of it. */
static void decide_plainly(Judgement *judgement, const Attempt *attempt)
{
    const char *code = arena_printf(&judgement->arena, "%d", attempt->code);
    bool has_findings = attempt->has_oclgrind_findings;
    for (uint32_t i = 0; i < judgement->findings.count; i++)
        has_findings |= is_from_simulator(&judgement->findings.items[i]);
    if (attempt->did_not_compile)
        decide(judgement, STATUS_FAILED, REASON_COMPILE, "");
    else if (attempt->ending == ENDED_TIMEOUT || attempt->ending == ENDED_FLOOD)
        decide(judgement, STATUS_FAILED,
               attempt->ending == ENDED_FLOOD ? REASON_FLOOD : REASON_TIMEOUT, code);
    else if (has_findings)
        decide(judgement, STATUS_FAILED, REASON_FINDINGS, "");
    else if (attempt->ending == ENDED_SIGNAL)
        decide(judgement, STATUS_FAILED, REASON_SIGNAL,
               arena_printf(&judgement->arena, "%s, %s", code,
                            attempt->signal_name ? attempt->signal_name : "?"));
    else if (attempt->code == EXIT_SKIP)
        decide(judgement, STATUS_SKIPPED, REASON_LACKS, last_line(judgement, attempt->output));
    else if (attempt->code != 0)
        decide(judgement, STATUS_FAILED, REASON_EXIT, code);
    else
        decide(judgement, STATUS_PASSED, REASON_NONE, "");
}

static void decide_on_purpose(Judgement *judgement, const Attempt *attempt, Expect expect,
                              const char *match)
{
    const char *output = attempt->output;
    /* A program that builds a kernel in raw calls shows only the compiler's own "error:". */
    bool is_compile_error = attempt->did_not_compile ||
                            strstr(output, "CL_BUILD_PROGRAM_FAILURE") || strstr(output, "error: ");
    if (judgement->status == STATUS_SKIPPED || attempt->ending == ENDED_TIMEOUT ||
        attempt->ending == ENDED_FLOOD)
        return;
    if (judgement->status == STATUS_PASSED)
        decide(judgement, STATUS_FAILED,
               expect == EXPECT_FAIL ? REASON_DID_NOT_FAIL : REASON_DID_COMPILE, "");
    else if (expect == EXPECT_FAIL ? attempt->did_not_compile : !is_compile_error)
        return;
    else if (!match || strstr(output, match) || strstr(judge_describe(judgement, false), match))
        decide(judgement, STATUS_PASSED, REASON_NONE, "");
    else
        decide(judgement, STATUS_FAILED, REASON_NO_MATCH, match);
}

void judge_attempt(Judgement *judgement, const Attempt *attempt, Expect expect, const char *match)
{
    judge_read_log(judgement, attempt->log);
    judge_read_diagnostics(judgement, attempt->output);
    judge_advise(judgement);
    judgement->trace = attempt->trace
                           ? arena_copy(&judgement->arena, attempt->trace, strlen(attempt->trace))
                           : NULL;
    decide_plainly(judgement, attempt);
    if (expect != EXPECT_PASS)
        decide_on_purpose(judgement, attempt, expect, match);
}

static void describe(Judgement *judgement, Text *text, const Finding *finding)
{
    text_printf(text, "%s:%d: %s\n", finding->spot.file, finding->spot.line, finding->text);
    if (finding->other.file)
        text_printf(text, "%s:%d: %s\n", finding->other.file, finding->other.line,
                    JUDGE_SAY(judgement, "finding-other", NULL));
}

const char *judge_describe(Judgement *judgement, bool with_advice)
{
    Text text = {0};
    text_add(&text, "", 0);
    for (uint32_t i = 0; i < judgement->findings.count; i++)
        if (is_from_simulator(&judgement->findings.items[i]))
            describe(judgement, &text, &judgement->findings.items[i]);
    for (uint32_t i = 0; with_advice && i < judgement->advice.count; i++)
        describe(judgement, &text, &judgement->advice.items[i]);
    const char *kept = arena_copy(&judgement->arena, text.bytes, text.length);
    free(text.bytes);
    return kept;
}
