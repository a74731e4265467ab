/* One language's pages as a single document, in the order of a printed book: the opening text, each
 * part and its chapters, and then the hints and solutions, which paper cannot fold away. */
#include "weave/internal.h"

#include <string.h>

void paper_put_drawing(Weaver *weaver, const char *markup, const char *description)
{
    if (!weaver->site->edition->paper) {
        g_string_append(weaver->out, markup);
        return;
    }
    /* In a file of its own it no longer gets the style sheet's fonts. And WeasyPrint 57 fills the
     * box that clips a marker. */
    g_autoptr(GString) svg = g_string_new(markup);
    g_string_replace(svg, "family=\"sans-serif", "family=\"Open Sans, Noto Sans CJK SC, sans-serif",
                     0);
    g_string_replace(svg, "family=\"monospace",
                     "family=\"DejaVu Sans Mono, Noto Sans CJK SC, monospace", 0);
    if (!strstr(markup, "overflow="))
        g_string_replace(svg, "<marker ", "<marker overflow=\"visible\" ", 0);
    if (!strstr(markup, "xmlns="))
        g_string_replace(svg, "<svg", "<svg xmlns=\"http://www.w3.org/2000/svg\"", 1);
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA1, svg->str, -1);
    const char *path = pool_printf(weaver->pool, "drawings/%.16s.svg", sum);
    g_string_append(site_new_file(weaver->site, path), svg->str);
    PUT(weaver, "drawing", "href", path, "description", description);
}

static const char *chapters_of_part(Weaver *landing, guint *next)
{
    const GPtrArray *chapters = landing->site->book->chapters;
    const char *const *only = (const char *const *)landing->site->edition->only;
    GString *markup = pool_string(landing->pool);
    int part = ((Chapter *)chapters->pdata[*next])->part;
    for (; *next < chapters->len && ((Chapter *)chapters->pdata[*next])->part == part; ++*next) {
        const Chapter *chapter = chapters->pdata[*next];
        if (only && !g_strv_contains(only, chapter->slug))
            continue;
        Weaver weaver = *landing;
        weaver.page = book_page(chapter, weaver.edition_lang);
        g_string_append(markup, pages_chapter(&weaver, (int)*next));
    }
    return markup->str;
}

static const char *metadata(Weaver *weaver)
{
    const Device *device = results_device(view_results(weaver, 0));
    GString *outer = capture_begin(weaver);
    EACH (char, name, weaver->site->book->look.authors)
        PUT(weaver, "author-meta", "name", name);
    if (device)
        PUT(weaver, "subtitle", "value", device->name);
    return capture_end(weaver, outer);
}

void paper_weave(Site *site, Lang lang)
{
    g_autoptr(Pool) pool = pool_new();
    const Book *book = site->book;
    GString *body = pool_string(pool);
    Weaver weaver = {.site = site,
                     .pool = pool,
                     .page = book_page(book->landing, lang),
                     .edition_lang = lang,
                     .lang = lang,
                     .root = "",
                     .views = 1,
                     .answers = pool_string(pool)};
    g_string_append(body, pages_landing(&weaver));
    g_string_append(body, look_footer(&weaver, true));
    weaver.out = body;
    for (guint next = 0; next < book->chapters->len;) {
        int part = ((Chapter *)book->chapters->pdata[next])->part;
        const char *chapters = chapters_of_part(&weaver, &next);
        if (*chapters)
            contents_put_part(&weaver, part, chapters, true);
    }
    if (weaver.answers->len > 0)
        PUT(&weaver, "answers", "body", weaver.answers->str);
    /* The same for each export, so that a reader's library takes it for a newer copy. */
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA1, weaver.page->title, -1);
    weaver.out = site_new_file(site, pool_printf(pool, "manuscript.%s.html", lang->code));
    PUT(&weaver, "manuscript", "lang", pages_lang_tag(lang), "title", weaver.page->title,
        "identifier", pool_printf(pool, "clbook-%.16s-%s", sum, lang->code), "metadata",
        metadata(&weaver), "body", body->str);
}
