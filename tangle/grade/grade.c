/* The simulator comes first, since a wrong answer can hang or crash a real device. */
#include "grade/grade.h"
#include "base/files.h"

#include <string.h>

enum { DEFAULT_TIMEOUT_S = 60 };
#define KERNEL_ANSWER "answer.cl"

typedef struct {
    const Grader *grader;
    const Exercise *exercise;
    Pool *pool;
    Call call;
} Grading;

static int time_limit(void)
{
    const char *text = g_getenv("CLBOOK_GRADE_TIMEOUT");
    gint64 seconds = DEFAULT_TIMEOUT_S;
    if (text && *text && !g_ascii_string_to_signed(text, 10, 1, G_MAXINT, &seconds, NULL))
        die("found TIMEOUT=%s; expected a whole number of seconds", text);
    return (int)seconds;
}

static bool has_device(const Grader *grader)
{
    return grader->device && !results_is_simulator(grader->device);
}

bool grade_is_answer(const char *file)
{
    return g_str_equal(file, KERNEL_ANSWER) || g_str_equal(file, RUN_HOST_ANSWER);
}

const char *grade_text_of(const TangledFile *file)
{
    return strchr(file->text->str, '\n') + 1;
}

static Attempt simulate(void *data, int schedule, bool traces)
{
    const Grading *grading = data;
    Call call = grading->call;
    call.under = UNDER_SIMULATOR;
    call.tracing = traces ? TRACE_IF_SMALL : TRACE_NONE;
    call.env = (char *[]){pool_printf(grading->pool, "CLBOOK_SIM_SCHEDULE=%d", schedule),
                          "CLBOOK_SIM_SEALED=1", "CLBOOK_SIM_STEPS=" JUDGE_ANSWER_STEPS, NULL};
    return run_attempt(grading->pool, grading->grader->options, &call);
}

static Judgement simulate_answer(Grading *grading, const char *answer)
{
    files_write_text(grading->call.arguments[0],
                     pool_printf(grading->pool, "#line 1 \"" KERNEL_ANSWER "\"\n%s\n", answer));
    Judgement judgement = judgement_new(grading->grader->reporter);
    judge_answer(&judgement, grading->exercise->budgets, simulate, grading);
    return judgement;
}

/* An exercise on inline PTX, say, can only be checked on a device. An answer cannot choose that. */
static bool is_beyond_simulator(Grading *grading, const Judgement *judgement)
{
    if (!judgement->is_unsupported)
        return judgement->status == STATUS_SKIPPED;
    if (!grading->exercise->solution)
        return true;
    g_autofree char *answer = files_must_read(grading->call.arguments[0], NULL);
    Judgement solution = simulate_answer(grading, grade_text_of(grading->exercise->solution));
    judgement_free(&solution);
    files_write_text(grading->call.arguments[0], answer);
    return solution.is_unsupported;
}

static Judgement broken_checker(const Grader *grader, const Outcome *built)
{
    Judgement broken = judgement_new(grader->reporter);
    broken.reason = REASON_COMPILE;
    broken.output = arena_printf(&broken.arena, "%s", built->output);
    JUDGE_NOTE(&broken, "checker-broken", NULL);
    return broken;
}

static Judgement grade_kernel(Grading *grading, const Chapter *chapter, const char *answer)
{
    const Grader *grader = grading->grader;
    g_auto(Outcome) built = run_compile(grader->options, chapter, grading->call.binary);
    if (!process_succeeded(&built))
        return broken_checker(grader, &built);
    Judgement judgement = simulate_answer(grading, answer);
    bool is_unchecked = is_beyond_simulator(grading, &judgement);
    if (is_unchecked && (has_device(grader) || judgement.is_unsupported)) {
        judgement_free(&judgement);
        judgement = judgement_new(grader->reporter);
        judgement.status = STATUS_SKIPPED;
    }
    if (has_device(grader) && (is_unchecked || judgement.status == STATUS_PASSED)) {
        const TangledFile *solution = grader->shows_speed ? grading->exercise->solution : NULL;
        Call call = grading->call;
        call.env = (char *[]){
            solution ? pool_printf(grading->pool, "CLBOOK_SOLUTION=%s", solution->path) : NULL,
            NULL};
        Attempt attempt = run_attempt(grading->pool, grader->options, &call);
        judge_answer_on_device(&judgement, &attempt);
    }
    if (is_unchecked)
        JUDGE_NOTE(&judgement, "unchecked", NULL);
    return judgement;
}

static Outcome compile_with_checker(const Grading *grading, const Chapter *chapter,
                                    const char *answer)
{
    Pool *pool = grading->pool;
    files_write_text(
        pool_printf(pool, "%s/" RUN_HOST_ANSWER, grading->call.scratch),
        pool_printf(pool, "#include \"../../../../%s\"\n#line 1 \"" RUN_HOST_ANSWER "\"\n%s\n",
                    grading->exercise->checker->path, answer));
    return run_compile(grading->grader->options, chapter, grading->call.binary);
}

/* `file` may be NULL, as a withheld solution is. */
static bool compiles(const Grading *grading, const Chapter *chapter, const TangledFile *file)
{
    if (!file)
        return false;
    g_auto(Outcome) built = compile_with_checker(grading, chapter, grade_text_of(file));
    return process_succeeded(&built);
}

static Judgement grade_host_code(Grading *grading, const Chapter *chapter, const char *answer)
{
    const Grader *grader = grading->grader;
    const Call *call = &grading->call;
    g_auto(Outcome) built = compile_with_checker(grading, chapter, answer);
    Judgement judgement = judgement_new(grader->reporter);
    if (run_was_made_from(call->binary, ".solution.c")) {
        judgement.status = STATUS_FAILED;
        JUDGE_NOTE(&judgement, "includes-solution", NULL);
        return judgement;
    }
    if (!process_succeeded(&built) && !compiles(grading, chapter, grading->exercise->starter) &&
        !compiles(grading, chapter, grading->exercise->solution))
        return broken_checker(grader, &built);
    Attempt attempt = process_succeeded(&built)
                          ? simulate(grading, 0, false)
                          : (Attempt){.did_not_compile = true, .output = built.output};
    judge_host_answer(&judgement, &attempt);
    if (has_device(grader) && judgement.status == STATUS_PASSED) {
        attempt = run_attempt(grading->pool, grader->options, call);
        judge_host_answer(&judgement, &attempt);
    }
    return judgement;
}

Judgement grade_answer(const Grader *grader, const Chapter *chapter, const Exercise *exercise,
                       const char *answer)
{
    g_autoptr(Pool) pool = pool_new();
    const char *scratch = pool_printf(pool, RUN_GRADE_FOLDER, chapter->slug, exercise->name);
    files_remove(scratch);
    Grading grading = {
        grader,
        exercise,
        pool,
        {.binary = exercise->binary,
         .arguments = (char *[]){pool_printf(pool, "%s/" KERNEL_ANSWER, scratch), NULL},
         .scratch = scratch,
         .device = grader->device ? grader->device->index : 0,
         .timeout_s = time_limit()}};
    return (book_asks_for_host_code(exercise->name) ? grade_host_code
                                                    : grade_kernel)(&grading, chapter, answer);
}

bool grade_has_broken_checker(const Judgement *grade)
{
    return grade->findings.count && g_str_equal(grade->findings.items[0].kind, "checker-broken");
}
