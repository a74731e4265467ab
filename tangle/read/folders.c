/* Finds the chapters: each folder chapters/NNN-slug is one, and there is no list of them. */
#include "base/files.h"
#include "read/internal.h"

#include <string.h>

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

/* Reads PREFIX + TAG + ".md" for each language. NULL if there is none. */
static Chapter *read_chapter(Book *book, const char *slug, const char *folder, const char *prefix)
{
    Pool *pool = book->pool;
    Chapter *chapter = POOL_NEW(pool, Chapter);
    *chapter = (Chapter){.slug = pool_copy(pool, slug),
                         .folder = folder,
                         .label = "",
                         .pages = pool_array(pool),
                         .blocks = pool_array(pool),
                         .runs = pool_array(pool),
                         .fragments = pool_table(pool),
                         .files = pool_array(pool),
                         .uses = pool_array(pool),
                         .uses_here = pool_array(pool)};
    guint earlier_mistakes = mistakes_count(book->mistakes);
    EACH (const Language, lang, book->languages) {
        const char *path = pool_printf(pool, "%s/%s%s.md", folder, prefix, lang->code);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            g_ptr_array_add(chapter->pages,
                            page_read(book, chapter, lang, path, source_load(book, path)));
    }
    if (chapter->pages->len == 0)
        return NULL;
    chapter->exercises = book_first_page(chapter)->exercises;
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

/* A folder that holds Markdown. */
typedef struct {
    const char *path;
    const char *slug; /* NULL if its name is not a chapter's */
    int part;
    Chapter *chapter; /* NULL if it has no page */
} Folder;

static GPtrArray *find_folders(Pool *pool)
{
    GPtrArray *folders = pool_array(pool);
    g_autoptr(GPtrArray) names = files_list("chapters");
    EACH (char, name, names) {
        const char *path = pool_printf(pool, "chapters/%s", name);
        if (files_is_litter(name) || g_str_equal(name, "recorded") || !holds_markdown(path))
            continue;
        const char *slug = folders_slug(name);
        Folder *folder = POOL_NEW(pool, Folder);
        *folder = (Folder){.path = path,
                           .slug = g_strcmp0(slug, "index") == 0 ? NULL : pool_copy(pool, slug),
                           .part = name[0] - '0'};
        g_ptr_array_add(folders, folder);
    }
    return folders;
}

static void read_folder(Book *book, guint index, void *folders)
{
    Folder *folder = ((GPtrArray *)folders)->pdata[index];
    if (folder->slug)
        folder->chapter = read_chapter(book, folder->slug, folder->path, "");
}

static void add_chapter(Book *book, const Folder *folder)
{
    Place place = {folder->path, 1};
    Chapter *chapter = folder->chapter;
    const Chapter *other = folder->slug ? g_hash_table_lookup(book->by_slug, folder->slug) : NULL;
    if (!folder->slug) {
        mistakes_add(book->mistakes, place,
                     "a chapter's folder is named NNN-slug, where the slug "
                     "is letters, digits, - and _, and is not \"index\"");
    } else if (other) {
        mistakes_add(book->mistakes, place, "%s has the same slug", other->folder);
    } else if (!chapter) {
        mistakes_add(
            book->mistakes, place,
            "this folder has no page; one is named for its language, as en.md and zh.md are");
    } else {
        chapter->part = folder->part;
        g_ptr_array_add(book->chapters, chapter);
        g_hash_table_insert(book->by_slug, (char *)chapter->slug, chapter);
    }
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
        die("found no landing page, such as chapters/book.en.md; run clbook in a book's "
            "root, or start one with: clbook init DIR");
    EACH (Block, block, book->landing->blocks)
        mistakes_add(book->mistakes, block->place, "tagged code and runs belong in a chapter");
}

static void resolve_chapter(Book *book, const Chapter *chapter)
{
    EACH (Page, page, chapter->pages)
        resolve_page(book, page);
}

void read_book(Book *book)
{
    languages_find(book);
    read_landing(book);
    GPtrArray *folders = find_folders(book->pool);
    book_in_parallel(book, folders->len, read_folder, folders);
    EACH (Folder, folder, folders)
        add_chapter(book, folder);
    number_chapters(book);
    settings_read_book(book);
    resolve_chapter(book, book->landing);
    EACH (Chapter, chapter, book->chapters)
        resolve_chapter(book, chapter);
}
