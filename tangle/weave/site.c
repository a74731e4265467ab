/* Makes a whole edition, as parallel jobs that each stage their own files. Memory holds one
 * chapter's pages for each thread. */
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

static void stage_files(Staging *staging, GHashTable *files)
{
    GHashTableIter all;
    g_hash_table_iter_init(&all, files);
    for (void *path = NULL, *contents = NULL; g_hash_table_iter_next(&all, &path, &contents);)
        staging_add(staging, path, contents);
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
    if (site->edition->files)
        stage_files(site->staging, site->edition->files);
    g_string_append(site_new_file(site, "assets/icon.svg"), kit_text("theme/icon.svg"));
}

typedef enum { JOB_ASSETS, JOB_MANUSCRIPT, JOB_SEARCH, JOB_PAGES } JobKind;

typedef struct {
    const Site *site;
    JobKind kind;
    Lang lang;
    const Chapter *chapter;
    int index; /* of the chapter; -1 for the landing page */
} Job;

static void add_job(GArray *jobs, Job job)
{
    g_array_append_val(jobs, job);
}

/* The longest come first, so that the threads end together. */
static GArray *plan_jobs(const Site *site, const Chapter *only)
{
    const Book *book = site->book;
    bool is_paper = site->edition->paper;
    GArray *jobs = g_array_new(FALSE, FALSE, sizeof(Job));
    add_job(jobs, (Job){site, .kind = JOB_ASSETS});
    EACH (const Language, lang, book->languages)
        if (is_paper || !only)
            add_job(jobs, (Job){site, is_paper ? JOB_MANUSCRIPT : JOB_SEARCH, .lang = lang});
    if (is_paper)
        return jobs;
    EACH (const Language, lang, book->languages) {
        if (!only)
            add_job(jobs, (Job){site, JOB_PAGES, lang, book->landing, -1});
        EACH (Chapter, chapter, book->chapters)
            if (!only || chapter == only)
                add_job(jobs, (Job){site, JOB_PAGES, lang, chapter, (int)chapter_index});
    }
    return jobs;
}

static void do_job(Book *book, guint index, void *jobs)
{
    const Job *job = &g_array_index((GArray *)jobs, Job, index);
    g_autoptr(Pool) pool = pool_new();
    g_autoptr(GHashTable) output =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_contents);
    Site site = *job->site;
    site.book = book;
    site.pool = pool;
    site.output = output;
    if (job->kind == JOB_PAGES)
        pages_weave(&site, job->chapter, job->lang, job->index);
    else if (job->kind == JOB_SEARCH)
        search_write_index(&site, job->lang);
    else if (job->kind == JOB_MANUSCRIPT)
        paper_weave(&site, job->lang);
    else if (site.edition->paper)
        look_add_assets(&site, site_new_file(&site, "own.css"));
    else
        add_assets(&site);
    stage_files(site.staging, output);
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
    g_autoptr(Staging) staging = staging_new(edition->folder);
    g_autoptr(GHashTable) shared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Site site = {.book = book,
                 .pool = pool,
                 .edition = edition,
                 .formulas = formulas,
                 .staging = staging,
                 .shared = shared};
    listing_find_users(&site);
    g_autoptr(GArray) jobs = plan_jobs(&site, only);
    book_in_parallel(book, jobs->len, do_job, jobs);
    if (mistakes_any(book->mistakes))
        return false;
    staging_commit(staging, !only);
    return true;
}
