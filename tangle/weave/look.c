/* What a book adds to the theme: its colours, styles, logo, authors, footer and repository. */
#include "base/files.h"
#include "base/fill.h"
#include "base/kit.h"
#include "weave/internal.h"

#include <string.h>

typedef struct {
    Site *site;
    const char *path, *text;
} Sheet;

/* Copies a font or a picture that the book's style sheet names, to the same place beside it. An
 * EPUB has no such places, so on paper it goes into the sheet itself. */
static gboolean take_url(const GMatchInfo *match, GString *out, void *data)
{
    const Sheet *sheet = data;
    Pool *pool = sheet->site->pool;
    g_autofree char *before = g_match_info_fetch(match, 1), *url = g_match_info_fetch(match, 2);
    if (!url || !*url)
        return FALSE;
    const char *name = pool_take(pool, g_uri_unescape_string(g_strstrip(url), NULL));
    const char *folder = pool_take(pool, g_path_get_dirname(sheet->path));
    const char *file = pool_take(pool, book_path_from(folder, name ? name : url));
    if (!file || !g_file_test(file, G_FILE_TEST_IS_REGULAR)) {
        Place place = {sheet->path, 1};
        int start = 0;
        for (g_match_info_fetch_pos(match, 0, &start, NULL); start-- > 0;)
            place.line += sheet->text[start] == '\n';
        mistakes_add(sheet->site->book->mistakes, place,
                     "%s is no file of the book, which loads nothing from the network", url);
        return FALSE;
    }
    site_copy(sheet->site, file);
    size_t size = 0;
    g_autofree char *bytes = files_must_read(file, &size);
    g_string_append_printf(out, "%sdata:%s;base64,%s", before, files_media_type(file),
                           pool_take(pool, g_base64_encode((const guchar *)bytes, size)));
    return FALSE;
}

/* Returns the sheet as paper needs it. */
static const char *copy_styles(Site *site, const char *path)
{
    Sheet sheet = {site, path, pool_take(site->pool, files_must_read(path, NULL))};
    g_autoptr(GRegex) urls = g_regex_new(
        "/\\*.*?\\*/|((?:url\\(\\s*+|@import\\s*(?=[\"']))[\"']?+)(?!data:|#)([^\"')?#]+)[^\"')]*",
        G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    site_copy(site, path);
    return pool_take(site->pool,
                     g_regex_replace_eval(urls, sheet.text, -1, 0, 0, take_url, &sheet, NULL));
}

void look_add_assets(Site *site, GString *styles)
{
    const Look *look = &site->book->look;
    const char *own = look->styles ? copy_styles(site, look->styles) : "";
    if (look->logo)
        site_copy(site, look->logo);
    if (site->edition->paper) {
        g_string_append(styles, own);
    } else if (look->colour || look->dark_colour) {
        const char *light = look->colour ? look->colour : look->dark_colour;
        const char *dark =
            look->dark_colour
                ? look->dark_colour
                : pool_printf(site->pool, "color-mix(in srgb, %s 45%%, white)", light);
        g_string_append(styles, pool_take(site->pool, FILL_TEXT(kit_text("theme/colours.css"),
                                                                "light", light, "dark", dark)));
    }
}

const char *look_head(Weaver *weaver)
{
    const Look *look = &weaver->site->book->look;
    GString *outer = capture_begin(weaver);
    PUT(weaver, "icon", "href",
        look->logo ? site_copied_href(weaver, look->logo)
                   : pool_printf(weaver->pool, "%sassets/icon.svg", weaver->root));
    if (look->styles)
        PUT(weaver, "own-styles", "href", site_copied_href(weaver, look->styles));
    EACH (char, name, look->authors)
        PUT(weaver, "author-meta", "name", name);
    return capture_end(weaver, outer);
}

const char *look_logo(Weaver *weaver)
{
    const char *logo = weaver->site->book->look.logo;
    GString *outer = capture_begin(weaver);
    if (logo)
        PUT(weaver, "logo", "href", site_copied_href(weaver, logo));
    return capture_end(weaver, outer);
}

const char *look_authors(Weaver *weaver)
{
    GString *outer = capture_begin(weaver);
    EACH (char, name, weaver->site->book->look.authors) {
        if (name_index > 0)
            PUT(weaver, "separator", NULL);
        put_escaped(weaver->out, name, -1);
    }
    const char *names = capture_end(weaver, outer);
    outer = capture_begin(weaver);
    if (*names)
        PUT(weaver, "authors", "names", names);
    return capture_end(weaver, outer);
}

/* GitHub and GitLab both find a file of the default branch under blob/HEAD. */
static const char *source_url(Pool *pool, const char *repository, const Page *page)
{
    g_autofree char *path = g_uri_escape_string(page->path, "/", TRUE);
    if (strstr(repository, "{{path}}"))
        return pool_take(pool, FILL_TEXT(repository, "path", path));
    g_auto(GStrv) base = g_regex_split_simple("(\\.git)?/*$", repository, 0, 0);
    return pool_printf(pool, "%s/blob/HEAD/%s", base[0], path);
}

const char *look_footer(Weaver *weaver, bool links_source)
{
    const Book *book = weaver->site->book;
    const Page *footer = book_footer(book, weaver->edition_lang);
    GString *outer = capture_begin(weaver);
    if (footer)
        put_children(weaver, footer->root);
    if (links_source && book->look.repository)
        PUT(weaver, "source-link", "href",
            source_url(weaver->pool, book->look.repository, weaver->page));
    const char *body = capture_end(weaver, outer);
    outer = capture_begin(weaver);
    if (*body)
        PUT(weaver, "footer", "body", body);
    return capture_end(weaver, outer);
}
