/* Runs the lessons in order, one at a time and after all compiling, so that timings are clean. */
#include "base/words.h"
#include "extract/extract.h"
#include "run/internal.h"

#include <stdio.h>
#include <string.h>

enum { MAX_SHOWN_LINES = 40, MAX_SHOWN_WIDTH = 1000 };

bool run_is_selected(const RunOptions *options, const Chapter *chapter)
{
    return !options->only || g_strv_contains((const char *const *)options->only, chapter->slug);
}

/* The first and last lines of a failed step's output, with locations in the chapter. */
static void print_output(const Runner *runner, const Step *step, const char *output)
{
    g_autofree char *mapped = extract_map_text(extract_line_map(runner->book, step), output);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(mapped), "\n", -1);
    guint count = g_strv_length(lines);
    for (guint i = 0; i < count; i++) {
        if (i < MAX_SHOWN_LINES / 2 || i + MAX_SHOWN_LINES / 2 >= count)
            fprintf(stderr, "%.*s\n", MAX_SHOWN_WIDTH, lines[i]);
        else if (i == MAX_SHOWN_LINES / 2)
            fprintf(stderr, "[%u more lines]\n", count - MAX_SHOWN_LINES);
    }
}

/* A misspelt file=, or a kernel tagged as C, shows only as a file that the program cannot open. */
static void explain_missing_kernel(const Runner *runner, const char *output)
{
    g_autoptr(GRegex) missing =
        g_regex_new("\\b(kernels/[^\\s/]+/(\\S+)): No such file", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(missing, output, 0, &match))
        return;
    g_autofree char *path = g_match_info_fetch(match, 1);
    g_autofree char *name = g_match_info_fetch(match, 2);
    if (!g_hash_table_contains(runner->book->files, path))
        fprintf(stderr, "No block is tangled to %s; its tag would be {.opencl file=%s}\n", path,
                name);
}

static void print_trouble(const Runner *runner, const Run *run, const RunRecord *record)
{
    if (record->status == STATUS_PASSED)
        return;
    g_autofree char *reason =
        words_reason(words_english(), judge_reason_names[record->reason], record->detail);
    if (record->status == STATUS_SKIPPED) {
        printf("    %s skipped: %s\n", run->name, reason);
        return;
    }
    guint last = record->steps->len - 1;
    const Step *step = run->steps->pdata[last];
    fprintf(stderr, "%s:%d: run \"%s\" failed: %s\n", step->place.path, step->place.line, run->name,
            reason);
    const char *output = ((const StepRecord *)record->steps->pdata[last])->output;
    print_output(runner, step, output);
    explain_missing_kernel(runner, output);
}

static char *today(void)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    return g_date_time_format(now, "%F");
}

static LessonRecord *run_lesson(const Runner *runner, const Chapter *chapter, const char *progress,
                                bool *reused)
{
    const RunOptions *options = runner->options;
    Pool *pool = runner->pool;
    const LessonRecord *last =
        options->force || options->under_oclgrind ? NULL : cache_load(pool, chapter);
    g_autofree char *lesson_key = cache_lesson_key(runner, chapter);
    LessonRecord *lesson = results_new_lesson(pool, chapter->slug, runner->device);
    lesson->code = pool_copy(pool, chapter->code_hash);
    compile_add_commands(pool, lesson);
    *reused = true;
    EACH (Run, run, chapter->runs) {
        if (options->under_oclgrind &&
            (run->expect != EXPECT_PASS || run->under == UNDER_SIMULATOR))
            continue;
        const char *key = pool_take(pool, cache_run_key(runner, lesson_key, run));
        RunRecord *record = results_run(last, run->name);
        bool is_known = record && g_strcmp0(record->key, key) == 0;
        /* What a skipped run lacked may have been installed since. */
        RunRecord *again =
            is_known && record->is_retried ? execute_run(runner, chapter, run) : NULL;
        if (!is_known || (again && (again->status != STATUS_SKIPPED ||
                                    !g_str_equal(again->detail, record->detail)))) {
            if (*reused)
                printf("%s %s\n", progress, chapter->slug);
            *reused = false;
            record = again ? again : execute_run(runner, chapter, run);
            /* Without its key, a failure is shown on the page but never trusted. */
            record->key = record->status == STATUS_FAILED ? NULL : key;
            print_trouble(runner, run, record);
        }
        g_ptr_array_add(lesson->runs, record);
    }
    lesson->date = *reused && last ? last->date : pool_take(pool, today());
    if (!options->under_oclgrind)
        cache_save(chapter, lesson);
    return lesson;
}

static void keep_last_results(const Device *device, const Chapter *chapter, Results *results)
{
    LessonRecord *last = cache_load(results->pool, chapter);
    if (last && results_same_device(&last->device, device) &&
        g_str_equal(last->code, chapter->code_hash))
        results_set_lesson(results, last);
}

static void count_runs(const LessonRecord *lesson, Tally *tally)
{
    tally->passed += results_count(lesson, STATUS_PASSED);
    tally->skipped += results_count(lesson, STATUS_SKIPPED);
    tally->failed += results_count(lesson, STATUS_FAILED);
}

static Runner new_runner(Pool *pool, const Book *book, const RunOptions *options,
                         const Device *device)
{
    return (Runner){.book = book,
                    .options = options,
                    .device = device,
                    .pool = pool,
                    .broken = pool_table(pool),
                    .has_oclgrind = launch_has_oclgrind(options)};
}

Results *run_last_results(const Book *book, const Device *device)
{
    Results *results = results_new(NULL);
    EACH (Chapter, chapter, book->chapters)
        if (chapter->runs->len > 0)
            keep_last_results(device, chapter, results);
    return results;
}

RunRecord *run_watched(const Book *book, const RunOptions *options, const Device *device,
                       const Chapter *chapter, const Run *run, const Audience *audience)
{
    Pool *pool = book->pool;
    Runner runner = new_runner(pool, book, options, device);
    runner.audience = audience;
    return execute_run(&runner, chapter, run);
}

Results *run_lessons(const Book *book, const RunOptions *options, const Device *device,
                     Tally *tally)
{
    Results *results = results_new(NULL);
    Pool *pool = results->pool;
    Runner runner = new_runner(pool, book, options, device);
    GPtrArray *selected = pool_array(pool);
    EACH (Chapter, chapter, book->chapters) {
        if (chapter->runs->len > 0 && run_is_selected(options, chapter))
            g_ptr_array_add(selected, chapter);
        else if (chapter->runs->len > 0)
            keep_last_results(device, chapter, results);
    }
    compile_lessons(&runner, selected);
    EACH (Chapter, chapter, selected) {
        bool reused = false;
        const char *progress = pool_printf(pool, "[%u/%u]", chapter_index + 1, selected->len);
        LessonRecord *lesson = run_lesson(&runner, chapter, progress, &reused);
        results_set_lesson(results, lesson);
        count_runs(lesson, tally);
        tally->reused += reused;
    }
    return results;
}
