/* Finds what links and references name. A link to a chapter is written as the path that works on a
 * code host, and found by slug, so renumbering a folder breaks nothing in the book. */
#include "read/internal.h"
#include "read/read.h"

#include <string.h>

static const Chapter *find_chapter(Book *book, Place place, const char *slug)
{
    const Chapter *chapter = g_hash_table_lookup(book->by_slug, slug);
    if (!chapter)
        mistakes_add_unknown_key(book->mistakes, place, "chapter", slug, book->by_slug);
    return chapter;
}

static void resolve_operand(Book *book, const Page *page, Operand *operand)
{
    operand->chapter =
        operand->slug ? find_chapter(book, operand->place, operand->slug) : page->chapter;
    if (!operand->chapter || operand->kind != OPERAND_RESULT ||
        book_find_run(operand->chapter, operand->run))
        return;
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    EACH (Run, run, operand->chapter->runs)
        g_hash_table_add(names, (char *)run->name);
    mistakes_add_unknown_key(book->mistakes, operand->place, "run", operand->run, names);
}

/* Headings of the two languages correspond by position. */
static const Node *twin_target(const Page *from, const Node *target, const Page *to)
{
    guint index = 0;
    if (!g_ptr_array_find(from->headings, target, &index))
        return g_hash_table_lookup(to->anchors, target->anchor);
    return from->headings->len == to->headings->len ? to->headings->pdata[index] : NULL;
}

static void resolve_anchor(Book *book, Place place, Link *link, const Page *named)
{
    const Node *target = g_hash_table_lookup(named->anchors, link->anchor);
    if (!target)
        mistakes_add_unknown_key(book->mistakes, place, "anchor in a broken link,", link->anchor,
                                 named->anchors);
    for (Lang lang = 0; target && lang < LANG_COUNT; lang++) {
        const Page *shown = book_page(link->chapter, lang);
        link->targets[lang] = named == shown ? target : twin_target(named, target, shown);
    }
}

/* `path` made relative to the book's root, or NULL if it lies outside. */
static char *path_in_book(const Page *page, const char *path)
{
    g_autofree char *base = g_build_filename("/book-root", page->chapter->folder, NULL);
    g_autofree char *full = g_canonicalize_filename(path, base);
    return g_str_has_prefix(full, "/book-root/") ? g_strdup(full + strlen("/book-root/")) : NULL;
}

/* Whether `path` is a chapter's file or folder, or the landing page. */
static bool resolve_chapter(Book *book, Place place, Link *link, const char *path, Lang *lang)
{
    g_auto(GStrv) parts = g_strsplit(path, "/", 3);
    if (!g_str_equal(parts[0], "chapters") || !parts[1])
        return false;
    if (g_str_has_suffix(path, "en.md") || g_str_has_suffix(path, "zh.md"))
        *lang = g_str_has_suffix(path, "zh.md") ? LANG_ZH : LANG_EN;
    if (g_str_equal(parts[1], "book.en.md") || g_str_equal(parts[1], "book.zh.md")) {
        link->chapter = book->landing;
        return true;
    }
    const char *slug = folders_slug(parts[1]);
    if (!slug || (parts[2] && !g_str_equal(parts[2], "en.md") && !g_str_equal(parts[2], "zh.md")))
        return false;
    link->chapter = g_hash_table_lookup(book->by_slug, slug);
    if (!link->chapter)
        mistakes_add_unknown_key(book->mistakes, place, "chapter in a broken link,", slug,
                                 book->by_slug);
    return true;
}

static void check_scheme(Book *book, Place place, const Node *node, const char *scheme)
{
    if (node->kind == NODE_IMAGE)
        mistakes_add(book->mistakes, place,
                     "the book loads nothing from the network; put %s "
                     "beside the chapter",
                     node->link->url);
    else if (!g_strv_contains((const char *[]){"http", "https", "mailto", NULL}, scheme))
        mistakes_add(book->mistakes, place, "found a %s: link; expected http, https or mailto",
                     scheme);
}

static void resolve_link(Book *book, const Page *page, Node *node)
{
    Link *link = node->link;
    Place place = {page->path, node->line};
    const char *scheme = g_uri_peek_scheme(link->url);
    if (scheme) {
        check_scheme(book, place, node, scheme);
        return;
    }
    char *decoded = pool_take(book->pool, g_uri_unescape_string(link->url, NULL));
    char *target =
        decoded && g_utf8_validate(decoded, -1, NULL) ? decoded : pool_copy(book->pool, link->url);
    char *hash = strchr(target, '#');
    if (hash) {
        *hash = '\0';
        link->anchor = hash[1] ? hash + 1 : NULL;
    }
    Lang lang = page->lang;
    const char *path = pool_take(book->pool, path_in_book(page, target));
    bool is_link = node->kind == NODE_LINK;
    if (is_link && !*target)
        link->chapter = page->chapter;
    else if (!path)
        mistakes_add(book->mistakes, place, "%s lies outside the book", link->url);
    else if (is_link && resolve_chapter(book, place, link, path, &lang))
        link->file = NULL;
    else if (is_link && g_str_equal(path, "book/" BOOK_SOURCES))
        link->is_sources = true;
    else if (g_file_test(path, G_FILE_TEST_IS_REGULAR) || g_str_has_prefix(path, "src/") ||
             g_str_has_prefix(path, "kernels/"))
        link->file = path;
    else
        mistakes_add(book->mistakes, place, "%s %s: there is no file %s",
                     is_link ? "broken link to" : "missing figure", link->url, path);
    if (link->chapter && link->anchor)
        resolve_anchor(book, place, link, book_page(link->chapter, lang));
}

void resolve_page(Book *book, Page *page)
{
    EACH (Operand, operand, page->operands)
        resolve_operand(book, page, operand);
    EACH (Node, node, page->links)
        resolve_link(book, page, node);
}
