/* The commands pack and unpack: answers/ to and from the one file that the published page saves and
 * loads. docs/workbook.md describes it. */
#include "grade/answers.h"
#include "base/files.h"
#include "cli/commands.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void must(GError *error)
{
    if (error)
        die("%s", error->message);
}

static void pack_chapter(Pool *pool, const Chapter *chapter, json_t *answers, json_t *edits)
{
    GError *error = NULL;
    EACH (Exercise, exercise, chapter->exercises) {
        const char *state = answers_state(chapter->slug, exercise->name, exercise->sum, &error);
        must(error);
        g_autofree char *text = answers_read(chapter->slug, exercise->name, &error);
        must(error);
        if (text)
            json_object_set_new(answers, pool_printf(pool, "%s/%s", chapter->slug, exercise->name),
                                json_pack("{s:s, s:s*}", "text", text, "passed",
                                          g_str_equal(state, "passed") ? exercise->sum : NULL));
    }
    g_autoptr(json_t) record = answers_load_record(chapter->slug, "edits", &error);
    must(error);
    const char *key = NULL;
    json_t *edit = NULL;
    json_object_foreach (json_object_get(record, "listings"), key, edit)
        json_object_set(edits, pool_printf(pool, "%s/%s", chapter->slug, key), edit);
}

int command_pack(const Options *options)
{
    if (!options->argument)
        die("name a file, as in: make answers TO=answers.json, or make answers FROM=answers.json");
    if (g_file_test(options->argument, G_FILE_TEST_EXISTS))
        die("%s exists already; choose another name, or remove it", options->argument);
    g_autoptr(Book) book = command_open_book(options);
    if (!book)
        return EXIT_FAILURE;
    json_t *answers = json_object(), *edits = json_object();
    g_autoptr(json_t) bundle =
        json_pack("{s:i, s:o, s:o}", "format", ANSWERS_FORMAT, "answers", answers, "edits", edits);
    EACH (Chapter, chapter, book->chapters)
        pack_chapter(book->pool, chapter, answers, edits);
    char *text = json_dumps(bundle, JSON_INDENT(1));
    files_write_text(options->argument, text);
    free(text);
    printf("Wrote %s. Answers: %zu. Edits: %zu.\n", options->argument, json_object_size(answers),
           json_object_size(edits));
    return EXIT_SUCCESS;
}

/* Text that an unpacked one replaces is kept in a file beside it. */
static void keep_earlier(const char *slug, const char *old, const char *fresh, const char *what)
{
    if (!old || g_str_equal(old, fresh))
        return;
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA1, old, -1);
    g_autofree char *path = g_strdup_printf("answers/%s/earlier-%.10s.bak", slug, sum);
    files_write_text(path, old);
    printf("%s/%s: what was there before is in %s\n", slug, what, path);
}

static bool unpack_answer(const Chapter *chapter, const char *name, const json_t *entry)
{
    GError *error = NULL;
    const char *text = json_get_text(entry, "text");
    if (!book_find_exercise(chapter, name))
        return false;
    g_autofree char *old = answers_read(chapter->slug, name, &error);
    must(error);
    keep_earlier(chapter->slug, old, text, name);
    if (answers_write(chapter->slug, name, text, &error) && *json_get_text(entry, "passed"))
        answers_save_grade(chapter->slug, name, text,
                           (Grade){STATUS_PASSED, true, json_get_text(entry, "passed")}, &error);
    must(error);
    return true;
}

static bool unpack_edit(const Chapter *chapter, const char *key, const json_t *entry)
{
    GError *error = NULL;
    g_autofree char *old = answers_read_edit(chapter->slug, key, &error);
    must(error);
    keep_earlier(chapter->slug, old, json_get_text(entry, "text"), key);
    answers_write_edit(chapter->slug, key, json_get_text(entry, "text"),
                       json_get_text(entry, "sum"), &error);
    must(error);
    return true;
}

int command_unpack(const Options *options)
{
    if (!options->argument)
        die("name a file, as in: make answers FROM=answers.json");
    GError *error = NULL;
    g_autoptr(json_t) bundle = answers_load_bundle(options->argument, &error);
    must(error);
    g_autoptr(Book) book = command_open_book(options);
    if (!book)
        return EXIT_FAILURE;
    int count = 0;
    for (int is_edit = 0; is_edit < 2; is_edit++) {
        const char *id = NULL;
        json_t *entry = NULL;
        json_object_foreach (json_object_get(bundle, is_edit ? "edits" : "answers"), id, entry) {
            g_auto(GStrv) parts = g_strsplit(id, "/", 2);
            const Chapter *chapter =
                *parts && parts[1] ? g_hash_table_lookup(book->by_slug, *parts) : NULL;
            if (chapter && (is_edit ? unpack_edit : unpack_answer)(chapter, parts[1], entry))
                count++;
            else
                printf("%s is not in this book's chapters, so it stays only in %s\n", id,
                       options->argument);
        }
    }
    printf("Answers and edits put in answers/: %d\n", count);
    return EXIT_SUCCESS;
}
