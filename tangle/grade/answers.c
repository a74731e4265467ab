/* An answer is a plain kernel file. Its grade lies beside it with the answer's hash, so an edit
 * made in any editor takes the pass away. */
#include "grade/answers.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

#define REFUSE(error, ...) g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, __VA_ARGS__)

char *answers_path(const char *slug, const char *name)
{
    return g_strdup_printf("answers/%s/%s.cl", slug, name);
}

char *answers_read(const char *slug, const char *name, GError **error)
{
    g_autofree char *path = answers_path(slug, name);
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
    const Block *twin = block->twin;
    /* A twin can stand for the file only when its block is all of the file. */
    bool translated = lang == LANG_ZH && twin && twin->text[strspn(twin->text, " \t\n")] &&
                      g_str_equal(block->text, tangled);
    return translated ? twin->text : tangled;
}

static char *record_path(const char *slug, const char *stem)
{
    return g_strdup_printf("answers/%s/%s.json", slug, stem);
}

json_t *answers_load_record(const char *slug, const char *stem, GError **error)
{
    g_autofree char *path = record_path(slug, stem);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return json_object();
    g_autoptr(json_t) record = json_load_file(path, 0, NULL);
    double format = json_get_number(record, "format");
    if (format == ANSWERS_FORMAT)
        return g_steal_pointer(&record);
    if (format > ANSWERS_FORMAT)
        REFUSE(error,
               "%s is in format version %g, which is newer than this clbook's %d; upgrade clbook",
               path, format, ANSWERS_FORMAT);
    else
        REFUSE(error, "%s is damaged; restore it or delete it", path);
    return NULL;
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
