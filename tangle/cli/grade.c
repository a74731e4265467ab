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
    Grader grader;     /* its device is -1 until an answer needs one */
    GHashTable *paths; /* of every exercise's answer */
    GString *waiting;  /* slugs of the chapters with an exercise not begun */
    int total, passed, failed;
} Marking;

#define SAY(marking, ...) say(WORDS_TEXT((marking)->grader.lang, __VA_ARGS__))

static void say(char *text)
{
    puts(text);
    g_free(text);
}

static void print_note(const json_t *note, const char *path, char **answer_lines)
{
    printf("    %s\n", results_text(note, "text"));
    const json_t *lines = json_object_get(note, "lines");
    for (size_t i = 0; i < json_array_size(lines); i++) {
        guint line = (guint)json_integer_value(json_array_get(lines, i));
        if (line <= g_strv_length(answer_lines))
            printf("      %s:%u: %s\n", path, line, g_strstrip(answer_lines[line - 1]));
    }
}

static void print_grade(const Marking *marking, const char *path, const char *answer,
                        const json_t *grade)
{
    g_autofree char *key = g_strconcat("grade-", results_text(grade, "status"), NULL);
    SAY(marking, key, "path", path);
    g_auto(GStrv) answer_lines = g_strsplit(answer, "\n", -1);
    const json_t *notes = json_object_get(grade, "notes");
    for (size_t i = 0; i < json_array_size(notes); i++)
        print_note(json_array_get(notes, i), path, answer_lines);
    g_auto(GStrv) output = g_strsplit(results_text(grade, "output"), "\n", -1);
    for (char **line = output; *line; line++)
        if (**line)
            printf("    | %s\n", *line);
}

static void begin(Marking *marking, const Chapter *chapter, const Exercise *exercise,
                  const char *path, GError **error)
{
    if (!marking->grader.options->only) {
        g_autofree char *slug = g_strconcat(" ", chapter->slug, NULL);
        if (!g_str_has_suffix(marking->waiting->str, slug))
            g_string_append(marking->waiting, slug);
    } else if (answers_write(chapter->slug, exercise->name,
                             answers_starter(exercise, marking->grader.lang), error)) {
        SAY(marking, "grade-begun", "path", path);
    }
}

static void mark(Marking *marking, const Chapter *chapter, const Exercise *exercise,
                 const char *path, GError **error)
{
    /* This refuses a record in a newer format before anything is written beside it. */
    answers_state(chapter->slug, exercise->name, error);
    g_autofree char *answer = *error ? NULL : answers_read(chapter->slug, exercise->name, error);
    if (!answer) {
        if (!*error)
            begin(marking, chapter, exercise, path, error);
        return;
    }
    if (marking->grader.device < 0) {
        Device device = run_choose_device(marking->grader.options);
        marking->grader.device = device.index;
        SAY(marking, "grade-device", "device", device.name);
    }
    g_autoptr(json_t) grade = grade_answer(&marking->grader, chapter, exercise, answer);
    print_grade(marking, path, answer, grade);
    marking->passed += results_status_is(grade, "passed");
    marking->failed += results_status_is(grade, "failed");
    answers_save_grade(chapter->slug, exercise->name, answer, grade, error);
}

static void mark_chapter(Marking *marking, const Chapter *chapter)
{
    EACH (Exercise, exercise, book_page(chapter, LANG_EN)->exercises) {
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
    Lang lang = g_str_has_prefix(g_get_language_names()[0], "zh") ? LANG_ZH : LANG_EN;
    Marking marking = {{&options->run, -1, lang}, paths, pool_string(book->pool), 0, 0, 0};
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
