/* The last results of each lesson, in build/results/, and the keys that say whether they still
 * hold. Keys hash content, never file times. */
#include "base/digest.h"
#include "base/files.h"
#include "results_json.h"
#include "run/internal.h"

#include <stdlib.h>
#include <string.h>

/* A file, or every file in a folder. A missing one adds nothing, which differs from any content. */
static void hash_path(Digest *hash, const char *path)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    files_walk_data(path, paths);
    EACH (char, file, paths) {
        digest_add_text(hash, strrchr(file, '/'));
        digest_add_file(hash, file);
    }
}

/* The paths that lesson.mk added to DATA. A path with spaces arrives whole only if it is alone. */
static void hash_declared_data(const Runner *runner, Digest *hash, const Chapter *chapter)
{
    g_autofree char *list =
        files_read(pool_printf(runner->pool, "build/obj/%s.data", chapter->slug), NULL);
    if (!list || !*g_strstrip(list))
        return;
    if (g_file_test(list, G_FILE_TEST_EXISTS)) {
        hash_path(hash, list);
        return;
    }
    digest_add_text(hash, list);
    g_auto(GStrv) paths = g_strsplit(list, " ", -1);
    for (char **path = paths; *path; path++)
        hash_path(hash, *path);
}

char *cache_lesson_key(const Runner *runner, const Chapter *chapter)
{
    Digest hash = {0};
    g_autoptr(json_t) description = results_device_to_json(runner->device);
    char *device = json_dumps(description, JSON_SORT_KEYS);
    digest_add_text(&hash, device);
    free(device);
    digest_add_text(&hash, runner->device->abilities);
    hash_path(&hash, "build/toolchain");
    EACH (char, path, chapter->uses)
        hash_path(&hash, path);
    EACH (char, path, chapter->uses_here)
        hash_path(&hash, path);
    hash_declared_data(runner, &hash, chapter);

    const char *folder = pool_printf(runner->pool, "build/bin/%s", chapter->slug);
    g_autoptr(GPtrArray) built = files_list(folder);
    EACH (char, name, built)
        if (g_str_has_suffix(name, ".so"))
            hash_path(&hash, pool_printf(runner->pool, "%s/%s", folder, name));
    return digest_text(hash);
}

/* The file that a word names, as PATH, --option=PATH or NAME=PATH. */
static void hash_named_file(Digest *hash, const char *word)
{
    const char *equals = strchr(word, '=');
    if (g_file_test(word, G_FILE_TEST_IS_REGULAR))
        hash_path(hash, word);
    else if (equals && g_file_test(equals + 1, G_FILE_TEST_IS_REGULAR))
        hash_path(hash, equals + 1);
}

/* Its stamp stands for the shared libraries that it was linked with. */
static void hash_program(Digest *hash, const char *binary)
{
    g_autofree char *stamp = stamps_read(binary);
    hash_path(hash, binary);
    digest_add_text(hash, stamp);
}

char *run_program_key(const char *binary)
{
    Digest hash = {0};
    hash_program(&hash, binary);
    digest_add_text(&hash, simulator_sum());
    return digest_text(hash);
}

char *cache_run_key(const Runner *runner, const char *lesson_key, const Run *run)
{
    Digest hash = {0};
    digest_add_text(&hash, lesson_key);
    Under under = execute_under(runner, run);
    digest_add_text(&hash, pool_printf(runner->pool, "%d %d %d %d %d %d", RESULTS_FORMAT,
                                       run->expect, run->timeout_s, under, run->traced,
                                       under == UNDER_OCLGRIND && runner->has_oclgrind));
    digest_add_text(&hash, under == UNDER_SIMULATOR ? simulator_sum() : NULL);
    digest_add_text(&hash, run->match);
    for (char **setting = run->env; setting && *setting; setting++) {
        digest_add_text(&hash, *setting);
        hash_named_file(&hash, *setting);
    }
    EACH (Step, step, run->steps) {
        digest_add_text(&hash, step->command);
        digest_add_text(&hash, g_hash_table_lookup(runner->broken, step->binary));
        if (run->expect != EXPECT_COMPILE_ERROR)
            hash_program(&hash, step->binary);
        for (char **argument = step->argv + 1; *argument; argument++)
            hash_named_file(&hash, *argument);
    }
    return digest_text(hash);
}

static char *cache_path(const Chapter *chapter)
{
    return g_strdup_printf("build/results/%s.json", chapter->slug);
}

LessonRecord *cache_load(Pool *pool, const Chapter *chapter)
{
    g_autofree char *path = cache_path(chapter);
    g_autofree char *text = files_read(path, NULL);
    g_autoptr(json_t) json = text ? json_loads(text, 0, NULL) : NULL;
    return json ? results_lesson_from_json(pool, chapter->slug, json) : NULL;
}

void cache_save(const Chapter *chapter, const LessonRecord *lesson)
{
    g_autofree char *path = cache_path(chapter);
    g_autoptr(json_t) json = results_lesson_to_json(lesson);
    char *text = json_dumps(json, JSON_SORT_KEYS);
    files_write_text(path, text);
    free(text);
}
