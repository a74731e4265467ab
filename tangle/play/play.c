/* Packs each chapter for the page: its programs, the files that they read, and its kernels as the
 * blocks that they are tangled from. theme/workbook/browser.js names the fields. */
#include "play/play.h"
#include "base/files.h"
#include "base/kit.h"
#include "extract/extract.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DATA_KIB = 512 };

typedef struct {
    GString *script; /* NULL if there is nothing to run */
    GHashTable *playable;
    GString *notices;
} Packed;

typedef struct {
    Book *book;
    Packed *packed;
    const Chapter *chapter;
    json_t *programs, *files, *tangled, *fragments;
} Packer;

static json_t *base64_of(const char *path)
{
    size_t size = 0;
    g_autofree char *bytes = files_must_read(path, &size);
    g_autofree char *text = g_base64_encode((const guchar *)bytes, size);
    return json_string_nocheck(text);
}

static json_t *words_to_json(char **words)
{
    json_t *array = json_array();
    for (; words && *words; words++)
        json_array_append_new(array, json_string(*words));
    return array;
}

json_t *play_run_to_json(const Book *book, const Run *run)
{
    json_t *widths = json_object();
    g_autoptr(GList) names = run->widths ? g_hash_table_get_keys(run->widths) : NULL;
    for (const GList *name = names; name; name = name->next)
        json_object_set_new(
            widths, name->data,
            json_integer(GPOINTER_TO_INT(g_hash_table_lookup(run->widths, name->data))));
    json_t *steps = json_array();
    EACH (Step, step, run->steps) {
        const TangledFile *kernel = extract_line_map(book, step).kernel;
        json_array_append_new(steps, json_pack("{s:s, s:o, s:s}", "command", step->command, "argv",
                                               words_to_json(step->argv), "kernel",
                                               kernel ? kernel->path : ""));
    }
    return json_pack("{s:s, s:i, s:s, s:b, s:o, s:o, s:o}", "name", run->name, "expect",
                     run->expect, "match", run->match ? run->match : "", "traced", run->traced,
                     "widths", widths, "env", words_to_json(run->env), "steps", steps);
}

static bool pack_program(const Packer *packer, const char *binary)
{
    g_autofree char *path = modules_path(binary);
    bool is_built = g_file_test(path, G_FILE_TEST_EXISTS);
    if (is_built)
        json_object_set_new(packer->programs, strrchr(path, '/') + 1, base64_of(path));
    return is_built;
}

static json_t *pack_blocks(const GPtrArray *blocks)
{
    json_t *array = json_array();
    EACH (Block, block, blocks)
        json_array_append_new(array, json_pack("{s:s, s:i, s:s}", "slug", block->chapter->slug,
                                               "number", block->number, "text", block->text));
    return array;
}

static void pack_fragment(const Packer *packer, const Block *block)
{
    const Chapter *chapter = block->chapter;
    const GPtrArray *blocks =
        block->name && !block->run ? g_hash_table_lookup(chapter->fragments, block->name) : NULL;
    if (blocks)
        json_object_set_new(packer->fragments,
                            pool_printf(packer->book->pool, "%s::%s", chapter->slug, block->name),
                            pack_blocks(blocks));
}

/* An edit may name any of a chapter's fragments of kernel code. */
static void pack_fragments(const Packer *packer, const Chapter *chapter)
{
    EACH (Block, block, chapter->blocks)
        if (g_strcmp0(block->language, "opencl") == 0)
            pack_fragment(packer, block);
}

static bool is_own_kernel(const Packer *packer, const TangledFile *file)
{
    return file && file->chapter == packer->chapter && g_str_has_prefix(file->path, "kernels/");
}

static bool is_read_by_programs(const char *path)
{
    static const char *const sources[] = {".c", ".h", ".cpp", ".hpp", ".mk"};
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++)
        if (g_str_has_suffix(path, sources[i]))
            return g_str_has_prefix(path, "kernels/");
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

/* Returns false, and adds nothing, if it is too much for a page. */
static bool pack_files(const Packer *packer, const GPtrArray *paths)
{
    g_autoptr(json_t) files = json_object();
    size_t bytes = 0;
    EACH (char, path, paths) {
        if (!is_read_by_programs(path) ||
            is_own_kernel(packer, g_hash_table_lookup(packer->book->files, path)))
            continue;
        json_t *contents = base64_of(path);
        json_object_set_new(files, path, contents);
        if ((bytes += json_string_length(contents) / 4 * 3) > MAX_DATA_KIB << 10)
            return false;
    }
    json_object_update(packer->files, files);
    return true;
}

static void pack_kernels(const Packer *packer)
{
    g_autoptr(GHashTable) packed = g_hash_table_new(NULL, NULL);
    EACH (TangledFile, file, packer->chapter->files) {
        if (!is_own_kernel(packer, file))
            continue;
        json_object_set_new(packer->tangled, file->path,
                            json_pack("{s:b, s:o}", "isGuarded", file->is_guarded, "blocks",
                                      pack_blocks(file->blocks)));
        for (guint i = 0; i < file->origins->len; i++) {
            const Block *block = g_array_index(file->origins, Origin, i).block;
            if (g_hash_table_add(packed, block->chapter))
                pack_fragments(packer, block->chapter);
            if (g_hash_table_add(packed, (Block *)block)) /* it may be C, shared with the host */
                pack_fragment(packer, block);
        }
    }
}

/* The page has no loader to configure. */
static bool pack_run(const Packer *packer, const Run *run)
{
    for (char **setting = run->env; setting && *setting; setting++)
        if (g_str_has_prefix(*setting, "OCL_ICD_") || g_str_has_prefix(*setting, "OPENCL_LAYERS"))
            return false;
    EACH (Step, step, run->steps)
        if (!pack_program(packer, step->binary))
            return false;
    return true;
}

static json_t *pack_exercises(const Packer *packer)
{
    json_t *exercises = json_object();
    EACH (Exercise, exercise, packer->chapter->exercises) {
        if (book_asks_for_host_code(exercise->name))
            continue;
        if (!pack_files(packer, exercise->uses) || !pack_program(packer, exercise->binary)) {
            g_string_append_printf(
                packer->packed->notices,
                "%s: the exercise \"%s\" cannot be checked in the page; see build/modules/log\n",
                packer->chapter->slug, exercise->name);
            continue;
        }
        json_t *budgets = json_array();
        for (const Limit *limit = exercise->budgets; limit < exercise->budgets + BUDGET_COUNT;
             limit++)
            json_array_append_new(budgets, json_integer(limit->is_set ? limit->most : -1));
        json_object_set_new(exercises, exercise->name,
                            json_pack("{s:o, s:s*}", "budgets", budgets, "solution",
                                      exercise->solution ? exercise->solution->path : NULL));
        g_hash_table_add(packer->packed->playable, exercise);
    }
    return exercises;
}

/* Keeps the listings that the page can try, each with its runs or the exercise that it solves. */
static void choose_listings(const Packer *packer, json_t *listings)
{
    GHashTable *playable = packer->packed->playable;
    EACH (Block, block, packer->chapter->blocks) {
        g_autofree char *key = block->run ? NULL : book_listing_key(block);
        json_t *listing = key ? json_object_get(listings, key) : NULL;
        if (!listing)
            continue;
        json_t *runs = json_array();
        const Exercise *exercise = NULL;
        const GPtrArray *users = extract_runs_for(packer->book, block, &exercise);
        EACH (Run, run, users)
            if (g_hash_table_contains(playable, run))
                json_array_append_new(runs, json_string(run->name));
        bool is_graded =
            g_hash_table_contains(playable, exercise) &&
            (exercise->solution || g_ptr_array_find(exercise->starter->blocks, block, NULL));
        json_object_update_new(listing, json_pack("{s:o, s:s?}", "runs", runs, "exercise",
                                                  is_graded ? exercise->name : NULL));
        if (g_str_equal(block->language, "opencl") && (is_graded || json_array_size(runs) > 0))
            g_hash_table_add(playable, block);
        else
            json_object_del(listings, key);
    }
}

/* Takes the JSON. */
static GString *script_of(Pool *pool, const char *name, json_t *value)
{
    char *text = json_dumps(value, JSON_COMPACT | JSON_SORT_KEYS);
    GString *script = pool_string(pool);
    g_string_append(g_string_append(g_string_append(script, name), text), ";\n");
    free(text);
    json_decref(value);
    return script;
}

static GHashTable *new_set(Pool *pool)
{
    return pool_keep(pool, g_hash_table_new(NULL, NULL), (GDestroyNotify)g_hash_table_unref);
}

static void pack_chapter(Book *book, const Chapter *chapter, Packed *packed)
{
    *packed = (Packed){.playable = new_set(book->pool), .notices = pool_string(book->pool)};
    Packer packer = {book,          packed,        chapter,      json_object(),
                     json_object(), json_object(), json_object()};
    json_t *runs = json_array();
    bool fits = pack_files(&packer, chapter->uses);
    EACH (Run, run, chapter->runs) {
        if (!fits || !pack_run(&packer, run))
            continue;
        json_array_append_new(runs, play_run_to_json(book, run));
        g_hash_table_add(packed->playable, run);
    }
    json_t *exercises = pack_exercises(&packer);
    pack_kernels(&packer);
    g_autoptr(json_t) lesson = play_describe_chapter(book, chapter);
    json_object_del(lesson, "uses");
    choose_listings(&packer, json_object_get(lesson, "listings"));
    json_object_update_new(lesson,
                           json_pack("{s:o, s:o, s:o, s:o, s:o, s:o}", "programs", packer.programs,
                                     "files", packer.files, "tangled", packer.tangled, "fragments",
                                     packer.fragments, "runs", runs, "exercises", exercises));
    if (json_array_size(runs) + json_object_size(exercises) > 0)
        packed->script = script_of(book->pool, "window.clbookLesson = ", g_steal_pointer(&lesson));
}

static void pack_engine(Book *book, Packed *packed)
{
    g_autofree char *worker = kit_join("theme/worker");
    json_t *engine = json_pack("{s:s, s:o}", "worker", worker, "module", base64_of(PLAY_ENGINE));
    packed->script = script_of(book->pool, "window.clbookEngine = ", engine);
}

/* The engine is the longest job, so it is the first, and the chapters follow. */
static void pack_one(Book *book, guint index, void *all)
{
    if (index == 0)
        pack_engine(book, all);
    else
        pack_chapter(book, book->chapters->pdata[index - 1], (Packed *)all + index);
}

static void add_scripts(Book *book, const Play *play)
{
    g_autofree Packed *all = g_new(Packed, 1 + book->chapters->len);
    book_in_parallel(book, 1 + book->chapters->len, pack_one, all);
    g_hash_table_insert(play->files, "play/engine.js", all[0].script);
    EACH (Chapter, chapter, book->chapters) {
        const Packed *packed = &all[1 + chapter_index];
        fputs(packed->notices->str, stdout);
        if (packed->script)
            g_hash_table_insert(play->files,
                                pool_printf(book->pool, "play/lessons/%s.js", chapter->slug),
                                packed->script);
        g_autoptr(GList) playable = g_hash_table_get_keys(packed->playable);
        for (const GList *one = playable; one; one = one->next)
            g_hash_table_add(play->playable, one->data);
    }
}

Play play_prepare(Book *book, const RunOptions *options)
{
    Pool *pool = book->pool;
    Play play = {pool_table(pool), new_set(pool)};
    if (!modules_build(book, options))
        return play;
    g_hash_table_insert(play.files, "play/CREDITS.txt",
                        g_string_append(pool_string(pool), kit_text("engine/CREDITS.txt")));
    add_scripts(book, &play);
    return play;
}
