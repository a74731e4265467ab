/* Finds what links and references name. A link to a chapter is written as the path that works on a
 * code host, and found by slug, so renumbering a folder breaks nothing in the book. */
#include "read/internal.h"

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
    if (operand->chapter->runs->len == 0 && !operand->slug)
        mistakes_add(book->mistakes, operand->place, "if {{ is meant as text, write it as \\{{");
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    EACH (Run, run, operand->chapter->runs)
        g_hash_table_add(names, (char *)run->name);
    mistakes_add_unknown_key(book->mistakes, operand->place, "run", operand->run, names);
}

static void resolve_anchor(Book *book, Place place, Link *link, const Page *named)
{
    link->page = named;
    link->target = g_hash_table_lookup(named->anchors, link->anchor);
    if (!link->target)
        mistakes_add_unknown_key(book->mistakes, place, "anchor in a broken link,", link->anchor,
                                 named->anchors);
}

/* Whether `name` is that of a page, and if so in which language. A link to en.md or zh.md leads
 * to its chapter even in a book without that language. */
static bool is_page(const Book *book, const char *name, const char *prefix, Lang *lang)
{
    if (!g_str_has_prefix(name, prefix) || !g_str_has_suffix(name + strlen(prefix), ".md"))
        return false;
    g_autofree char *code =
        g_strndup(name + strlen(prefix), strlen(name) - strlen(prefix) - strlen(".md"));
    Lang found = book_find_language(book, code);
    if (found)
        *lang = found;
    return found || g_str_equal(code, "en") || g_str_equal(code, "zh");
}

/* Whether `path` is a chapter's file or folder, or the landing page. */
static bool resolve_chapter(Book *book, Place place, Link *link, const char *path, Lang *lang)
{
    g_auto(GStrv) parts = g_strsplit(path, "/", 3);
    if (!g_str_equal(parts[0], "chapters") || !parts[1])
        return false;
    if (is_page(book, parts[1], "book.", lang)) {
        link->chapter = book->landing;
        return true;
    }
    const char *slug = folders_slug(parts[1]);
    if (!slug || (parts[2] && !is_page(book, parts[2], "", lang)))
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
    const char *path = pool_take(book->pool, book_path_from(page->chapter->folder, target));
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
