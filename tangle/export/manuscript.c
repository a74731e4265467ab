/* Joins the woven pages into one document: the opening text, each part and its chapters, and then
 * the hints and solutions, which paper cannot fold away. The landing page gives the order. */
#include "base/words.h"
#include "export/internal.h"

#include <string.h>

typedef struct {
    Pool *pool;
    const Export *export;
    Lang lang;
    Element *body;
    Element *answers;
    GHashTable *ids; /* what a link may name, to the id that it leads to */
} Manuscript;

/* An entry of theme/words/ with its one placeholder filled in. */
static const char *words_with(const Manuscript *manuscript, const char *key, const char *value)
{
    return pool_take(manuscript->pool, WORDS_TEXT(manuscript->lang, key, "value", value));
}

static void add_children(Element *to, const Element *from)
{
    g_ptr_array_extend(to->children, from->children, NULL, NULL);
}

/* A woven address as it must read in the document. One that leads to no page stays, and leads
 * nowhere. */
static const char *rebase_link(Pool *pool, const char *href, const char *slug)
{
    if (*href == '#')
        return pool_printf(pool, "#%s..%s", slug, href + 1);
    g_auto(GStrv) parts = g_regex_split_simple(
        "^(?:\\.\\./)?(?:[a-z]{2,3}(?:-\\w+)*/)?([\\w-]+)\\.html(?:#|$)", href, 0, 0);
    return g_strv_length(parts) < 2
               ? href
               : pool_printf(pool, "#%s..%s", parts[1], parts[2] ? parts[2] : "");
}

/* Puts the page's slug before its ids, which other pages use too. */
static void rebase(Pool *pool, Element *element, const char *slug)
{
    if (element_is(element, "svg"))
        return;
    const char *id = element_get(element, "id");
    const char *href = element_get(element, "href");
    const char *src = element_get(element, "src");
    if (id)
        element_set(element, "id", pool_printf(pool, "%s..%s", slug, id));
    if (href)
        element_set(element, "href", rebase_link(pool, href, slug));
    if (src)
        element_set(element, "src",
                    pool_printf(pool, "pages/%s", g_str_has_prefix(src, "../") ? src + 3 : src));
    EACH (Element, child, element->children)
        rebase(pool, child, slug);
}

static Element *read_page(Manuscript *manuscript, const char *slug)
{
    Pool *pool = manuscript->pool;
    bool is_at_root = manuscript->lang == manuscript->export->book->languages->pdata[0] &&
                      g_str_equal(slug, "index");
    Element *page =
        element_read(pool, pool_printf(pool, EXPORT_PAGES "/%s/%s.html",
                                       is_at_root ? "." : manuscript->lang->code, slug));
    Element *content = element_find(page, "main");
    rebase(pool, content, slug);
    g_hash_table_insert(manuscript->ids, pool_printf(pool, "%s..", slug),
                        (char *)element_get(element_find(content, "h1"), "id"));
    return page;
}

/* `label`, such as "Chapter 3", may be NULL. */
static void add_title(Manuscript *manuscript, const char *class, const char *id, const char *label,
                      const char *title)
{
    Pool *pool = manuscript->pool;
    Element *heading = element_add(pool, manuscript->body, "h1", class);
    element_set(heading, "id", id);
    if (label)
        element_add_text(
            pool, element_add(pool, heading, "span", pool_printf(pool, "label %s-label", class)),
            pool_printf(pool, "%s\u2003", label));
    element_add_text(pool, element_add(pool, heading, "span", pool_printf(pool, "%s-name", class)),
                     title);
}

static void add_link(Manuscript *manuscript, Element *parent, const char *id, const char *text)
{
    Element *link = element_add(manuscript->pool, parent, "a", "turn");
    element_set(link, "href", pool_printf(manuscript->pool, "#%s", id));
    element_add_text(manuscript->pool, link, text);
}

static void move_answers(Manuscript *manuscript, Element *exercise)
{
    Pool *pool = manuscript->pool;
    Element *answer = element_add(pool, NULL, "div", "answer");
    Element *title = element_add(pool, answer, "p", "aside-title");
    for (guint i = 0; i < exercise->children->len;) {
        Element *child = exercise->children->pdata[i];
        if (element_is(child, ".fold") && !element_is(child, ".details"))
            g_ptr_array_add(answer->children, g_ptr_array_steal_index(exercise->children, i));
        else
            i++;
    }
    if (answer->children->len == 1)
        return;
    const char *id = element_get(exercise, "id");
    element_set(answer, "id", pool_printf(pool, "%s..answer", id));
    add_link(manuscript, title, id, element_text(pool, element_find(exercise, "span")));
    add_link(manuscript, element_add(pool, exercise, "p", "to-answer"), element_get(answer, "id"),
             words_find(manuscript->lang, "export-answers"));
    g_ptr_array_add(manuscript->answers->children, answer);
}

static void add_chapter(Manuscript *manuscript, const char *slug)
{
    Pool *pool = manuscript->pool;
    Element *page = element_find(read_page(manuscript, slug), "main");
    Element *header = element_find(page, "header");
    Element *title = element_find(header, "h1");
    add_title(manuscript, "chapter", element_get(title, "id"),
              element_text(pool, element_find(header, ".kicker")), element_text(pool, title));
    EACH (Element, child, header->children)
        if (element_is(child, ".provenance") || element_is(child, ".notice"))
            g_ptr_array_add(manuscript->body->children, child);

    Element *text = element_find(page, "article");
    GPtrArray *exercises = element_find_all(pool, text, ".exercise");
    EACH (Element, exercise, exercises)
        move_answers(manuscript, exercise);
    add_children(manuscript->body, text);
}

/* A part that the book does not name has no page, and the appendices have no number. */
static void add_part_page(Manuscript *manuscript, const Element *part)
{
    Pool *pool = manuscript->pool;
    const char *number = element_get(part, "data-part");
    if (!number)
        return;
    add_title(manuscript, "part", pool_printf(pool, "part.%s", number),
              g_str_equal(number, "9") ? NULL : words_with(manuscript, "export-part", number),
              element_text(pool, element_find(part, "h3")));
    Element *description = element_add(pool, manuscript->body, "div", "part-text");
    /* The first child is its name, and the last lists its chapters. */
    for (guint i = 1; i + 1 < part->children->len; i++)
        g_ptr_array_add(description->children, part->children->pdata[i]);
}

static void add_part(Manuscript *manuscript, const Element *part)
{
    const char *const *only = (const char *const *)manuscript->export->only;
    GPtrArray *entries = element_find_all(manuscript->pool, part, "li");
    int kept = 0;
    EACH (Element, entry, entries) {
        const char *slug = element_get(entry, "data-slug");
        if (!slug || (only && !g_strv_contains(only, slug)))
            continue;
        if (kept++ == 0)
            add_part_page(manuscript, part);
        add_chapter(manuscript, slug);
    }
}

/* The logo opens the book, and the footer, with its link to the sources, ends the opening text. */
static void add_opening(Manuscript *manuscript, const Element *page)
{
    const Element *landing = element_find(page, "main");
    Element *logo = element_find(page, ".logo"), *footer = element_find(page, "footer");
    const Element *title = element_find(landing, "h1");
    add_title(manuscript, "chapter", element_get(title, "id"), NULL,
              words_find(manuscript->lang, "export-opening"));
    if (logo) {
        rebase(manuscript->pool, logo, "index");
        g_ptr_array_add(element_add(manuscript->pool, manuscript->body, "p", NULL)->children, logo);
    }
    EACH (Element, column, element_find(landing, ".opening")->children)
        EACH (Element, child, column->children)
            if (child != title)
                g_ptr_array_add(manuscript->body->children, child);
    EACH (Element, child, landing->children)
        if (element_is(child, ".text"))
            add_children(manuscript->body, child);
    if (footer) {
        rebase(manuscript->pool, footer, "index");
        add_children(element_add(manuscript->pool, manuscript->body, "div", "footer"), footer);
    }
}

static void note_ids(Manuscript *manuscript, const Element *element)
{
    char *id = (char *)element_get(element, "id");
    if (id)
        g_hash_table_insert(manuscript->ids, id, id);
    EACH (Element, child, element->children)
        note_ids(manuscript, child);
}

/* A link to what the document lacks, such as a whole file, becomes plain text. */
static void settle_links(Manuscript *manuscript)
{
    note_ids(manuscript, manuscript->body);
    GPtrArray *links = element_find_all(manuscript->pool, manuscript->body, "a");
    EACH (Element, link, links) {
        const char *href = element_get(link, "href");
        if (g_uri_peek_scheme(href))
            continue;
        const char *id = *href == '#' ? g_hash_table_lookup(manuscript->ids, href + 1) : NULL;
        element_set(link, "href", id ? pool_printf(manuscript->pool, "#%s", id) : NULL);
        if (!id)
            link->name = "span";
    }
}

static void add_metadata(Pool *pool, Element *head, const char *name, const char *content)
{
    Element *meta = element_add(pool, head, "meta", NULL);
    element_set(meta, "name", name);
    element_set(meta, "content", content);
}

static void add_head(Manuscript *manuscript, Element *document, const char *title)
{
    Pool *pool = manuscript->pool;
    Lang lang = manuscript->lang;
    Element *head = element_add(pool, document, "head", NULL);
    element_add_text(pool, element_add(pool, head, "title", NULL), title);
    add_metadata(pool, head, "toc-title", words_find(lang, "contents"));
    /* The same for each export, so that a reader's library takes it for a newer copy. */
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA1, title, -1);
    add_metadata(pool, head, "identifier", pool_printf(pool, "clbook-%.16s-%s", sum, lang->code));
    EACH (char, name, manuscript->export->book->look.authors)
        add_metadata(pool, head, "author", name);
    if (*manuscript->export->device)
        add_metadata(pool, head, "subtitle",
                     words_with(manuscript, "export-device", manuscript->export->device));
}

Element *manuscript_assemble(Pool *pool, const Export *export, Lang lang)
{
    Manuscript manuscript = {.pool = pool,
                             .export = export,
                             .lang = lang,
                             .answers = element_add(pool, NULL, "div", NULL),
                             .ids = pool_table(pool)};
    const Element *page = read_page(&manuscript, "index");
    const Element *landing = element_find(page, "main");
    Element *document = element_add(pool, NULL, "html", NULL);
    element_set(document, "lang", element_get(page, "lang"));
    add_head(&manuscript, document, element_text(pool, element_find(landing, "h1")));
    manuscript.body = element_add(pool, document, "body", NULL);

    add_opening(&manuscript, page);
    GPtrArray *parts = element_find_all(pool, landing, ".part");
    EACH (Element, part, parts)
        add_part(&manuscript, part);
    if (manuscript.answers->children->len > 0) {
        add_title(&manuscript, "chapter", "answers", NULL, words_find(lang, "export-answers"));
        add_children(manuscript.body, manuscript.answers);
    }
    settle_links(&manuscript);
    return document;
}
