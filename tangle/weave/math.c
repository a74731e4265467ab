/* TeX to MathML, through one call of Pandoc for all the formulas that are not cached. Pandoc sees
 * only the formulas, each as a paragraph of its own. */
#include "base/files.h"
#include "weave/internal.h"

#include <gio/gio.h>
#include <stdlib.h>
#include <string.h>

#define CACHE "build/formulas.json"
#define DIVIDER "CLBOOKDIVIDER"

char *math_key(const Node *formula)
{
    g_autofree char *tex = g_strstrip(g_strdelimit(g_strdup(formula->text), "\n", ' '));
    const char *dollars = formula->number ? "$$" : "$";
    return g_strconcat(dollars, tex, dollars, NULL);
}

static char *call_pandoc(const char *markdown)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GSubprocess) pandoc =
        g_subprocess_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE, &error,
                         "pandoc", "--quiet", "--from=markdown_strict+tex_math_dollars-raw_html",
                         "--to=html", "--mathml", "--wrap=none", NULL);
    char *html = NULL;
    if (!pandoc || !g_subprocess_communicate_utf8(pandoc, markdown, NULL, &html, NULL, &error))
        die("formulas need Pandoc, which \"make setup book\" installs: %s", error->message);
    if (!g_subprocess_get_successful(pandoc))
        die("Pandoc failed while converting the formulas");
    return html;
}

static void convert(json_t *cache, const GPtrArray *keys)
{
    g_autoptr(GString) markdown = g_string_new(NULL);
    EACH (char, key, keys)
        g_string_append_printf(markdown, "%s\n\n" DIVIDER "\n\n", key);
    g_autofree char *html = call_pandoc(markdown->str);
    g_auto(GStrv) pieces = g_strsplit(html, "<p>" DIVIDER "</p>", -1);
    for (guint i = 0; i < keys->len && pieces[i]; i++) {
        char *piece = g_strstrip(pieces[i]);
        if (g_str_has_prefix(piece, "<p><math") && g_str_has_suffix(piece, "</math></p>"))
            json_object_set_new(
                cache, keys->pdata[i],
                json_stringn(piece + strlen("<p>"), strlen(piece) - strlen("<p></p>")));
    }
    char *text = json_dumps(cache, JSON_SORT_KEYS);
    files_write_text(CACHE, text);
    free(text);
}

static void find_missing(Pool *pool, const Chapter *chapter, const json_t *cache, GPtrArray *keys,
                         GPtrArray *places)
{
    EACH (Page, page, chapter->pages) {
        EACH (Node, formula, page->formulas) {
            char *key = pool_take(pool, math_key(formula));
            if (json_object_get(cache, key))
                continue;
            Place *place = POOL_NEW(pool, Place);
            *place = (Place){page->path, formula->line};
            g_ptr_array_add(keys, key);
            g_ptr_array_add(places, place);
        }
    }
}

json_t *math_convert_all(Book *book)
{
    g_autofree char *cached = files_read(CACHE, NULL);
    json_t *cache = cached ? json_loads(cached, 0, NULL) : NULL;
    if (!cache)
        cache = json_object();
    g_autoptr(Pool) pool = pool_new();
    GPtrArray *keys = pool_array(pool);
    GPtrArray *places = pool_array(pool);
    find_missing(pool, book->landing, cache, keys, places);
    EACH (Chapter, chapter, book->chapters)
        find_missing(pool, chapter, cache, keys, places);
    if (keys->len > 0)
        convert(cache, keys);
    EACH (char, key, keys)
        if (!json_object_get(cache, key))
            mistakes_add(book->mistakes, *(Place *)places->pdata[key_index],
                         "Pandoc cannot read this formula as TeX: %s", key);
    return cache;
}
