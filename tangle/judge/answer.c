/* The verdict on an answer to an exercise. */
#include "judge/judge.h"

#include <string.h>

enum { SCHEDULES = 3, MAX_OUTPUT_BYTES = 4000 };

static bool has_kind(const Judgement *judgement, const char *kind)
{
    for (uint32_t i = 0; i < judgement->findings.count; i++)
        if (strcmp(judgement->findings.items[i].kind, kind) == 0)
            return true;
    return false;
}

static bool is_explained(const Judgement *judgement)
{
    for (uint32_t i = 0; i < judgement->findings.count; i++)
        if (strcmp(judgement->findings.items[i].kind, "warning") != 0 &&
            strcmp(judgement->findings.items[i].kind, "call") != 0)
            return true;
    return false;
}

/* Keeps what the checker and the kernel printed, but not a last line that a finding repeats. */
static void keep_output(Judgement *judgement, const Attempt *attempt)
{
    const char *output = attempt->output;
    size_t length = has_kind(judgement, "error") ? 0 : strlen(output);
    bool is_repeated = attempt->ending == ENDED_EXIT && attempt->code != 0 &&
                       (is_explained(judgement) || judgement->status == STATUS_SKIPPED);
    if (is_repeated && length > 0)
        for (length--; length > 0 && output[length - 1] != '\n';)
            length--;
    bool is_cut = length > MAX_OUTPUT_BYTES;
    if (is_cut)
        for (length = MAX_OUTPUT_BYTES; length > 0 && (output[length] & 0xc0) == 0x80;)
            length--;
    judgement->output =
        arena_printf(&judgement->arena, "%.*s%s", (int)length, output, is_cut ? "…" : "");
}

static void judge_check(Judgement *judgement, const Attempt *attempt)
{
    judge_attempt(judgement, attempt, EXPECT_PASS, NULL);
    keep_output(judgement, attempt);
    if (strstr(attempt->output, "failed: CL_BUILD_PROGRAM_FAILURE") &&
        judgement->status == STATUS_FAILED)
        judgement->reason = REASON_COMPILE;
    const char *reason = JUDGE_SAY(
        judgement,
        arena_printf(&judgement->arena, "reason-%s", judge_reason_names[judgement->reason]),
        "detail", judgement->detail);
    if (judgement->status == STATUS_SKIPPED)
        JUDGE_NOTE(judgement, "lacks", "reason", reason);
    else if (judgement->status == STATUS_FAILED && !is_explained(judgement))
        JUDGE_NOTE(judgement, "stopped", "reason", reason);
}

/* Adds another attempt's findings and verdict, but not its costs. */
static void judge_again(Judgement *judgement, const Attempt *attempt, const char *kind)
{
    Judgement again = judgement_new(judgement->reporter);
    again.arena = judgement->arena;
    judge_check(&again, attempt);
    judgement->arena = again.arena;
    judgement->speed = again.status == STATUS_PASSED ? again.speed : NULL;
    if (again.status == STATUS_PASSED)
        return;
    judgement->reporter.locate = NULL;
    if (again.status == STATUS_FAILED) {
        judge_add(judgement,
                  (Finding){kind, .text = JUDGE_SAY(
                                      judgement,
                                      arena_printf(&judgement->arena, "finding-%s", kind), NULL)});
        judgement->status = again.status;
        judgement->reason = again.reason;
        judgement->output = again.output;
    }
    for (uint32_t i = 0; i < again.findings.count; i++)
        judge_add(judgement, again.findings.items[i]);
    judgement->reporter = again.reporter;
}

static void hold_to_budgets(Judgement *judgement, const Limit budgets[BUDGET_COUNT])
{
    /* The cost that a budget counts, and the one by which its worst line is found. */
    static const Cost costs[BUDGET_COUNT][2] = {
        [BUDGET_STEPS] = {COST_COUNT, COST_IDLE},
        [BUDGET_LOADS] = {COST_LOADS, COST_LOADS},
        [BUDGET_BYTES] = {COST_READ, COST_READ},
        [BUDGET_SECTORS] = {COST_SECTORS, COST_FEWEST},
        [BUDGET_CONFLICTS] = {COST_CONFLICTS, COST_CONFLICTS},
        [BUDGET_ATOMICS] = {COST_ATOMICS, COST_ATOMICS},
        [BUDGET_BARRIERS] = {COST_COUNT, COST_BARRIERS},
        [BUDGET_CONTENTION] = {COST_CONTENTION, COST_CONTENTION}};
    for (Budget budget = 0; budget < BUDGET_COUNT; budget++) {
        long long used = budget == BUDGET_STEPS      ? judgement->steps
                         : budget == BUDGET_BARRIERS ? judgement->waits
                                                     : judgement->totals[costs[budget][0]];
        if (!budgets[budget].is_set || used <= budgets[budget].most)
            continue;
        const char *kind = arena_printf(&judgement->arena, "over-%s", judge_budget_names[budget]);
        const LineCost *line = judge_costliest(judgement, costs[budget][1]);
        bool is_coalesced =
            budget == BUDGET_SECTORS && judgement->totals[COST_FEWEST] > budgets[budget].most;
        const char *words = is_coalesced ? "finding-over-traffic"
                                         : arena_printf(&judgement->arena, "finding-%s", kind);
        Finding finding = {kind, line ? line->spot : (Spot){0},
                           .text =
                               JUDGE_SAY(judgement, words, "used", judge_number(judgement, used),
                                         "budget", judge_number(judgement, budgets[budget].most))};
        PUSH(&judgement->arena, judgement->findings, finding);
        judgement->status = STATUS_FAILED;
        judgement->reason = REASON_BUDGET;
    }
}

/* Without atomics, a kernel that has no race does the same in any order. */
void judge_answer(Judgement *judgement, const Limit budgets[BUDGET_COUNT], RunChecker *run,
                  void *data)
{
    Attempt attempt = run(data, 0, true);
    judge_check(judgement, &attempt);
    bool has_atomics = judgement->totals[COST_ATOMICS] || judgement->totals[COST_LOCAL_ATOMICS];
    for (int schedule = 1;
         has_atomics && schedule < SCHEDULES && judgement->status == STATUS_PASSED; schedule++) {
        attempt = run(data, schedule, false);
        judge_again(judgement, &attempt, "other-order");
    }
    if (judgement->status == STATUS_PASSED)
        hold_to_budgets(judgement, budgets);
    /* A checker's groups are small on purpose, so its idle lanes say nothing of the answer. */
    if (judgement->advice.count > 0 &&
        strcmp(judgement->advice.items[judgement->advice.count - 1].kind, "idle") == 0)
        judgement->advice.count--;
    if (judgement->status != STATUS_PASSED)
        judgement->advice.count = 0;
}

void judge_answer_on_device(Judgement *judgement, const Attempt *attempt)
{
    if (judgement->is_simulated)
        judge_again(judgement, attempt, "only-on-device");
    else
        judge_check(judgement, attempt);
    Finding speed = {"speed", .text = judgement->speed};
    if (speed.text && judgement->status == STATUS_PASSED)
        PUSH(&judgement->arena, judgement->advice, speed);
}

void judge_host_answer(Judgement *judgement, const Attempt *attempt)
{
    const char *end = strstr(attempt->output, "the checker ran to its end\n"); /* see answer.h */
    Attempt shown = *attempt;
    if (end)
        shown.output =
            arena_copy(&judgement->arena, attempt->output, (size_t)(end - attempt->output));
    if (judgement->status == STATUS_PASSED)
        judge_again(judgement, &shown, "only-on-device");
    else
        judge_check(judgement, &shown);
    if (judgement->status == STATUS_PASSED && !end) {
        judgement->status = STATUS_FAILED;
        JUDGE_NOTE(judgement, "left-early", NULL);
    }
    /* The kernels are the lesson's, and so are their costs. */
    judgement->advice.count = judgement->lines.count = 0;
}
