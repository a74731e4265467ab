/* Pandoc's HTML reader keeps the classes of a div or a span, but drops those of most other
 * elements, the highlighting of code, and the captions of figures. So these are rewritten. */
#include "base/files.h"
#include "export/internal.h"

#include <string.h>

/* A chart fits any width on a page. As a file it needs one, and this is a drawing's. */
enum { CHART_WIDTH = 600 };

/* A listing of up to this many lines is never split between pages. */
enum { SHORT_LINES = 14 };

static void keep_attributes(Element *element, const char *const *names)
{
    for (guint i = element->attributes->len; i > 0; i -= 2)
        if (!g_strv_contains(names, element->attributes->pdata[i - 2]))
            g_ptr_array_remove_range(element->attributes, i - 2, 2);
}

/* A drawing in a file of its own no longer gets the style sheet's fonts. */
static void name_fonts(Element *element)
{
    const char *family = element_get(element, "font-family");
    if (g_strcmp0(family, "sans-serif") == 0)
        element_set(element, "font-family", "Open Sans, Noto Sans CJK SC, sans-serif");
    else if (g_strcmp0(family, "monospace") == 0)
        element_set(element, "font-family", "DejaVu Sans Mono, Noto Sans CJK SC, monospace");
    EACH (Element, child, element->children)
        name_fonts(child);
}

/* WeasyPrint 57 fills the box that clips a marker, and takes every percentage of the whole drawing.
 */
static void spell_out_boxes(Pool *pool, const Element *svg)
{
    GPtrArray *markers = element_find_all(pool, svg, "marker");
    EACH (Element, marker, markers)
        element_set(marker, "overflow", "visible");
    GPtrArray *boxes =
        element_is(svg, ".chart") ? element_find_all(pool, svg, "svg") : pool_array(pool);
    EACH (Element, box, boxes) {
        double percent = g_ascii_strtod(element_get(box, "width"), NULL);
        element_set(element_find(box, "rect"), "width",
                    pool_printf(pool, "%.2f", percent * CHART_WIDTH / 100));
    }
}

static void move_to_file(Pool *pool, Element *svg)
{
    const char *description = element_get(svg, "aria-label");
    const char *height = element_get(svg, "height");
    if (!element_get(svg, "viewBox") && height && element_is(svg, ".chart")) {
        element_set(svg, "width", pool_printf(pool, "%d", CHART_WIDTH));
        element_set(svg, "viewBox", pool_printf(pool, "0 0 %d %s", CHART_WIDTH, height));
    }
    element_set(svg, "xmlns", "http://www.w3.org/2000/svg");
    element_set(svg, "role", "img");
    name_fonts(svg);
    spell_out_boxes(pool, svg);
    const char *markup = element_markup(pool, svg);
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA1, markup, -1);
    const char *path = pool_printf(pool, "drawings/%.16s.svg", sum);
    files_write_text(pool_printf(pool, EXPORT_FOLDER "/%s", path), markup);

    *svg = *element_add(pool, NULL, "img", "drawing");
    element_set(svg, "src", path);
    element_set(svg, "alt", description ? description : "");
}

/* The listing's markup travels as the text of a code block, which theme/export/markup.lua turns
 * back. Pandoc cannot redirect links in there, so they go. */
static void protect_listing(Pool *pool, Element *pre)
{
    GPtrArray *links = element_find_all(pool, pre, "a");
    EACH (Element, link, links) {
        link->name = "span";
        keep_attributes(link, (const char *[]){"class", NULL});
    }
    g_auto(GStrv) lines = g_strsplit(element_text(pool, pre), "\n", SHORT_LINES + 2);
    keep_attributes(pre, (const char *[]){NULL});
    element_set(pre, "class", g_strv_length(lines) <= SHORT_LINES + 1 ? "short" : NULL);
    const char *markup = element_markup(pool, pre);
    *pre = *element_add(pool, NULL, "pre", "markup");
    element_add_text(pool, pre, markup);
}

static void make_division(Pool *pool, Element *element)
{
    static const char *const lost[] = {"figure", "figcaption", "details", "summary", NULL};
    const char *class = element_get(element, "class");
    if (g_strv_contains(lost, element->name))
        element_set(element, "class",
                    g_strchomp(pool_printf(pool, "%s %s", element->name, class ? class : "")));
    else if (!element_is(element, "section") && !(class && element_is(element, "p")))
        return;
    element->name = "div";
}

void simplify_for_pandoc(Pool *pool, Element *element)
{
    if (!element->name || element_is(element, "math") || element_is(element, "head"))
        return;
    if (element_is(element, "svg")) {
        move_to_file(pool, element);
    } else if (element_is(element, "pre")) {
        protect_listing(pool, element);
    } else {
        make_division(pool, element);
        keep_attributes(element, (const char *[]){"id", "class", "lang", "href", "src", "alt",
                                                  "width", "start", "colspan", "rowspan", NULL});
        EACH (Element, child, element->children)
            simplify_for_pandoc(pool, child);
    }
}
