/* What a book adds to the theme: its colours, styles, logo, authors, footer and repository. */
#include "base/files.h"
#include "base/fill.h"
#include "base/kit.h"
#include "weave/internal.h"

#include <string.h>

/* Copies the fonts and pictures that the book's style sheet names, to the same places beside it. */
static void copy_styles(Site *site, const char *path)
{
    g_autofree char *text = files_must_read(path, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GRegex) urls =
        g_regex_new("/\\*.*?\\*/|(?:url\\(\\s*|@import\\s*(?=[\"']))[\"']?(?!data:|#)([^\"')?#]+)",
                    G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    site_copy(site, path);
    for (g_regex_match(urls, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *url = g_match_info_fetch(match, 1);
        if (!url || !*url || strchr("\"'", *url))
            continue;
        g_autofree char *name = g_uri_unescape_string(g_strstrip(url), NULL);
        g_autofree char *file = book_path_from(folder, name ? name : url);
        if (file && g_file_test(file, G_FILE_TEST_IS_REGULAR)) {
            site_copy(site, file);
            continue;
        }
        Place place = {path, 1};
        int start = 0;
        g_match_info_fetch_pos(match, 0, &start, NULL);
        while (start-- > 0)
            place.line += text[start] == '\n';
        mistakes_add(site->book->mistakes, place,
                     "%s is no file of the book, which loads nothing from the network", url);
    }
}

void look_add_assets(Site *site, GString *styles)
{
    const Look *look = &site->book->look;
    if (look->colour || look->dark_colour) {
        const char *light = look->colour ? look->colour : look->dark_colour;
        const char *dark =
            look->dark_colour
                ? look->dark_colour
                : pool_printf(site->pool, "color-mix(in srgb, %s 45%%, white)", light);
        g_string_append(styles, pool_take(site->pool, FILL_TEXT(kit_text("theme/colours.css"),
                                                                "light", light, "dark", dark)));
    }
    if (look->styles)
        copy_styles(site, look->styles);
    if (look->logo)
        site_copy(site, look->logo);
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
