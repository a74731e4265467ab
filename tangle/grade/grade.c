/* A wrong answer goes to Oclgrind too, because a race or a stray access is often its cause. */
#include "base/files.h"
#include "grade/internal.h"

#include <math.h>
#include <string.h>

enum { EXIT_SKIP = 77, DEFAULT_TIMEOUT_S = 60, MAX_OUTPUT_CHARACTERS = 4000 };

typedef struct {
    const Grader *grader;
    Pool *pool;
    CheckerCall call;
    const char *status;
    json_t *notes;
    const char *output;
    bool simulated;
} Grading;

#define NOTE(grading, ...)                                                                         \
    findings_add((grading)->notes, WORDS_TEXT((grading)->grader->lang, __VA_ARGS__), 0, 0)

static int time_limit(void)
{
    const char *text = g_getenv("CLBOOK_GRADE_TIMEOUT");
    gint64 seconds = DEFAULT_TIMEOUT_S;
    if (text && *text && !g_ascii_string_to_signed(text, 10, 1, G_MAXINT, &seconds, NULL))
        die("found TIMEOUT=%s; expected a whole number of seconds", text);
    return (int)seconds;
}

/* Cuts the last line off `text`, and returns it. */
static const char *take_last_line(Pool *pool, char *text)
{
    char *newline = strrchr(g_strchomp(text), '\n');
    char *line = newline ? newline + 1 : text;
    const char *copy = pool_copy(pool, line);
    *line = '\0';
    return copy;
}

static const char *field_text(Pool *pool, const json_t *record, const char *key)
{
    double number = results_number(record, key);
    return isnan(number) ? results_text(record, key) : pool_printf(pool, "%.10g", number);
}

/* A check that finds a wrong element reports it as the checker's last result. */
static bool note_mismatch(Grading *grading)
{
    Pool *pool = grading->pool;
    g_autofree char *results =
        files_read(pool_printf(pool, "%s/results", grading->call.scratch), NULL);
    g_autoptr(json_t) last = results ? json_loads(take_last_line(pool, results), 0, NULL) : NULL;
    if (!g_str_equal(results_text(last, "kind"), "mismatch"))
        return false;
    NOTE(grading, "grade-mismatch", "what", results_text(last, "name"), "index",
         field_text(pool, last, "index"), "got", field_text(pool, last, "got"), "want",
         field_text(pool, last, "want"));
    return true;
}

static const char *describe_ending(const Grading *grading, const Outcome *outcome)
{
    static const char *const reasons[] = {[ENDED_EXIT] = "exit",
                                          [ENDED_SIGNAL] = "signal",
                                          [ENDED_TIMEOUT] = "timeout",
                                          [ENDED_FLOOD] = "flood"};
    int detail = outcome->ending == ENDED_TIMEOUT ? grading->call.timeout_s
                 : outcome->ending == ENDED_FLOOD ? PROCESS_MAX_OUTPUT_KIB
                                                  : outcome->code;
    return pool_take(grading->pool, words_reason(grading->grader->lang, reasons[outcome->ending],
                                                 pool_printf(grading->pool, "%d", detail)));
}

static bool did_not_compile(const Outcome *outcome)
{
    return !process_succeeded(outcome) && strstr(outcome->output, "CL_BUILD_PROGRAM_FAILURE");
}

/* Says why the checker did not succeed. */
static void judge(Grading *grading, const Outcome *outcome)
{
    char *output = pool_copy(grading->pool, outcome->output);
    grading->output = output;
    grading->status = "failed";
    if (did_not_compile(outcome)) {
        NOTE(grading, "grade-compile", NULL);
        size_t before = json_array_size(grading->notes);
        findings_from_build_log(grading->notes, output);
        if (json_array_size(grading->notes) > before)
            grading->output = "";
    } else if (outcome->ending == ENDED_EXIT && outcome->code == EXIT_SKIP) {
        grading->status = "skipped";
        NOTE(grading, "grade-lacks", "detail", take_last_line(grading->pool, output));
    } else if (note_mismatch(grading)) {
        take_last_line(grading->pool, output);
    } else {
        NOTE(grading, "grade-stopped", "reason", describe_ending(grading, outcome));
    }
}

static void check_loads(Grading *grading, const char *counts)
{
    gint64 loads = findings_count_loads(counts);
    long budget = (long)grading->call.exercise->budgets[BUDGET_LOADS].most;
    if (loads > budget)
        grading->status = "failed";
    NOTE(grading, loads > budget ? "grade-over-budget" : "grade-within-budget", "loads",
         pool_printf(grading->pool, "%" G_GINT64_FORMAT, loads), "budget",
         pool_printf(grading->pool, "%ld", budget));
}

static void simulate(Grading *grading)
{
    CheckerCall *call = &grading->call;
    call->log = pool_printf(grading->pool, "%s/oclgrind.log", call->scratch);
    g_auto(Outcome) outcome = run_checker(grading->grader->options, call);
    size_t size = 0;
    g_autofree char *log = files_read(call->log, &size);
    grading->simulated = size > 0 || process_succeeded(&outcome);
    if (size > 0) {
        g_autofree char *text = process_clean_text(log, size);
        findings_from_oclgrind(grading->notes, grading->grader->lang, text);
        grading->status = "failed";
    } else if (!g_str_equal(grading->status, "passed")) {
        return;
    } else if (!process_succeeded(&outcome)) {
        NOTE(grading, "grade-only-simulator", NULL);
        judge(grading, &outcome);
    } else if (call->exercise->budgets[BUDGET_LOADS].is_set) {
        check_loads(grading, outcome.output);
    }
}

static void check(Grading *grading)
{
    const RunOptions *options = grading->grader->options;
    g_auto(Outcome) built = run_build_checker(options, &grading->call);
    if (!process_succeeded(&built)) {
        grading->status = "failed";
        grading->output = pool_copy(grading->pool, built.output);
        NOTE(grading, "grade-checker-broken", NULL);
        return;
    }
    g_auto(Outcome) outcome = run_checker(options, &grading->call);
    grading->output = pool_copy(grading->pool, outcome.output);
    if (!process_succeeded(&outcome))
        judge(grading, &outcome);
    if (did_not_compile(&outcome) || outcome.ending == ENDED_TIMEOUT ||
        outcome.ending == ENDED_FLOOD)
        return;
    if (pool_take(grading->pool, g_find_program_in_path("oclgrind")))
        simulate(grading);
    else
        NOTE(grading,
             grading->call.exercise->budgets[BUDGET_LOADS].is_set ? "grade-uncounted"
                                                                  : "grade-unchecked",
             NULL);
}

json_t *grade_answer(const Grader *grader, const Chapter *chapter, const Exercise *exercise,
                     const char *answer)
{
    g_autoptr(Pool) pool = pool_new();
    const char *scratch = pool_printf(pool, "build/grade/%s/%s", chapter->slug, exercise->name);
    const char *copy = pool_printf(pool, "%s/" ANSWER_NAME, scratch);
    files_remove(scratch);
    files_write_text(copy, pool_printf(pool, "#line 1 \"" ANSWER_NAME "\"\n%s\n", answer));

    Grading grading = {.grader = grader,
                       .pool = pool,
                       .call = {.chapter = chapter,
                                .exercise = exercise,
                                .answer = copy,
                                .scratch = scratch,
                                .device = grader->device,
                                .timeout_s = time_limit()},
                       .status = "passed",
                       .notes = json_array()};
    check(&grading);
    const char *output = grading.output;
    if (g_utf8_strlen(output, -1) > MAX_OUTPUT_CHARACTERS)
        output = pool_printf(pool, "%s…",
                             pool_take(pool, g_utf8_substring(output, 0, MAX_OUTPUT_CHARACTERS)));
    return json_pack("{s:s, s:b, s:o, s:s}", "status", grading.status, "simulated",
                     grading.simulated, "notes", grading.notes, "output", output);
}
