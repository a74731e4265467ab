/* Runs one run block and judges it. A reason is stored as a word and a detail, so that each edition
 * can put it in its own language. */
#include "base/files.h"
#include "run/internal.h"

#include <string.h>

enum { EXIT_SKIP = 77, MAX_KEPT_BYTES = 32 << 10 };

typedef struct {
    Status status;
    Reason reason;
    const char *detail;
} Verdict;

/* What became of one line of the block. */
typedef struct {
    Outcome outcome;
    bool did_not_compile;
    bool has_findings;
    GString *output;
} Attempt;

static const Verdict passed = {STATUS_PASSED, REASON_NONE, ""};

static Verdict failed(Reason reason, const char *detail)
{
    return (Verdict){STATUS_FAILED, reason, detail};
}

static bool is_simulated(const Runner *runner, const Run *run)
{
    return run->under_oclgrind || runner->options->under_oclgrind;
}

static GPtrArray *command_for(const Runner *runner, const Run *run, const Step *step,
                              const char *scratch, const char *log)
{
    GPtrArray *argv = g_ptr_array_new();
    bool simulated = is_simulated(runner, run);
    g_ptr_array_add(argv, "env");
    g_ptr_array_add(argv, pool_printf(runner->pool, "CLBOOK_SCRATCH=%s", scratch));
    g_ptr_array_add(
        argv, pool_printf(runner->pool, "CLBOOK_DEVICE=%d", simulated ? 0 : runner->device->index));
    for (char **setting = run->env; setting && *setting; setting++)
        g_ptr_array_add(argv, *setting);
    if (run->traced)
        trace_add_settings(runner->pool, scratch, argv);
    /* A program that prints to a pipe would otherwise be heard only when it ends. */
    if (runner->audience && pool_take(runner->pool, g_find_program_in_path("stdbuf"))) {
        g_ptr_array_add(argv, "stdbuf");
        g_ptr_array_add(argv, "-oL");
    }
    const char *oclgrind[] = {"oclgrind", "--data-races", "--log", log};
    for (size_t i = 0; simulated && i < G_N_ELEMENTS(oclgrind); i++)
        g_ptr_array_add(argv, (char *)oclgrind[i]);
    g_ptr_array_add(argv, (char *)step->binary);
    for (char **argument = step->argv + 1; *argument; argument++)
        g_ptr_array_add(argv, *argument);
    return argv;
}

/* For output that does not come from the program itself. */
static void add_output(const Runner *runner, Attempt *attempt, const char *text)
{
    g_string_append(attempt->output, text);
    if (runner->audience)
        runner->audience->listener.hear(text, runner->audience->listener.data);
}

static void add_findings(const Runner *runner, Attempt *attempt, const char *log)
{
    size_t size = 0;
    g_autofree char *bytes = files_read(log, &size);
    attempt->has_findings = size > 0;
    if (size > 0) {
        g_autofree char *findings = process_clean_text(bytes, size);
        add_output(runner, attempt, pool_printf(runner->pool, "%s\n", g_strstrip(findings)));
    }
    files_remove(log);
}

static Attempt attempt_step(const Runner *runner, const Chapter *chapter, const Run *run,
                            const Step *step, const char *scratch)
{
    Attempt attempt = {.output = pool_string(runner->pool)};
    const char *errors = g_hash_table_lookup(runner->broken, step->binary);
    const Audience *audience = runner->audience;
    if (audience)
        audience->begin_step(step, audience->listener.data);
    /* A watched run compiles each program only when it is reached, to start sooner. */
    if (run->expect == EXPECT_COMPILE_ERROR || audience) {
        g_auto(Outcome) built = compile_program(runner->options, chapter, step->binary);
        errors = process_succeeded(&built) ? NULL : pool_copy(runner->pool, built.output);
        if (audience && !errors)
            audience->listener.hear(built.output, audience->listener.data);
    }
    if (!errors && run->traced)
        errors = g_hash_table_lookup(runner->broken, TRACE_PLUGIN);
    if (errors) {
        attempt.did_not_compile = true;
        add_output(runner, &attempt, errors);
        return attempt;
    }
    const char *log = pool_printf(runner->pool, "%s/oclgrind.log", scratch);
    g_autoptr(GPtrArray) argv = command_for(runner, run, step, scratch, log);
    attempt.outcome = audience ? process_stream(argv, run->timeout_s, &audience->listener)
                               : launch_run(runner->options, argv, run->timeout_s);
    g_string_append(attempt.output, pool_take(runner->pool, attempt.outcome.output));
    add_findings(runner, &attempt, log);
    return attempt;
}

static const char *last_line(Pool *pool, const char *text)
{
    char *copy = g_strchomp(pool_copy(pool, text));
    const char *newline = strrchr(copy, '\n');
    return newline ? newline + 1 : copy;
}

/* How the attempt ended, whatever was expected of it. */
static Verdict judge_plainly(Pool *pool, const Run *run, const Attempt *attempt)
{
    const Outcome *outcome = &attempt->outcome;
    if (attempt->did_not_compile)
        return failed(REASON_COMPILE, "");
    if (outcome->ending == ENDED_TIMEOUT)
        return failed(REASON_TIMEOUT, pool_printf(pool, "%d", run->timeout_s));
    if (outcome->ending == ENDED_FLOOD)
        return failed(REASON_FLOOD, pool_printf(pool, "%d", PROCESS_MAX_OUTPUT_KIB));
    if (attempt->has_findings)
        return failed(REASON_FINDINGS, "");
    if (outcome->ending == ENDED_SIGNAL)
        return failed(REASON_SIGNAL,
                      pool_printf(pool, "%d, %s", outcome->code, strsignal(outcome->code)));
    if (outcome->code == EXIT_SKIP) {
        const char *why = last_line(pool, attempt->output->str);
        return (Verdict){STATUS_SKIPPED, REASON_LACKS, *why ? why : "exit 77"};
    }
    return outcome->code ? failed(REASON_EXIT, pool_printf(pool, "%d", outcome->code)) : passed;
}

static Verdict judge(Pool *pool, const Run *run, const Attempt *attempt)
{
    Verdict plain = judge_plainly(pool, run, attempt);
    Ending ending = attempt->outcome.ending;
    if (run->expect == EXPECT_PASS || plain.status == STATUS_SKIPPED || ending == ENDED_TIMEOUT ||
        ending == ENDED_FLOOD)
        return plain;
    if (plain.status == STATUS_PASSED)
        return failed(run->expect == EXPECT_FAIL ? REASON_DID_NOT_FAIL : REASON_DID_COMPILE, "");
    const char *output = attempt->output->str;
    /* A program that builds a kernel in raw calls shows only the compiler's own "error:". */
    bool compile_error = attempt->did_not_compile || strstr(output, "CL_BUILD_PROGRAM_FAILURE") ||
                         strstr(output, "error: ");
    if (run->expect == EXPECT_FAIL ? attempt->did_not_compile : !compile_error)
        return plain;
    return !run->match || strstr(output, run->match) ? passed : failed(REASON_NO_MATCH, run->match);
}

/* Keeps the start and the end of long output, and no path of this machine. */
static StepRecord *step_record(Pool *pool, const Step *step, GString *output)
{
    g_autofree char *root = g_get_current_dir();
    g_autofree char *root_prefix = g_strconcat(root, "/", NULL);
    g_autofree char *home_prefix = g_strconcat(g_get_home_dir(), "/", NULL);
    if (strlen(root) > 1)
        g_string_replace(output, root_prefix, "", 0);
    if (strlen(home_prefix) > 2)
        g_string_replace(output, home_prefix, "~/", 0);
    StepRecord *record = POOL_NEW(pool, StepRecord);
    record->command = pool_copy(pool, step->command);
    if (output->len > MAX_KEPT_BYTES) {
        const char *from = g_utf8_find_next_char(output->str + MAX_KEPT_BYTES * 3 / 4, NULL);
        const char *to =
            g_utf8_find_prev_char(from, output->str + output->len - MAX_KEPT_BYTES / 4 + 8);
        gssize at = from - output->str;
        record->omitted = to - from;
        g_string_erase(output, at, to - from);
        g_string_insert(output, at, "\n…\n");
    }
    record->output = output->str;
    return record;
}

RunRecord *execute_run(const Runner *runner, const Chapter *chapter, const Run *run)
{
    RunRecord *record = results_new_run(runner->pool, run->name);
    const char *scratch =
        pool_printf(runner->pool, "build/scratch/%s/%s", chapter->slug, run->name);
    files_remove(scratch);
    files_make_folder(scratch);

    Verdict verdict = passed;
    if (is_simulated(runner, run) && !runner->has_oclgrind)
        verdict = (Verdict){STATUS_SKIPPED, REASON_NO_OCLGRIND, ""};
    else if (run->traced && !runner->can_trace)
        verdict = (Verdict){STATUS_SKIPPED, REASON_NO_TRACE_HEADERS, ""};
    EACH (Step, step, run->steps) {
        if (verdict.reason)
            break;
        Attempt attempt = attempt_step(runner, chapter, run, step, scratch);
        verdict = judge(runner->pool, run, &attempt);
        StepRecord *kept = step_record(runner->pool, step, attempt.output);
        g_ptr_array_add(record->steps, kept);
        if (run->traced && !verdict.reason && !trace_collect(runner->pool, scratch, kept))
            verdict = failed(REASON_NO_TRACE, "");
    }
    const char *problem = verdict.reason ? NULL : collect_scratch(runner->pool, scratch, record);
    if (problem)
        verdict = failed(REASON_RESULTS, problem);
    record->status = verdict.status;
    record->reason = verdict.reason;
    record->detail = pool_copy(runner->pool, verdict.detail);
    return record;
}
