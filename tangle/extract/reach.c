/* Which runs a listing matters to. */
#include "extract/extract.h"

static bool holds(const TangledFile *file, const Block *listing)
{
    for (guint i = 0; file && i < file->origins->len; i++)
        if (g_array_index(file->origins, Origin, i).block == listing)
            return true;
    return false;
}

static void reach(const Book *book, const char *path, GPtrArray *files)
{
    TangledFile *file = g_hash_table_lookup(book->files, path);
    if (!file || g_ptr_array_find(files, file, NULL))
        return;
    g_ptr_array_add(files, file);
    EACH (char, other, file->named)
        reach(book, other, files);
}

static GPtrArray *files_of_run(const Book *book, const Run *run)
{
    GPtrArray *files = g_ptr_array_new();
    EACH (Step, step, run->steps) {
        reach(book, step->source, files);
        for (char **argument = step->argv + 1; *argument; argument++)
            reach(book, *argument, files);
    }
    return files;
}

GPtrArray *extract_blocks_of_run(const Book *book, const Run *run)
{
    g_autoptr(GPtrArray) files = files_of_run(book, run);
    GPtrArray *blocks = g_ptr_array_new();
    EACH (TangledFile, file, files)
        for (guint i = 0; i < file->origins->len; i++)
            g_ptr_array_add(blocks, (Block *)g_array_index(file->origins, Origin, i).block);
    return blocks;
}

static bool uses(const Book *book, const Run *run, const Block *listing)
{
    g_autoptr(GPtrArray) files = files_of_run(book, run);
    EACH (TangledFile, file, files)
        if (holds(file, listing))
            return true;
    return false;
}

GPtrArray *extract_runs_for(const Book *book, const Block *listing, const Exercise **exercise)
{
    const Chapter *chapter = listing->chapter;
    GPtrArray *runs = pool_array(book->pool);
    EACH (Run, run, chapter->runs)
        if (uses(book, run, listing))
            g_ptr_array_add(runs, run);
    EACH (Exercise, one, chapter->exercises) {
        if (g_ptr_array_find(one->starter->blocks, listing, NULL) ||
            (runs->len == 0 && (holds(one->solution, listing) || holds(one->checker, listing)))) {
            *exercise = one;
            return pool_array(book->pool);
        }
    }
    /* No program names a file that only lesson.mk adds, so then every run is tried. */
    if (runs->len == 0)
        g_ptr_array_extend(runs, chapter->runs, NULL, NULL);
    return runs;
}
