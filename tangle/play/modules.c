/* Keeps build/modules/ up to date. The engine and each lesson have a folder, with a key for all
 * that it was made from. A program that needs more than standard C has no module. */
#include "base/digest.h"
#include "base/files.h"
#include "base/mistakes.h"
#include "play/play.h"

#include <glib/gstdio.h>
#include <stdio.h>

#define FOLDER "build/modules/"

char *modules_path(const char *binary)
{
    return g_strconcat(FOLDER "lessons/", binary + strlen("build/bin/"), NULL);
}

static const char *key_of(Pool *pool, const char *first, const GPtrArray *paths)
{
    Digest hash = {0};
    digest_add_text(&hash, first);
    EACH (char, path, paths) {
        digest_add_text(&hash, path);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            digest_add_file(&hash, path);
    }
    return pool_take(pool, digest_text(hash));
}

static const char *engine_key(Pool *pool, const char *kit)
{
    static const char *const parts[] = {"engine", "judge",       "runtime",
                                        "sim",    "base/fill.c", "make/modules.mk"};
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        files_walk_data(pool_printf(pool, "%s/%s", kit, parts[i]), paths);
    const char *compiler = g_getenv("WASM_CC");
    char *found = g_find_program_in_path(compiler ? compiler : "clang");
    if (found)
        g_ptr_array_add(paths, found);
    return key_of(pool, g_getenv("WASI_SYSROOT"), paths);
}

static const char *lesson_key(Pool *pool, const char *engine, const Chapter *chapter)
{
    GPtrArray *paths = pool_array(pool);
    GString *first = g_string_append(pool_string(pool), engine);
    g_ptr_array_extend(paths, chapter->uses, NULL, NULL);
    g_ptr_array_add(paths, pool_printf(pool, "%s/lesson.mk", chapter->folder));
    EACH (Exercise, exercise, chapter->exercises)
        g_ptr_array_extend(paths, exercise->uses, NULL, NULL);
    EACH (Run, run, chapter->runs)
        EACH (Step, step, run->steps)
            g_string_append(first, step->binary);
    return key_of(pool, first->str, paths);
}

/* Empties the folder unless it was made with this key. */
static bool is_current(Pool *pool, const char *folder, const char *key, bool force)
{
    if (!force && files_hold(pool_printf(pool, "%s/.key", folder), key, strlen(key)))
        return true;
    files_remove(folder);
    return false;
}

static Outcome make_alone(Pool *pool, const RunOptions *options, const char *goal)
{
    GPtrArray *goals = pool_array(pool);
    g_ptr_array_add(goals, (char *)goal);
    return run_compile_modules(options, pool_array(pool), goals);
}

static bool build_engine(Pool *pool, const RunOptions *options, const char *key)
{
    if (is_current(pool, FOLDER "engine", key, options->force))
        return true;
    g_auto(Outcome) probe = make_alone(pool, options, FOLDER "engine/probe");
    if (!process_succeeded(&probe)) {
        printf("The pages will not run kernels: that needs Clang, LLD and wasi-libc, which \"make "
               "setup publish\" installs.\n  %.*s\n",
               (int)strcspn(probe.output, "\n"), probe.output);
        return false;
    }
    puts("Compiling the simulator for the page");
    g_auto(Outcome) built = make_alone(pool, options, PLAY_ENGINE);
    if (!process_succeeded(&built))
        die("cannot compile the simulator for the page:\n%s", built.output);
    files_write_text(FOLDER "engine/.key", key);
    return true;
}

bool modules_build(const Book *book, const RunOptions *options)
{
    g_autoptr(Pool) pool = pool_new();
    const char *engine = engine_key(pool, options->kit);
    if (!build_engine(pool, options, engine))
        return false;
    GPtrArray *stale = pool_array(pool), *keys = pool_array(pool), *goals = pool_array(pool);
    EACH (Chapter, chapter, book->chapters) {
        const char *key = lesson_key(pool, engine, chapter);
        if (chapter->files->len == 0 ||
            is_current(pool, pool_printf(pool, FOLDER "lessons/%s", chapter->slug), key,
                       options->force))
            continue;
        g_ptr_array_add(stale, chapter);
        g_ptr_array_add(keys, (char *)key);
        EACH (Exercise, exercise, chapter->exercises)
            if (!book_asks_for_host_code(exercise->name))
                g_ptr_array_add(goals, pool_take(pool, modules_path(exercise->binary)));
        EACH (Run, run, chapter->runs)
            EACH (Step, step, run->steps)
                g_ptr_array_add(goals, pool_take(pool, modules_path(step->binary)));
    }
    if (goals->len > 0) {
        printf("Compiling %u %s for the page\n", stale->len,
               stale->len == 1 ? "lesson" : "lessons");
        g_auto(Outcome) built = run_compile_modules(options, stale, goals);
        if (built.ending != ENDED_EXIT)
            die("compiling for the page did not finish:\n%s", built.output);
        files_write_text(FOLDER "log", built.output);
    }
    EACH (Chapter, chapter, stale)
        files_write_text(pool_printf(pool, FOLDER "lessons/%s/.key", chapter->slug),
                         keys->pdata[chapter_index]);
    return true;
}
