/* The grade command: checks the files in answers/, and reports in the reader's language. */
#include "grade/grade.h"
#include "base/files.h"
#include "base/words.h"
#include "cli/commands.h"
#include "grade/answers.h"
#include "grade/progress.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Grader grader; /* it has no device until an answer needs one */
    Device device;
    Lang lang;
    GHashTable *paths; /* of every exercise's answer */
    GString *waiting;  /* slugs of the chapters with an exercise not begun */
    int total, passed, failed;
} Marking;

#define SAY(marking, ...) say(WORDS_TEXT((marking)->lang, __VA_ARGS__))

static void say(char *text)
{
    puts(text);
    g_free(text);
}

/* Whoever has no driver still has the simulator. */
static void choose_device(Marking *marking)
{
    const RunOptions *options = marking->grader.options;
    marking->device = options->device || run_probe(options).count > 0
                          ? run_choose_device(options)
                          : run_simulator_device(options);
    marking->grader.device = &marking->device;
    SAY(marking, results_is_simulator(&marking->device) ? "grade-simulator" : "grade-device",
        "device", marking->device.name);
}

static void begin(Marking *marking, const Chapter *chapter, const Exercise *exercise,
                  const char *path, GError **error)
{
    if (!marking->grader.options->only) {
        g_autofree char *slug = g_strconcat(" ", chapter->slug, NULL);
        if (!g_str_has_suffix(marking->waiting->str, slug))
            g_string_append(marking->waiting, slug);
    } else if (answers_write(chapter->slug, exercise->name,
                             answers_starter(exercise, marking->lang), error)) {
        SAY(marking, "grade-begun", "path", path);
    }
}

static void mark(Marking *marking, const Chapter *chapter, const Exercise *exercise,
                 const char *path, GError **error)
{
    /* This refuses a record in a newer format before anything is written beside it. */
    answers_state(chapter->slug, exercise->name, exercise->sum, error);
    g_autofree char *answer = *error ? NULL : answers_read(chapter->slug, exercise->name, error);
    if (!answer) {
        if (!*error)
            begin(marking, chapter, exercise, path, error);
        return;
    }
    if (!marking->grader.device)
        choose_device(marking);
    Judgement grade = grade_answer(&marking->grader, chapter, exercise, answer);
    g_autofree char *report = grade_report(marking->lang, path, answer, &grade);
    fputs(report, stdout);
    marking->passed += grade.status == STATUS_PASSED;
    marking->failed += grade.status == STATUS_FAILED;
    answers_save_grade(chapter->slug, exercise->name, answer,
                       (Grade){grade.status, grade.is_simulated, exercise->sum}, error);
    judgement_free(&grade);
}

static void mark_chapter(Marking *marking, const Chapter *chapter)
{
    EACH (Exercise, exercise, chapter->exercises) {
        char *path = answers_path(chapter->slug, exercise->name);
        g_hash_table_add(marking->paths, path);
        if (!run_is_selected(marking->grader.options, chapter))
            continue;
        marking->total++;
        g_autoptr(GError) error = NULL;
        mark(marking, chapter, exercise, path, &error);
        if (error) {
            fprintf(stderr, "clbook: %s\n", error->message);
            marking->failed++;
        }
    }
}

/* A misspelt name would otherwise look like an exercise not begun. */
static void mention_strays(const Marking *marking)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    files_walk("answers", paths);
    EACH (char, path, paths)
        if (!files_is_litter(path) && !g_str_has_suffix(path, ".json") &&
            !g_hash_table_contains(marking->paths, path))
            SAY(marking, "grade-stray", "path", path);
}

int command_grade(const Options *options)
{
    g_autoptr(Book) book = command_open_book(options);
    if (!book)
        return EXIT_FAILURE;
    g_autoptr(GHashTable) paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Lang lang = words_user_lang(book->languages);
    Marking marking = {.grader = {&options->run, NULL, words_reporter(lang), true},
                       .lang = lang,
                       .paths = paths,
                       .waiting = pool_string(book->pool)};
    EACH (Chapter, chapter, book->chapters)
        mark_chapter(&marking, chapter);
    mention_strays(&marking);
    g_autoptr(json_t) exercises = progress_list_exercises(book);
    progress_publish(exercises);
    SAY(&marking, "grade-summary", "passed", pool_printf(book->pool, "%d", marking.passed),
        "failed", pool_printf(book->pool, "%d", marking.failed), "total",
        pool_printf(book->pool, "%d", marking.total));
    if (marking.waiting->len > 0)
        SAY(&marking, "grade-waiting", "slugs", marking.waiting->str + 1);
    return marking.failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
