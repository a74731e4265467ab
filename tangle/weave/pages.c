/* Whole pages: a chapter and the landing page, each inside the same frame. */
#include "weave/internal.h"

#include <string.h>

const char *pages_lang_tag(Lang lang)
{
    return g_str_equal(lang->code, "zh") ? "zh-Hans" : lang->code;
}

static const char *device_switch(Weaver *weaver)
{
    const GPtrArray *views = weaver->site->edition->views;
    if (!weaver->shows_results || views->len < 2)
        return "";
    GString *outer = capture_begin(weaver);
    EACH (Results, results, views) {
        const Device *device = view_device(weaver, (int)results_index, weaver->page->chapter);
        PUT(weaver, results->name ? "device-recorded" : "device-live", "id", view_id(results),
            "device", device ? device->name : "");
    }
    const char *options = capture_end(weaver, outer);
    outer = capture_begin(weaver);
    PUT(weaver, "device-switch", "options", options);
    return capture_end(weaver, outer);
}

static void put_menu(Weaver *weaver)
{
    put_contents(weaver, false);
    PUT(weaver, "menu-tools", "links", workbook_links(weaver));
}

static const char *path_in(Weaver *weaver, const char *name, Lang lang)
{
    return name ? pool_printf(weaver->pool, "%s/%s", lang->code, name)
                : site_page_path(weaver->pool, weaver->site->book, weaver->page->chapter, lang);
}

/* That part once for each other language, in which it leads to this page. */
static const char *other_languages(Weaver *weaver, const char *part, const char *name)
{
    GString *outer = capture_begin(weaver);
    EACH (const Language, lang, weaver->site->book->languages)
        if (lang != weaver->edition_lang)
            PUT(weaver, part, "lang", pages_lang_tag(lang), "code", lang->code, "name",
                words_language_name(lang, lang), "href",
                pool_printf(weaver->pool, "%s%s", weaver->root, path_in(weaver, name, lang)));
    return capture_end(weaver, outer);
}

static const char *language_switch(Weaver *weaver, const char *name)
{
    const char *links = other_languages(weaver, "language-link", name);
    if (weaver->site->book->languages->len <= 2)
        return links;
    GString *outer = capture_begin(weaver);
    PUT(weaver, "language-menu", "name", words_language_name(weaver->lang, weaver->lang), "links",
        links);
    return capture_end(weaver, outer);
}

void pages_write_framed(Weaver *weaver, const char *name, const char *title, const char *body)
{
    const Book *book = weaver->site->book;
    Lang lang = weaver->lang = weaver->edition_lang;
    const char *contents = shared_markup(weaver, "menu", put_menu);
    const char *book_title = book_page(book->landing, lang)->title;
    weaver->out = site_new_file(weaver->site, path_in(weaver, name, lang));
    PUT(weaver, "frame", "lang", pages_lang_tag(lang), "code", lang->code, "root", weaver->root,
        "title", title ? pool_printf(weaver->pool, "%s · %s", title, book_title) : book_title,
        "book", book_title, "home", site_page_path(weaver->pool, book, book->landing, lang),
        "alternates", other_languages(weaver, "alternate", name), "languages",
        language_switch(weaver, name), "slug", weaver->page->chapter->slug, "shelf",
        book_first_page(book->landing)->title, "edition",
        view_results(weaver, 0)->name ? "published" : "live", "contents", contents, "devices",
        device_switch(weaver), "head", look_head(weaver), "logo", look_logo(weaver), "body", body,
        "footer", look_footer(weaver, !name));
    g_string_append_c(weaver->out, '\n');
}

static const char *outline(Weaver *weaver)
{
    GString *outer = capture_begin(weaver);
    for (const Node *node = weaver->page->root->child; node; node = node->next) {
        if (node->kind != NODE_HEADING || node->number < 2 || node->number > 3)
            continue;
        g_autoptr(GString) text = g_string_new(NULL);
        book_append_plain_text(text, node);
        PUT(weaver, "outline-entry", "level", number_text(weaver, node->number), "anchor",
            node->anchor, "text", text->str);
    }
    return capture_end(weaver, outer);
}

static const char *neighbours(Weaver *weaver, int index)
{
    const GPtrArray *chapters = weaver->site->book->chapters;
    GString *outer = capture_begin(weaver);
    for (int other = index - 1; other <= index + 1; other += 2) {
        if (other < 0 || other >= (int)chapters->len)
            continue;
        const Chapter *chapter = chapters->pdata[other];
        PUT(weaver, other < index ? "previous" : "next", "href", site_href(weaver, chapter, NULL),
            "title", book_page(chapter, weaver->edition_lang)->title);
    }
    return capture_end(weaver, outer);
}

static void write_provenance(Weaver *weaver, int view, const void *subject)
{
    const Chapter *chapter = subject;
    Source source = {view_results(weaver, view), false};
    if (view_lesson(source.results, chapter))
        PUT(weaver, "provenance", "source", view_provenance(weaver, source, chapter));
}

static bool is_title(const Node *node)
{
    return node && node->kind == NODE_HEADING && node->number == 1;
}

const char *pages_title_anchor(const Page *page)
{
    return is_title(page->root->child) ? page->root->child->anchor : "page.title";
}

static const Node *after_title(const Page *page)
{
    return is_title(page->root->child) ? page->root->child->next : page->root->child;
}

static const char *untranslated_notice(Weaver *weaver)
{
    GString *outer = capture_begin(weaver);
    if (weaver->page->lang != weaver->edition_lang)
        PUT(weaver, "untranslated", "language", words_language_name(weaver->lang, weaver->lang),
            "original", words_language_name(weaver->lang, weaver->page->lang));
    return capture_end(weaver, outer);
}

const char *pages_chapter(Weaver *weaver, int index)
{
    const Page *page = weaver->page;
    const Chapter *chapter = page->chapter;
    weaver->lang = page->lang;
    GString *outer = capture_begin(weaver);
    for (const Node *node = after_title(page); node; node = node->next)
        put_node(weaver, node);
    const char *text = capture_end(weaver, outer);

    Lang lang = weaver->lang = weaver->edition_lang;
    outer = capture_begin(weaver);
    if (chapter->runs->len > 0)
        put_for_each_view(weaver, "view-block", write_provenance, chapter);
    if (chapter->runs->len > 0)
        PUT(weaver,
            workbook_has(weaver, pool_printf(weaver->pool, "play/lessons/%s.js", chapter->slug))
                ? "how-to-play"
                : "how-to-run",
            NULL);
    const char *provenance = capture_end(weaver, outer);
    outer = capture_begin(weaver);
    if (chapter->files->len > 0)
        PUT(weaver, "files-link", "href",
            pool_printf(weaver->pool, "%s%s/%s", weaver->root, lang->code, sources_page(weaver)));
    const char *files = capture_end(weaver, outer);

    const char *kicker = g_ascii_isdigit(*chapter->label) ? "chapter-number" : "appendix-number";
    outer = capture_begin(weaver);
    PUT(weaver, "chapter", "kicker", WORDS(weaver, kicker, "label", chapter->label), "anchor",
        pages_title_anchor(page), "title", page->title, "lang", pages_lang_tag(page->lang),
        "notice", untranslated_notice(weaver), "provenance", provenance, "outline", outline(weaver),
        "files", files, "text", text, "neighbours", neighbours(weaver, index));
    return capture_end(weaver, outer);
}

/* The text before the first section opens the page, with its figures beside it. Sections that name
 * no part follow the contents. */
const char *pages_landing(Weaver *weaver)
{
    const Page *page = weaver->page;
    const Book *book = weaver->site->book;
    Lang lang = weaver->edition_lang;
    GString *opening = pool_string(weaver->pool);
    GString *figures = pool_string(weaver->pool);
    GString *sections = pool_string(weaver->pool);
    bool in_opening = true;
    bool in_part = false;
    for (const Node *node = after_title(page); node; node = node->next) {
        if (node->kind == NODE_HEADING) {
            in_opening = false;
            in_part = contents_is_part_heading(node);
        }
        weaver->out = !in_opening ? sections : node->kind == NODE_FIGURE ? figures : opening;
        if (!in_part)
            put_node(weaver, node);
    }
    GString *outer = capture_begin(weaver);
    put_contents(weaver, true);
    const char *contents = capture_end(weaver, outer);
    outer = capture_begin(weaver);
    if (book->chapters->len > 0)
        PUT(weaver, "start-reading", "href", site_href(weaver, book->chapters->pdata[0], NULL));
    if (workbook_has(weaver, BOOK_SOURCES))
        PUT(weaver, "get-sources", "href",
            pool_printf(weaver->pool, "%s" BOOK_SOURCES, weaver->root));
    if (view_results(weaver, 0)->name)
        PUT(weaver, "own-edition", "href",
            pool_printf(weaver->pool, "%slive/%s", weaver->root,
                        site_page_path(weaver->pool, weaver->site->book, book->landing, lang)));
    const char *actions = capture_end(weaver, outer);
    outer = capture_begin(weaver);
    PUT(weaver, "landing", "lang", pages_lang_tag(page->lang), "anchor", pages_title_anchor(page),
        "title", page->title, "authors", look_authors(weaver), "logo", look_logo(weaver), "opening",
        opening->str, "actions", actions, "figures", figures->str, "contents", contents, "sections",
        sections->str, "playground", workbook_playground(weaver), "links", workbook_links(weaver));
    return capture_end(weaver, outer);
}

void pages_weave(Site *site, const Chapter *chapter, Lang lang, int index)
{
    g_autoptr(Pool) pool = pool_new();
    Weaver weaver = {.site = site,
                     .pool = pool,
                     .page = book_page(chapter, lang),
                     .edition_lang = lang,
                     .lang = lang,
                     .root = "../",
                     .views = G_MAXUINT64 >> (MAX_VIEWS - site->edition->views->len)};
    if (chapter == site->book->landing) {
        weaver.root = lang == site->book->languages->pdata[0] ? "" : "../";
        pages_write_framed(&weaver, NULL, NULL, pages_landing(&weaver));
        weaver.root = "../../";
        weaver.shows_results = false;
        sources_weave_runtime(&weaver);
        workbook_weave(&weaver);
        return;
    }
    pages_write_framed(&weaver, NULL, weaver.page->title, pages_chapter(&weaver, index));
    if (chapter->files->len > 0)
        sources_weave_files(&weaver);
}
