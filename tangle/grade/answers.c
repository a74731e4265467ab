/* An answer is a plain source file. Its grade lies beside it with the answer's hash, so an edit
 * made in any editor takes the pass away. */
#include "grade/answers.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

#define REFUSE(error, ...) g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, __VA_ARGS__)

char *answers_path(const char *slug, const char *name)
{
    g_autofree char *file = book_answer_file(slug, name);
    return g_strconcat("answers/", file, NULL);
}

char *answers_read(const char *slug, const char *name, GError **error)
{
    g_autofree char *path = answers_path(slug, name);
    return answers_read_file(path, error);
}

char *answers_read_file(const char *path, GError **error)
{
    GStatBuf status;
    if (g_stat(path, &status) != 0)
        return NULL;
    if (status.st_size > ANSWERS_MAX_KIB << 10) {
        REFUSE(error, "%s is over the limit of %d KiB", path, ANSWERS_MAX_KIB);
        return NULL;
    }
    g_autofree char *bytes = NULL;
    size_t size = 0;
    if (!g_file_get_contents(path, &bytes, &size, error))
        return NULL;
    if (!g_utf8_validate_len(bytes, size, NULL)) {
        REFUSE(error, "%s is not UTF-8 text; save the file as UTF-8", path);
        return NULL;
    }
    GString *text = g_string_new(g_str_has_prefix(bytes, "\xEF\xBB\xBF") ? bytes + 3 : bytes);
    g_string_replace(text, "\r\n", "\n", 0);
    return g_strdelimit(g_string_free(text, FALSE), "\r", '\n');
}

static bool write_whole(const char *path, const char *text, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0777) == 0)
        return g_file_set_contents(path, text, -1, error);
    REFUSE(error, "cannot make the folder %s: %s", folder, g_strerror(errno));
    return false;
}

bool answers_write(const char *slug, const char *name, const char *text, GError **error)
{
    g_autofree char *path = answers_path(slug, name);
    if (strlen(text) <= ANSWERS_MAX_KIB << 10)
        return write_whole(path, text, error);
    REFUSE(error, "%s would be over the limit of %d KiB", path, ANSWERS_MAX_KIB);
    return false;
}

const char *answers_starter(const Exercise *exercise, Lang lang)
{
    const char *tangled = strchr(exercise->starter->text->str, '\n') + 1;
    const Block *block = exercise->starter->blocks->pdata[0];
    const Block *twin = book_twin(block, lang);
    /* A twin can stand for the file only when its block is all of the file. */
    bool translated =
        twin && twin->text[strspn(twin->text, " \t\n")] && g_str_equal(block->text, tangled);
    return translated ? twin->text : tangled;
}

static char *record_path(const char *slug, const char *stem)
{
    return g_strdup_printf("answers/%s/%s.json", slug, stem);
}

static json_t *load(const char *path, const char *if_damaged, GError **error)
{
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, error))
        return NULL;
    g_autoptr(json_t) record =
        json_loads(text + 3 * g_str_has_prefix(text, "\xEF\xBB\xBF"), 0, NULL);
    double format = json_get_number(record, "format");
    if (format == ANSWERS_FORMAT)
        return g_steal_pointer(&record);
    if (format > ANSWERS_FORMAT)
        REFUSE(error,
               "%s is in format version %g, which is newer than this clbook's %d; upgrade clbook",
               path, format, ANSWERS_FORMAT);
    else
        REFUSE(error, "%s is damaged%s", path, if_damaged);
    return NULL;
}

json_t *answers_load_record(const char *slug, const char *stem, GError **error)
{
    g_autofree char *path = record_path(slug, stem);
    return g_file_test(path, G_FILE_TEST_EXISTS) ? load(path, "; restore it or delete it", error)
                                                 : json_object();
}

json_t *answers_load_bundle(const char *path, GError **error)
{
    GStatBuf status;
    if (g_stat(path, &status) == 0 && status.st_size > ANSWERS_MAX_BUNDLE_MIB << 20) {
        REFUSE(error, "%s is over the limit of %d MiB", path, ANSWERS_MAX_BUNDLE_MIB);
        return NULL;
    }
    g_autoptr(json_t) bundle = load(path, ", or is not a file of answers", error);
    for (const char *const *kind = (const char *[]){"answers", "edits", NULL}; *kind; kind++) {
        const char *id = NULL;
        json_t *entry = NULL;
        json_object_foreach (json_object_get(bundle, *kind), id, entry) {
            const json_t *text = json_object_get(entry, "text");
            if (!json_is_string(text) || json_string_length(text) > ANSWERS_MAX_KIB << 10) {
                REFUSE(error, "in %s, %s has no text, or over %d KiB of it", path, id,
                       ANSWERS_MAX_KIB);
                return NULL;
            }
        }
    }
    return g_steal_pointer(&bundle);
}

bool answers_save_record(const char *slug, const char *stem, json_t *record, GError **error)
{
    g_autofree char *path = record_path(slug, stem);
    json_object_set_new(record, "format", json_integer(ANSWERS_FORMAT));
    char *text = json_dumps(record, JSON_INDENT(1) | JSON_SORT_KEYS);
    g_autofree char *line = g_strconcat(text, "\n", NULL);
    free(text);
    return write_whole(path, line, error);
}

char *answers_read_edit(const char *slug, const char *key, GError **error)
{
    g_autoptr(json_t) record = answers_load_record(slug, "edits", error);
    const json_t *edit = json_object_get(json_object_get(record, "listings"), key);
    return g_strdup(json_string_value(json_object_get(edit, "text")));
}

/* Edits of listings that the book no longer has stay in the file. */
bool answers_write_edit(const char *slug, const char *key, const char *text, const char *sum,
                        GError **error)
{
    g_autoptr(json_t) record = answers_load_record(slug, "edits", error);
    if (!record)
        return false;
    if (!json_is_object(json_object_get(record, "listings")))
        json_object_set_new(record, "listings", json_object());
    json_t *edits = json_object_get(record, "listings");
    if (text)
        json_object_set_new(edits, key, json_pack("{s:s, s:s}", "text", text, "sum", sum));
    else
        json_object_del(edits, key);
    return answers_save_record(slug, "edits", record, error);
}

bool answers_save_grade(const char *slug, const char *name, const char *answer, Grade grade,
                        GError **error)
{
    g_autofree char *stem = g_strconcat(name, ".grade", NULL);
    g_autoptr(json_t) record = answers_load_record(slug, stem, error);
    if (!record)
        return false;
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, answer, -1);
    json_object_update_new(record, json_pack("{s:s, s:s, s:b, s:s}", "answer", sum, "status",
                                             judge_status_names[grade.status], "simulated",
                                             grade.is_simulated, "checker", grade.checker));
    return answers_save_record(slug, stem, record, error);
}

const char *answers_state(const char *slug, const char *name, const char *checker, GError **error)
{
    g_autofree char *stem = g_strconcat(name, ".grade", NULL);
    g_autoptr(json_t) record = answers_load_record(slug, stem, error);
    g_autofree char *answer = answers_read(slug, name, NULL);
    if (!answer)
        return "new";
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, answer, -1);
    const char *graded_by = json_get_text(record, "checker");
    return g_str_equal(json_get_text(record, "status"), "passed") &&
                   (!*graded_by || g_str_equal(graded_by, checker)) &&
                   g_str_equal(json_get_text(record, "answer"), sum)
               ? "passed"
               : "started";
}
