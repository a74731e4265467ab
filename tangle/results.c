#include "results.h"
#include "base/files.h"
#include "base/mistakes.h"
#include "base/parallel.h"
#include "results_json.h"

#include <stdlib.h>
#include <string.h>

#define RECORDED "chapters/recorded"

const char *const results_device_kinds[DEVICE_KINDS] = {[DEVICE_UNKNOWN] = "",
                                                        [DEVICE_GPU] = "gpu",
                                                        [DEVICE_CPU] = "cpu",
                                                        [DEVICE_ACCELERATOR] = "accelerator"};

Results *results_new(const char *name)
{
    Pool *pool = pool_new();
    Results *results = POOL_NEW(pool, Results);
    *results = (Results){pool, pool_copy(pool, name), pool_array(pool), pool_table(pool)};
    return results;
}

void results_free(Results *results)
{
    pool_free(results->pool);
}

LessonRecord *results_new_lesson(Pool *pool, const char *slug, const Device *device)
{
    LessonRecord *lesson = POOL_NEW(pool, LessonRecord);
    *lesson = (LessonRecord){.slug = pool_copy(pool, slug),
                             .device = *device,
                             .date = "",
                             .code = "",
                             .commands = pool_table(pool),
                             .runs = pool_array(pool)};
    return lesson;
}

RunRecord *results_new_run(Pool *pool, const char *name)
{
    RunRecord *run = POOL_NEW(pool, RunRecord);
    *run = (RunRecord){.name = pool_copy(pool, name),
                       .detail = "",
                       .steps = pool_array(pool),
                       .values = pool_array(pool),
                       .pictures = pool_array(pool)};
    return run;
}

void results_set_lesson(Results *results, LessonRecord *lesson)
{
    results_remove_lesson(results, lesson->slug);
    g_ptr_array_add(results->lessons, lesson);
    g_hash_table_insert(results->by_slug, (char *)lesson->slug, lesson);
}

void results_remove_lesson(Results *results, const char *slug)
{
    LessonRecord *lesson = results_lesson(results, slug);
    if (lesson)
        g_ptr_array_remove(results->lessons, lesson);
    g_hash_table_remove(results->by_slug, slug);
}

LessonRecord *results_lesson(const Results *results, const char *slug)
{
    return results ? g_hash_table_lookup(results->by_slug, slug) : NULL;
}

RunRecord *results_run(const LessonRecord *lesson, const char *name)
{
    if (lesson)
        EACH (RunRecord, run, lesson->runs)
            if (g_str_equal(run->name, name))
                return run;
    return NULL;
}

const Picture *results_picture(const RunRecord *run, const char *name)
{
    if (run)
        EACH (Picture, picture, run->pictures)
            if (g_str_equal(picture->name, name))
                return picture;
    return NULL;
}

const Device *results_device(const Results *results)
{
    return results->lessons->len ? &((LessonRecord *)results->lessons->pdata[0])->device : NULL;
}

bool results_passed(const RunRecord *run)
{
    return run && run->status == STATUS_PASSED;
}

int results_count(const LessonRecord *lesson, Status status)
{
    int count = 0;
    if (lesson)
        EACH (RunRecord, run, lesson->runs)
            count += run->status == status;
    return count;
}

bool results_same_device(const Device *a, const Device *b)
{
    return g_str_equal(a->name, b->name) && g_str_equal(a->platform, b->platform) &&
           g_str_equal(a->driver, b->driver) && g_str_equal(a->version, b->version) &&
           a->kind == b->kind && a->compute_units == b->compute_units &&
           a->max_group_size == b->max_group_size && a->local_bytes == b->local_bytes;
}

bool results_is_simulator(const Device *device)
{
    return g_str_equal(device->name, "clbook simulator");
}

bool results_are_whole(const LessonRecord *lesson, const char *run)
{
    const RunRecord *record = results_run(lesson, run);
    if (results_passed(record) && results_is_simulator(&lesson->device))
        EACH (Value, value, record->values)
            if (value->kind == VALUE_UNTIMED)
                return false;
    return results_passed(record);
}

/* ---- Recordings ---- */

Results *results_load_recording(const char *name)
{
    g_autofree char *path = g_strdup_printf(RECORDED "/%s.json", name);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return results_new(name);
    size_t size = 0;
    g_autofree char *text = files_must_read(path, &size);
    json_error_t error;
    g_autoptr(json_t) root = json_loadb(text, size, 0, &error);
    if (!root)
        die("%s:%d: this recording is damaged (%s); restore it, or delete it and record again",
            path, error.line, error.text);
    double format = json_get_number(root, "format");
    json_t *lessons = json_object_get(root, "lessons");
    if (format > RESULTS_FORMAT)
        die("%s is in format version %g, which is newer than this clbook's %d; upgrade clbook",
            path, format, RESULTS_FORMAT);
    if (format != RESULTS_FORMAT || !json_is_object(lessons))
        die("%s is not a recording: it lacks \"format\" or \"lessons\"", path);
    return results_from_json(name, lessons);
}

void results_save_recording(const Results *results)
{
    g_autoptr(json_t) root =
        json_pack("{s:i, s:o}", "format", RESULTS_FORMAT, "lessons", results_to_json(results));
    char *text = json_dumps(root, JSON_INDENT(1) | JSON_SORT_KEYS | JSON_REAL_PRECISION(15));
    g_autofree char *line = g_strconcat(text, "\n", NULL);
    free(text);
    g_autofree char *path = g_strdup_printf(RECORDED "/%s.json", results->name);
    files_write_text(path, line);
}

static bool is_from_a_gpu(const Results *results)
{
    const Device *device = results_device(results);
    return device && device->kind == DEVICE_GPU;
}

static int compare_recordings(const void *left, const void *right)
{
    const Results *a = *(Results *const *)left;
    const Results *b = *(Results *const *)right;
    int order = is_from_a_gpu(b) - is_from_a_gpu(a);
    return order ? order : strcmp(a->name, b->name);
}

static void load_in_place_of_name(guint index, void *data)
{
    GPtrArray *recordings = data;
    recordings->pdata[index] = results_load_recording(recordings->pdata[index]);
}

GPtrArray *results_load_recordings(void)
{
    GPtrArray *recordings = g_ptr_array_new_with_free_func((GDestroyNotify)results_free);
    g_autoptr(GPtrArray) names = files_list(RECORDED);
    EACH (char, name, names) {
        if (files_is_litter(name) || !g_str_has_suffix(name, ".json"))
            continue;
        *strrchr(name, '.') = '\0';
        g_ptr_array_add(recordings, name);
    }
    parallel_for(recordings->len, load_in_place_of_name, recordings);
    g_ptr_array_sort(recordings, compare_recordings);
    return recordings;
}
