/* Finds the chapters: each folder chapters/NNN-slug is one, and there is no list of them. */
#include "base/files.h"
#include "read/internal.h"
#include "read/read.h"

#include <string.h>

enum { APPENDIX_PART = 9 };

const char *folders_slug(const char *name)
{
    size_t digits = strspn(name, "0123456789");
    if (digits == 0 || name[digits] != '-' || !g_utf8_validate(name, -1, NULL))
        return NULL;
    const char *slug = name + digits + 1;
    for (const char *at = slug; *at; at = g_utf8_next_char(at))
        if (!g_unichar_isalnum(g_utf8_get_char(at)) && (at == slug || !strchr("-_", *at)))
            return NULL;
    return *slug ? slug : NULL;
}

/* A page saved as ZH.MD or zh.md.txt would otherwise just be left out. */
static void report_misnamed(Book *book, const char *folder, const char *path)
{
    const char *wanted = path + strlen(folder) + 1;
    g_autofree char *as_text = g_strconcat(wanted, ".txt", NULL);
    g_autoptr(GPtrArray) names = files_list(folder);
    EACH (char, name, names)
        if (g_ascii_strcasecmp(name, wanted) == 0 || g_ascii_strcasecmp(name, as_text) == 0)
            mistakes_add(book->mistakes, (Place){pool_printf(book->pool, "%s/%s", folder, name), 1},
                         "this file is not read; rename it to %s", wanted);
}

/* Reads PREFIXen.md and PREFIXzh.md. NULL if neither exists. */
static Chapter *read_chapter(Book *book, const char *slug, const char *folder, const char *prefix)
{
    Pool *pool = book->pool;
    Chapter *chapter = POOL_NEW(pool, Chapter);
    *chapter = (Chapter){.slug = pool_copy(pool, slug),
                         .folder = folder,
                         .label = "",
                         .blocks = pool_array(pool),
                         .runs = pool_array(pool),
                         .fragments = pool_table(pool),
                         .files = pool_array(pool),
                         .uses = pool_array(pool),
                         .uses_here = pool_array(pool)};
    guint earlier_mistakes = mistakes_count(book->mistakes);
    for (Lang lang = 0; lang < LANG_COUNT; lang++) {
        const char *path = pool_printf(pool, "%s/%s%s.md", folder, prefix, book_lang_code(lang));
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            chapter->pages[lang] = page_read(book, chapter, lang, path, source_load(book, path));
        else
            report_misnamed(book, folder, path);
    }
    if (!chapter->pages[LANG_EN] && !chapter->pages[LANG_ZH])
        return NULL;
    chapter->well_formed = mistakes_count(book->mistakes) == earlier_mistakes;
    twins_pair(book, chapter);
    return chapter;
}

static bool holds_markdown(const char *folder)
{
    g_autoptr(GPtrArray) names = files_list(folder);
    EACH (char, name, names)
        if (!files_is_litter(name) && (strstr(name, ".md") || strstr(name, ".MD")))
            return true;
    return false;
}

static void add_chapter(Book *book, const char *name)
{
    const char *folder = pool_printf(book->pool, "chapters/%s", name);
    if (files_is_litter(name) || g_str_equal(name, "recorded") || !holds_markdown(folder))
        return;
    Place place = {folder, 1};
    const char *slug = folders_slug(name);
    const Chapter *other = slug ? g_hash_table_lookup(book->by_slug, slug) : NULL;
    Chapter *chapter = NULL;
    if (!slug || g_str_equal(slug, "index"))
        mistakes_add(book->mistakes, place,
                     "a chapter's folder is named NNN-slug, where the slug "
                     "is letters, digits, - and _, and is not \"index\"");
    else if (other)
        mistakes_add(book->mistakes, place, "%s has the same slug", other->folder);
    else if (!(chapter = read_chapter(book, slug, folder, "")))
        mistakes_add(book->mistakes, place, "this folder has neither en.md nor zh.md");
    if (!chapter)
        return;
    chapter->part = name[0] - '0';
    g_ptr_array_add(book->chapters, chapter);
    g_hash_table_insert(book->by_slug, (char *)chapter->slug, chapter);
}

static void number_chapters(Book *book)
{
    int appendices = 0;
    EACH (Chapter, chapter, book->chapters) {
        bool lettered = chapter->part == APPENDIX_PART && chapter_index > 0 && appendices < 26;
        chapter->label = lettered ? pool_printf(book->pool, "%c", 'A' + appendices++)
                                  : pool_printf(book->pool, "%u", chapter_index + 1);
    }
}

static void read_landing(Book *book)
{
    book->landing = read_chapter(book, "index", "chapters", "book.");
    if (!book->landing)
        die("found neither chapters/book.en.md nor chapters/book.zh.md; run clbook in a book's "
            "root, or start one with: clbook init DIR");
    EACH (Block, block, book->landing->blocks)
        mistakes_add(book->mistakes, block->place, "tagged code and runs belong in a chapter");
}

static void resolve_chapter(Book *book, const Chapter *chapter)
{
    for (Lang lang = 0; lang < LANG_COUNT; lang++)
        if (chapter->pages[lang])
            resolve_page(book, chapter->pages[lang]);
}

void read_book(Book *book)
{
    read_landing(book);
    g_autoptr(GPtrArray) names = files_list("chapters");
    EACH (char, name, names)
        add_chapter(book, name);
    number_chapters(book);
    resolve_chapter(book, book->landing);
    EACH (Chapter, chapter, book->chapters)
        resolve_chapter(book, chapter);
}
