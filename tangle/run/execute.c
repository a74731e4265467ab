/* Runs one run block, step by step, and keeps its record. */
#include "base/files.h"
#include "base/words.h"
#include "run/internal.h"

#include <string.h>

enum { MAX_KEPT_BYTES = 32 << 10 };

Under execute_under(const Runner *runner, const Run *run)
{
    return run->under                             ? run->under
           : runner->options->under_oclgrind      ? UNDER_OCLGRIND
           : results_is_simulator(runner->device) ? UNDER_SIMULATOR
                                                  : UNDER_DEVICE;
}

/* The compiler's words if it does not compile, and otherwise NULL. */
static const char *build_step(const Runner *runner, const Chapter *chapter, const Run *run,
                              const Step *step)
{
    const Audience *audience = runner->audience;
    if (run->expect != EXPECT_COMPILE_ERROR && !audience)
        return g_hash_table_lookup(runner->broken, step->binary);
    /* A watched run compiles each program only when it is reached, to start sooner. */
    g_auto(Outcome) built = run_compile(runner->options, chapter, step->binary);
    if (audience)
        audience->listener.hear(built.output, audience->listener.data);
    return process_succeeded(&built) ? NULL : pool_copy(runner->pool, built.output);
}

static Attempt attempt_step(const Runner *runner, const Chapter *chapter, const Run *run,
                            const Step *step, const char *scratch)
{
    const Audience *audience = runner->audience;
    if (audience)
        audience->begin_step(step, audience->listener.data);
    const char *errors = build_step(runner, chapter, run, step);
    if (errors)
        return (Attempt){.did_not_compile = true, .output = errors};
    Call call = {.binary = step->binary,
                 .arguments = step->argv + 1,
                 .env = run->env,
                 .scratch = scratch,
                 .under = execute_under(runner, run),
                 .device = runner->device->index,
                 .timeout_s = audience ? MIN(run->timeout_s, audience->most_s) : run->timeout_s,
                 .listener = audience ? &audience->listener : NULL};
    call.tracing = run->traced                                 ? TRACE_ALL
                   : audience && call.under == UNDER_SIMULATOR ? TRACE_IF_SMALL
                                                               : TRACE_NONE;
    return run_attempt(runner->pool, runner->options, &call);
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

static void fail(RunRecord *record, Reason reason, const char *detail)
{
    record->status = STATUS_FAILED;
    record->reason = reason;
    record->detail = detail;
}

static void run_step(const Runner *runner, const Chapter *chapter, const Run *run, const Step *step,
                     const char *scratch, RunRecord *record)
{
    Pool *pool = runner->pool;
    const Audience *audience = runner->audience;
    Attempt attempt = attempt_step(runner, chapter, run, step, scratch);
    Judgement judgement =
        judgement_new(audience ? audience->reporter : words_reporter(words_english()));
    judge_attempt(&judgement, &attempt, run->expect, run->match);
    record->status = judgement.status;
    record->reason = judgement.reason;
    record->detail = pool_copy(pool, judgement.detail);

    GString *output = g_string_append(pool_string(pool), attempt.output);
    g_string_append(output, judge_describe(&judgement, false));
    if (run->under == UNDER_SIMULATOR && !run->traced)
        g_string_append(output, judge_describe_costs(&judgement));
    StepRecord *kept = step_record(pool, step, output);
    g_ptr_array_add(record->steps, kept);
    if (run->traced && results_passed(record) && !(kept->trace = trace_pack(pool, attempt.trace)))
        fail(record, REASON_NO_TRACE, "");
    if (run->under == UNDER_SIMULATOR && !run->traced &&
        step == run->steps->pdata[run->steps->len - 1])
        simulator_add_costs(pool, &judgement, record);
    if (audience)
        audience->end_step(&judgement, audience->listener.data);
    judgement_free(&judgement);
}

/* lesson_skip_device leaves the mark. Under Oclgrind or env=, the device may not be the key's. */
static bool device_explains_skip(const Runner *runner, const Run *run, const char *scratch)
{
    return execute_under(runner, run) != UNDER_OCLGRIND && !(run->env && *run->env) &&
           g_file_test(pool_printf(runner->pool, "%s/device-lacks", scratch), G_FILE_TEST_EXISTS);
}

RunRecord *execute_run(const Runner *runner, const Chapter *chapter, const Run *run)
{
    RunRecord *record = results_new_run(runner->pool, run->name);
    const char *scratch =
        pool_printf(runner->pool, "build/scratch/%s/%s", chapter->slug, run->name);
    files_remove(scratch);
    files_make_folder(scratch);

    bool can_run = execute_under(runner, run) != UNDER_OCLGRIND || runner->has_oclgrind;
    record->status = can_run ? STATUS_PASSED : STATUS_SKIPPED;
    record->reason = can_run ? REASON_NONE : REASON_NO_OCLGRIND;
    EACH (Step, step, run->steps)
        if (results_passed(record))
            run_step(runner, chapter, run, step, scratch, record);
    record->is_retried =
        record->status == STATUS_SKIPPED && !device_explains_skip(runner, run, scratch);
    /* A reader who has changed a filter fails its check, and still wants to see the picture. */
    bool is_wanted = results_passed(record) || runner->audience;
    const char *problem = is_wanted ? collect_scratch(runner->pool, scratch, record) : NULL;
    if (problem && results_passed(record))
        fail(record, REASON_RESULTS, problem);
    return record;
}
