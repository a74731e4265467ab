/* Which runs a listing matters to. */
#include "extract/extract.h"

bool extract_file_holds(const TangledFile *file, const Block *listing)
{
    for (guint i = 0; i < file->origins->len; i++)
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
    g_autoptr(GPtrArray) named = extract_files_named_by(book, file);
    EACH (char, other, named)
        reach(book, other, files);
}

GPtrArray *extract_files_of_run(const Book *book, const Run *run)
{
    GPtrArray *files = g_ptr_array_new();
    EACH (Step, step, run->steps) {
        reach(book, step->source, files);
        for (char **argument = step->argv + 1; *argument; argument++)
            reach(book, *argument, files);
    }
    return files;
}

bool extract_run_uses(const Book *book, const Run *run, const Block *listing)
{
    g_autoptr(GPtrArray) files = extract_files_of_run(book, run);
    EACH (TangledFile, file, files)
        if (extract_file_holds(file, listing))
            return true;
    return false;
}
