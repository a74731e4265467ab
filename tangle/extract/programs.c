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
                                        const Exercise *exercise, const char *role)
{
    bool is_host = book_asks_for_host_code(exercise->name);
    bool is_c = is_host || g_str_equal(role, "check");
    int stem = (int)(strlen(exercise->name) - is_host * strlen(".c"));
    g_autofree char *name =
        g_strdup_printf("%.*s.%s.%s", stem, exercise->name, role, is_c ? "c" : "cl");
    g_autofree char *path = g_build_filename(is_c ? "src" : "kernels", chapter->slug, name, NULL);
    const TangledFile *file = g_hash_table_lookup(book->files, path);
    if (!is_plain_path(exercise->name) || strchr(exercise->name, '/'))
        mistakes_add(book->mistakes, exercise->place,
                     "an exercise's name may hold only letters, digits and . _ - +");
    else if (!file && !(book->lacks_solutions && g_str_equal(role, "solution")))
        mistakes_add(book->mistakes, exercise->place,
                     "this graded exercise needs a block with file=%s", name);
    return file;
}

static void resolve_page(Book *book, const Page *page)
{
    EACH (Exercise, exercise, page->exercises) {
        exercise->starter = exercise_file(book, page->chapter, exercise, "starter");
        exercise->solution = exercise_file(book, page->chapter, exercise, "solution");
        exercise->checker = exercise_file(book, page->chapter, exercise, "check");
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
