/* Makes a whole edition. Changed files wait in a staging folder, and replace the old ones only once
 * every page has been woven without a mistake. Memory holds one chapter's pages at a time. */
#include "base/files.h"
#include "base/kit.h"
#include "grade/progress.h"
#include "weave/internal.h"

#include <stdlib.h>
#include <string.h>

static void free_contents(void *contents)
{
    g_string_free(contents, TRUE);
}

GString *site_new_file(Site *site, const char *path)
{
    GString *contents = g_string_new(NULL);
    g_hash_table_insert(site->output, pool_copy(site->pool, path), contents);
    return contents;
}

static const char *staged_path(Site *site, const char *path)
{
    return pool_printf(site->pool, "%s/.staged/%s", site->edition->folder, path);
}

static const char *final_path(Site *site, const char *path)
{
    return pool_printf(site->pool, "%s/%s", site->edition->folder, path);
}

static void stage_output(Site *site)
{
    GHashTableIter files;
    void *path = NULL;
    void *value = NULL;
    g_hash_table_iter_init(&files, site->output);
    while (g_hash_table_iter_next(&files, &path, &value)) {
        const GString *contents = value;
        if (g_hash_table_add(site->made, path) &&
            !files_hold(final_path(site, path), contents->str, contents->len)) {
            files_write(staged_path(site, path), contents->str, contents->len);
            g_ptr_array_add(site->changed, path);
        }
    }
    g_hash_table_remove_all(site->output);
}

const char *site_page_path(Pool *pool, const Book *book, const Chapter *chapter, Lang lang)
{
    if (chapter == book->landing && lang == book->languages->pdata[0])
        return "index.html";
    return pool_printf(pool, "%s/%s.html", lang->code, chapter->slug);
}

const char *site_href(Weaver *weaver, const Chapter *chapter, const char *anchor)
{
    if (weaver->site->edition->paper)
        return pool_printf(weaver->pool, "#%s..%s", chapter->slug,
                           anchor ? anchor
                                  : pages_title_anchor(book_page(chapter, weaver->edition_lang)));
    if (chapter == weaver->page->chapter && anchor)
        return pool_printf(weaver->pool, "#%s", anchor);
    return pool_printf(
        weaver->pool, "%s%s%s%s", weaver->root,
        site_page_path(weaver->pool, weaver->site->book, chapter, weaver->edition_lang),
        anchor ? "#" : "", anchor ? anchor : "");
}

const char *site_file_href(Weaver *weaver, const TangledFile *file)
{
    return pool_printf(weaver->pool, "%s%s/files/%s.html#%s", weaver->root,
                       weaver->edition_lang->code, file->chapter->slug, file->path);
}

/* Under the slug rather than the folder, so that renumbering changes no address. */
static const char *copy_path(Site *site, const char *path)
{
    EACH (Chapter, chapter, site->book->chapters) {
        size_t length = strlen(chapter->folder);
        if (strncmp(path, chapter->folder, length) == 0 && path[length] == '/')
            return pool_printf(site->pool, "files/%s%s", chapter->slug, path + length);
    }
    return pool_printf(site->pool, "files/%s", path);
}

void site_copy(Site *site, const char *path)
{
    size_t size = 0;
    g_autofree char *data = files_must_read(path, &size);
    g_string_append_len(site_new_file(site, copy_path(site, path)), data, (gssize)size);
}

const char *site_copied_href(Weaver *weaver, const char *path)
{
    g_autofree char *escaped = g_uri_escape_string(copy_path(weaver->site, path), "/", TRUE);
    return pool_printf(weaver->pool, "%s%s", weaver->root, escaped);
}

const char *site_copy_href(Weaver *weaver, const char *path)
{
    site_copy(weaver->site, path);
    return site_copied_href(weaver, path);
}

static void add_assets(Site *site)
{
    g_autofree char *styles = kit_join("theme/styles");
    g_autofree char *scripts = kit_join("theme/scripts");
    look_add_assets(site, g_string_append(site_new_file(site, "assets/book.css"), styles));
    GString *script = g_string_append(site_new_file(site, "assets/book.js"), scripts);
    g_autoptr(json_t) exercises = progress_list_exercises(site->book);
    char *sums = json_dumps(exercises, JSON_COMPACT | JSON_SORT_KEYS);
    g_string_append_printf(script, "window.clbookExercises = %s;\n", sums);
    free(sums);
    g_autofree char *workbook = kit_join("theme/workbook");
    g_string_printf(site_new_file(site, "assets/workbook.js"),
                    "(() => {\n\"use strict\";\n%s})();\n", workbook);
    g_autoptr(GList) paths =
        site->edition->files ? g_hash_table_get_keys(site->edition->files) : NULL;
    for (const GList *path = paths; path; path = path->next) {
        const GString *contents = g_hash_table_lookup(site->edition->files, path->data);
        g_string_append_len(site_new_file(site, path->data), contents->str, (gssize)contents->len);
    }
    g_string_append(site_new_file(site, "assets/icon.svg"), kit_text("theme/icon.svg"));
}

/* The edition lists its files in .written, so that it never removes one that is not its own. */
static void write_edition(Site *site, bool is_whole)
{
    const char *list_path = final_path(site, ".written");
    g_autofree char *listed = files_read(list_path, NULL);
    g_auto(GStrv) old = g_strsplit(listed ? listed : "", "\n", -1);
    GString *list = pool_string(site->pool);
    g_autoptr(GList) made = g_list_sort(g_hash_table_get_keys(site->made), (GCompareFunc)strcmp);
    for (const GList *path = made; path; path = path->next)
        g_string_append_printf(list, "%s\n", (const char *)path->data);
    GPtrArray *stale = pool_array(site->pool);
    gsize current = list->len;
    for (char **path = old; *path; path++) {
        if (!**path || strstr(*path, "..") || g_hash_table_contains(site->made, *path))
            continue;
        g_ptr_array_add(stale, *path);
        g_string_append_printf(list, "%s\n", *path);
    }
    files_write_text(list_path, list->str);
    EACH (char, path, site->changed)
        files_move(staged_path(site, path), final_path(site, path));
    if (!is_whole)
        return;
    EACH (char, path, stale)
        files_remove_and_prune(final_path(site, path));
    files_write(list_path, list->str, current);
}

static void weave_pages(Site *site, Lang lang, const Chapter *only)
{
    if (!only)
        pages_weave(site, site->book->landing, lang, -1);
    EACH (Chapter, chapter, site->book->chapters) {
        if (only && chapter != only)
            continue;
        pages_weave(site, chapter, lang, (int)chapter_index);
        stage_output(site);
    }
    if (!only)
        search_write_index(site, lang);
}

bool weave_edition(Book *book, const Edition *edition)
{
    return weave_one_chapter(book, edition, NULL);
}

bool weave_one_chapter(Book *book, const Edition *edition, const Chapter *only)
{
    if (edition->views->len > MAX_VIEWS)
        die("a book can show at most %d devices; remove some from chapters/recorded/", MAX_VIEWS);
    g_autoptr(Pool) pool = pool_new();
    g_autoptr(json_t) formulas = math_convert_all(book);
    g_autoptr(GHashTable) output =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_contents);
    Site site = {.book = book,
                 .pool = pool,
                 .edition = edition,
                 .formulas = formulas,
                 .output = output,
                 .made = pool_table(pool),
                 .changed = pool_array(pool),
                 .shared = pool_table(pool)};
    files_remove(staged_path(&site, ""));
    listing_find_users(&site);
    if (edition->paper)
        look_add_assets(&site, site_new_file(&site, "own.css"));
    else
        add_assets(&site);
    EACH (const Language, lang, book->languages) {
        if (edition->paper)
            paper_weave(&site, lang);
        else
            weave_pages(&site, lang, only);
        stage_output(&site);
    }
    bool sound = !mistakes_any(book->mistakes);
    if (sound)
        write_edition(&site, !only);
    files_remove(staged_path(&site, ""));
    return sound;
}
