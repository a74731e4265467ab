/* Finds the tangled files that a chapter's steps, exercises and links name. */
#include "extract/internal.h"

#include <string.h>

/* A program's path goes into Make rules and shell commands as it is. */
static bool is_plain_path(const char *path)
{
    for (; *path; path++)
        if (!g_ascii_isalnum(*path) && (guchar)*path < 0x80 && !strchr("/._-+", *path))
            return false;
    return true;
}

/* The stem of each C or C++ file, to that file. A file nearer the top wins a shared stem. */
static GHashTable *find_programs(Book *book, const Chapter *chapter)
{
    GHashTable *programs = pool_table(book->pool);
    EACH (TangledFile, file, chapter->files) {
        if (!g_str_has_prefix(file->path, "src/") ||
            !(g_str_has_suffix(file->path, ".c") || g_str_has_suffix(file->path, ".cpp")))
            continue;
        char *stem = pool_take(book->pool, g_path_get_basename(file->path));
        *strrchr(stem, '.') = '\0';
        const TangledFile *other = g_hash_table_lookup(programs, stem);
        if (!other || strlen(file->path) < strlen(other->path))
            g_hash_table_insert(programs, stem, file);
    }
    return programs;
}

static void resolve_step(Book *book, const Chapter *chapter, GHashTable *programs, Step *step)
{
    const TangledFile *file = g_hash_table_lookup(programs, step->argv[0]);
    if (!file) {
        mistakes_add_unknown_key(book->mistakes, step->place, "program", step->argv[0], programs);
    } else if (!is_plain_path(file->path)) {
        mistakes_add(book->mistakes, step->place,
                     "%s cannot be a program: its name may hold only letters, digits and . _ - +",
                     file->path);
    } else {
        step->source = file->path;
        step->binary = pool_printf(book->pool, "build/bin/%s/%s", chapter->slug, step->argv[0]);
    }
}

static const TangledFile *exercise_file(Book *book, const Chapter *chapter,
                                        const Exercise *exercise, const char *folder,
                                        const char *suffix)
{
    g_autofree char *path =
        g_strdup_printf("%s/%s/%s.%s", folder, chapter->slug, exercise->name, suffix);
    const TangledFile *file = g_hash_table_lookup(book->files, path);
    if (!is_plain_path(exercise->name) || strchr(exercise->name, '/'))
        mistakes_add(book->mistakes, exercise->place,
                     "an exercise's name may hold only letters, digits and . _ - +");
    else if (!file && !(book->lacks_solutions && g_str_equal(suffix, "solution.cl")))
        mistakes_add(book->mistakes, exercise->place,
                     "this graded exercise needs a block with file=%s.%s", exercise->name, suffix);
    return file;
}

static void resolve_page(Book *book, const Page *page)
{
    EACH (Exercise, exercise, page->exercises) {
        exercise->starter = exercise_file(book, page->chapter, exercise, "kernels", "starter.cl");
        exercise->solution = exercise_file(book, page->chapter, exercise, "kernels", "solution.cl");
        exercise->checker = exercise_file(book, page->chapter, exercise, "src", "check.c");
        exercise->binary =
            pool_printf(book->pool, "build/bin/%s/%s.check", page->chapter->slug, exercise->name);
    }
    EACH (Node, node, page->links) {
        const char *path = node->link->file;
        if (path && (g_str_has_prefix(path, "src/") || g_str_has_prefix(path, "kernels/")) &&
            !g_hash_table_contains(book->files, path))
            mistakes_add_unknown_key(book->mistakes, (Place){page->path, node->line},
                                     "file in a broken link,", path, book->files);
    }
}

void programs_resolve(Book *book, Chapter *chapter)
{
    GHashTable *programs = find_programs(book, chapter);
    EACH (Run, run, chapter->runs)
        EACH (Step, step, run->steps)
            resolve_step(book, chapter, programs, step);
    EACH (Page, page, chapter->pages)
        resolve_page(book, page);
}
