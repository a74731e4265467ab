/* Chooses the files that students get, and copies them. */
#include "base/files.h"
#include "extract/extract.h"
#include "handout/handout.h"
#include "read/read.h"
#include "results.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>

/* A shorter piece of a solution may be found elsewhere by chance. */
enum { TELLING_BYTES = 60 };

typedef struct {
    const Withheld *withheld;
    Book *rest;         /* the book as students have it */
    GHashTable *linked; /* paths that the whole book's pages show or link to */
    GHashTable *needed; /* paths that the rest shows, links to, includes or names in code */
    GPtrArray *telling; /* texts of solutions */
} Choosing;

static void add_links(const Book *book, GHashTable *paths)
{
    const GPtrArray *pages = book_all_pages(book);
    EACH (Page, page, pages)
        EACH (Node, node, page->links)
            if (node->link->file)
                g_hash_table_add(paths, (char *)node->link->file);
}

static void need(const Choosing *choosing, Place place, const char *path)
{
    Book *rest = choosing->rest;
    if (g_hash_table_contains(choosing->withheld->book->files, path) &&
        !g_hash_table_contains(rest->files, path))
        mistakes_add(rest->mistakes, place, "this needs %s", path);
    g_hash_table_add(choosing->needed, pool_copy(rest->pool, path));
}

static void find_needs(const Choosing *choosing, const Chapter *chapter)
{
    EACH (TangledFile, file, chapter->files) {
        const TangledFile *whole = g_hash_table_lookup(choosing->withheld->book->files, file->path);
        EACH (char, path, whole->named)
            need(choosing, ((const Block *)file->blocks->pdata[0])->place, path);
    }
    EACH (Run, run, chapter->runs)
        EACH (Step, step, run->steps)
            for (char **argument = step->argv + 1; *argument; argument++)
                need(choosing, step->place, *argument);
}

static bool holds_a_solution(const Choosing *choosing, const char *path, const char *text)
{
    if (g_str_has_prefix(path, "chapters/") && strstr(path, ".md")) {
        g_autofree char *folded = g_ascii_strdown(text, -1);
        if (strstr(folded, "[!solution]") || strstr(folded, ".solution.c"))
            return true;
    }
    EACH (char, solution, choosing->telling)
        if (strstr(text, solution))
            return true;
    return false;
}

/* Why a file that is no page stays behind, or NULL. */
static const char *reason_to_keep_back(const Choosing *choosing, const char *path, const char *text)
{
    if (g_hash_table_contains(choosing->needed, path))
        return NULL;
    if (g_hash_table_contains(choosing->linked, path))
        return "only a solution shows it";
    if (g_regex_match_simple("(?<![a-z])solutions?(?![a-z])", path, G_REGEX_CASELESS, 0) &&
        !g_regex_match_simple("^chapters/\\d+-[^/]*solution", path, G_REGEX_CASELESS, 0))
        return "its name says that it is a solution";
    return holds_a_solution(choosing, path, text) ? "it holds a solution" : NULL;
}

/* The repository has the solutions, so no page may link to it. */
static char *students_settings(Book *book)
{
    g_autoptr(GRegex) dropped =
        g_regex_new("^\\W*(repository|solutions)\\s*[=＝].*\\n", G_REGEX_MULTILINE, 0, NULL);
    const char *text = g_file_test(BOOK_SETTINGS, G_FILE_TEST_EXISTS)
                           ? source_load_plain(book, BOOK_SETTINGS)
                           : "";
    g_autofree char *kept = g_regex_replace_literal(dropped, text, -1, 0, "", 0, NULL);
    return pool_printf(book->pool, "%ssolutions = withheld\n", kept);
}

static void copy(const Choosing *choosing, const char *path, const char *folder)
{
    g_autofree char *to = g_build_filename(folder, path, NULL);
    const char *cut = g_hash_table_lookup(choosing->withheld->texts, path);
    if (cut) {
        files_write_text(to, cut);
        return;
    }
    size_t size = 0;
    g_autofree char *bytes = files_must_read(path, &size);
    const char *reason = reason_to_keep_back(choosing, path, bytes);
    if (reason)
        printf("Left out %s: %s\n", path, reason);
    else
        files_write(to, bytes, size);
    if (!reason && g_file_test(path, G_FILE_TEST_IS_EXECUTABLE))
        g_chmod(to, 0755);
}

/* Builds make these folders from the solutions. */
static bool may_be_copied(const char *path)
{
    return !g_regex_match_simple("^(src|kernels|book|build|answers|downloads)/", path, 0, 0) &&
           g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static void copy_all(const Choosing *choosing, char **sources, const char *folder)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    files_walk_data("chapters", paths);
    g_ptr_array_add(paths, g_strdup("Makefile"));
    for (; sources && *sources; sources++)
        if (g_file_test(*sources, G_FILE_TEST_IS_DIR))
            files_walk_data(*sources, paths);
        else
            g_ptr_array_add(paths, g_strdup(*sources));
    EACH (Chapter, chapter, choosing->rest->chapters)
        EACH (char, path, chapter->uses)
            g_ptr_array_add(paths, g_strdup(path));
    g_autoptr(GList) needed = g_hash_table_get_keys(choosing->needed);
    for (const GList *path = needed; path; path = path->next)
        g_ptr_array_add(paths, g_strdup(path->data));
    g_autoptr(GHashTable) done = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    EACH (char, path, paths) {
        char *plain = book_path_from("", path);
        if (plain && g_hash_table_add(done, plain) && may_be_copied(plain))
            copy(choosing, plain, folder);
    }
    g_autofree char *settings = g_build_filename(folder, BOOK_SETTINGS, NULL);
    files_write_text(settings, students_settings(choosing->rest));
}

bool handout_gather(const Withheld *withheld, char **sources, const char *folder)
{
    g_autoptr(Book) rest = book_new();
    rest->drafts = withheld->spaced;
    rest->lacks_solutions = true;
    read_book(rest);
    extract_expand(rest);
    Pool *pool = rest->pool;
    Choosing choosing = {withheld, rest, pool_table(pool), pool_table(pool), pool_array(pool)};
    add_links(withheld->book, choosing.linked);
    add_links(rest, choosing.needed);
    EACH (Chapter, chapter, rest->chapters)
        find_needs(&choosing, chapter);
    if (mistakes_report(rest->mistakes)) {
        fputs("These need something that is withheld. Move them into the solution, or it out.\n",
              stderr);
        return false;
    }
    EACH (Chapter, chapter, withheld->book->chapters)
        EACH (Block, block, chapter->blocks)
            if (g_hash_table_contains(withheld->blocks, block) && !block->run &&
                strlen(block->text) >= TELLING_BYTES)
                g_ptr_array_add(choosing.telling, g_strstrip(pool_copy(pool, block->text)));
    copy_all(&choosing, sources, folder);
    return true;
}

static bool ran_withheld_code(const Withheld *withheld, const Run *run)
{
    g_autoptr(GPtrArray) blocks = extract_blocks_of_run(withheld->book, run);
    EACH (Block, block, blocks)
        if (g_hash_table_contains(withheld->blocks, block))
            return true;
    return false;
}

/* The runs that are left are in the same order, but those with no name get new numbers. */
static void trim_lesson(const Withheld *withheld, const Chapter *whole, const Chapter *rest,
                        Pool *pool, LessonRecord *lesson)
{
    GPtrArray *records = pool_array(pool);
    guint left = 0;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    EACH (Block, block, whole->blocks) {
        if (!block->run || g_hash_table_contains(withheld->blocks, block))
            continue;
        const Run *run = rest->runs->pdata[left++];
        RunRecord *record = results_run(lesson, block->run->name);
        if (record && !ran_withheld_code(withheld, block->run)) {
            g_ptr_array_add(records, record);
            g_ptr_array_add(names, (char *)run->name);
        }
    }
    EACH (RunRecord, record, records)
        record->name = names->pdata[record_index];
    lesson->runs = records;
    if (g_str_equal(lesson->code, whole->code_hash))
        lesson->code = rest->code_hash;
}

void handout_trim_recordings(const Withheld *withheld)
{
    g_autoptr(Book) rest = book_new();
    read_book(rest);
    extract_expand(rest);
    if (mistakes_report(rest->mistakes))
        die("a file that was left out is needed; rename it, or take the solution out of it");
    g_autoptr(GPtrArray) recordings = results_load_recordings();
    EACH (Results, recording, recordings) {
        for (guint i = recording->lessons->len; i-- > 0;) {
            LessonRecord *lesson = recording->lessons->pdata[i];
            const Chapter *chapter = g_hash_table_lookup(rest->by_slug, lesson->slug);
            if (chapter && chapter->runs->len > 0)
                trim_lesson(withheld, g_hash_table_lookup(withheld->book->by_slug, lesson->slug),
                            chapter, recording->pool, lesson);
            else
                results_remove_lesson(recording, lesson->slug);
        }
        results_save_recording(recording);
    }
}
