/* Images. An SVG drawing goes into the page itself, where the theme can recolour it and its labels
 * can take the edition's language. One that could run or restyle anything stays a picture. */
#include "base/files.h"
#include "weave/internal.h"

#include <string.h>

enum { MAX_INLINE_BYTES = 100 << 10 };

typedef struct {
    Weaver *weaver;
    const char *id_prefix; /* keeps the ids of a page's drawings apart */
    const char *description;
    int depth;
    int replaced_at; /* the depth of an element whose content a translation replaced, or 0 */
    bool harmless;
} Inliner;

static bool is_drawing_element(const char *name)
{
    static const char *const allowed[] = {
        "svg",      "g",        "defs",    "use",     "symbol",         "marker",
        "pattern",  "clipPath", "mask",    "path",    "rect",           "circle",
        "line",     "polyline", "polygon", "ellipse", "text",           "tspan",
        "textPath", "title",    "desc",    "stop",    "linearGradient", "radialGradient",
        NULL};
    return g_strv_contains(allowed, name);
}

static void put_attribute(Inliner *inliner, const char *name, const char *value)
{
    bool is_link = g_str_has_suffix(name, "href"), is_id = g_str_equal(name, "id");
    if (g_ascii_strncasecmp(name, "on", 2) == 0 || (is_link && *value != '#'))
        inliner->harmless = false;
    if (!is_link && !is_id && !strstr(value, "url(")) {
        PUT(inliner->weaver, "attribute", "name", name, "value", value);
        return;
    }
    g_autoptr(GString) text = g_string_new(value);
    g_autofree char *local_url = g_strconcat("url(#", inliner->id_prefix, NULL);
    g_string_replace(text, "url(#", "\1", 0);
    if (strstr(text->str, "url("))
        inliner->harmless = false;
    g_string_replace(text, "\1", local_url, 0);
    if (is_link || is_id)
        g_string_insert(text, is_link && *value, inliner->id_prefix);
    PUT(inliner->weaver, "attribute", "name", name, "value", text->str);
}

static void open_element(GMarkupParseContext *context, const char *name, const char **keys,
                         const char **values, void *data, GError **error)
{
    (void)context, (void)error;
    Inliner *inliner = data;
    Weaver *weaver = inliner->weaver;
    inliner->depth++;
    inliner->harmless = inliner->harmless && is_drawing_element(name);
    if (inliner->replaced_at)
        return;
    const char *translation = NULL;
    g_string_append(g_string_append_c(weaver->out, '<'), name);
    if (inliner->depth == 1)
        PUT(weaver, "drawing-attributes", "description", inliner->description);
    for (; *keys; keys++, values++) {
        Lang lang = g_str_has_prefix(*keys, "data-")
                        ? book_find_language(weaver->site->book, *keys + strlen("data-"))
                        : NULL;
        if (!lang)
            put_attribute(inliner, *keys, *values);
        else if (lang == weaver->lang)
            translation = *values;
    }
    g_string_append_c(weaver->out, '>');
    if (translation) {
        put_escaped(weaver->out, translation, -1);
        inliner->replaced_at = inliner->depth;
    }
}

static void close_element(GMarkupParseContext *context, const char *name, void *data,
                          GError **error)
{
    (void)context, (void)error;
    Inliner *inliner = data;
    if (inliner->replaced_at == inliner->depth--)
        inliner->replaced_at = 0;
    if (!inliner->replaced_at)
        g_string_append_c(g_string_append(g_string_append(inliner->weaver->out, "</"), name), '>');
}

static void add_text(GMarkupParseContext *context, const char *text, gsize length, void *data,
                     GError **error)
{
    (void)context, (void)error;
    Inliner *inliner = data;
    if (!inliner->replaced_at)
        put_escaped(inliner->weaver->out, text, (gssize)length);
}

static bool put_drawing(Weaver *weaver, const Node *image, const char *description)
{
    static const GMarkupParser parser = {open_element, close_element, add_text, NULL, NULL};
    size_t size = 0;
    g_autofree char *file = files_read(image->link->file, &size);
    if (!file || size > MAX_INLINE_BYTES)
        return false;
    const char *text = g_str_has_prefix(file, "\xEF\xBB\xBF") ? file + 3 : file;
    guint index = 0;
    g_ptr_array_find(weaver->page->links, image, &index);
    Inliner inliner = {.weaver = weaver,
                       .id_prefix = pool_printf(weaver->pool, "svg%u.", index),
                       .description = description,
                       .harmless = true};
    g_autoptr(GMarkupParseContext) context =
        g_markup_parse_context_new(&parser, G_MARKUP_TREAT_CDATA_AS_TEXT, &inliner, NULL);
    g_autoptr(GError) error = NULL;
    GString *outer = capture_begin(weaver);
    if (!g_markup_parse_context_parse(context, text, -1, &error) ||
        !g_markup_parse_context_end_parse(context, &error))
        mistakes_add(weaver->site->book->mistakes, (Place){weaver->page->path, image->line},
                     "%s is not well-formed SVG: %s", image->link->file, error->message);
    const char *markup = capture_end(weaver, outer);
    if (inliner.harmless)
        paper_put_drawing(weaver, markup, description);
    return inliner.harmless;
}

void put_image(Weaver *weaver, const Node *image)
{
    g_autoptr(GString) description = g_string_new(NULL);
    book_append_plain_text(description, image);
    const char *path = image->link->file;
    GString *outer = capture_begin(weaver);
    if (!g_str_has_suffix(path, ".svg") || !put_drawing(weaver, image, description->str))
        PUT(weaver, "image", "href", site_copy_href(weaver, path), "description", description->str);
    const char *picture = capture_end(weaver, outer);
    const Link *link = image->link;
    if (link->width || link->title)
        PUT(weaver, "framed-picture", "body", picture, "title",
            optional_attribute(weaver, "title", link->title), "style",
            optional_attribute(weaver, "style",
                               link->width ? pool_printf(weaver->pool, "width: %s", link->width)
                                           : NULL));
    else
        g_string_append(weaver->out, picture);
}
