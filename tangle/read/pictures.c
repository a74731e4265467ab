/* Pictures as other tools write them: a width in braces after one, and HTML's <img>. */
#include "read/internal.h"

#include <string.h>

static void set_width(Reader *reader, Link *link, const char *width)
{
    if (!g_regex_match_simple("^\\d+(\\.\\d+)?(%|px|em|cm|mm|in)?$", width, 0, 0))
        READER_MISTAKE(reader, "found width=%s; expected a width such as 60%%, 300px or 8cm",
                       width);
    else
        link->width = pool_printf(reader->pool, "%s%s", width,
                                  g_ascii_isdigit(width[strlen(width) - 1]) ? "px" : "");
}

void pictures_take_widths(Reader *reader, Node *parent)
{
    for (Node *image = parent->child; image; image = image->next) {
        Node *after = image->next;
        if (image->kind != NODE_IMAGE || !after || after->kind != NODE_TEXT || *after->text != '{')
            continue;
        size_t length = strcspn(after->text, "=}");
        if (after->text[length] != '=' || !strchr(after->text, '}'))
            continue;
        length = strcspn(after->text, "}") + 1;
        Tag tag = tag_parse(reader, pool_take(reader->pool, g_strndup(after->text, length)));
        tag_allow(reader, &tag, (const char *[]){"width", NULL});
        if (tag_get(&tag, "width"))
            set_width(reader, image->link, tag_get(&tag, "width"));
        if (tag.name)
            image->link->name = tag.name;
        if (!*(after->text += length))
            image->next = after->next;
    }
}

static const char *attribute(Reader *reader, const char *html, const char *name)
{
    g_auto(GStrv) parts = g_regex_split_simple(
        pool_printf(reader->pool, "\\s%s\\s*=\\s*(?|\"([^\"]*)\"|'([^']*)'|([^\\s>]*?)(?=\\s|/?>))",
                    name),
        html, G_REGEX_CASELESS, 0);
    if (g_strv_length(parts) < 2)
        return NULL;
    GString *value = g_string_append(pool_string(reader->pool), parts[1]);
    g_string_replace(value, "&quot;", "\"", 0);
    g_string_replace(value, "&amp;", "&", 0);
    return chinese_unmark(value->str);
}

/* One with any other attribute, such as a handler, is no picture but text. */
#define IMG                                                                                        \
    "(?i)<img(?:\\s+(?:src|alt|title|width|height|align|class|style|loading)\\s*=\\s*"             \
    "(?:\"[^\"]*\"|'[^']*'|[^\\s>]+))+\\s*/?>"

Node *pictures_from_tag(Reader *reader, const char *html)
{
    const char *source = attribute(reader, html, "src");
    if (!source || !g_regex_match_simple("^" IMG "$", html, 0, 0))
        return NULL;
    Node *image = page_new_link(reader, NODE_IMAGE, source, attribute(reader, html, "title"));
    const char *description = attribute(reader, html, "alt");
    if (description && *description)
        (image->child = page_new_node(reader, NODE_TEXT))->text = description;
    const char *width = attribute(reader, html, "width");
    const char *style = attribute(reader, html, "style");
    g_auto(GStrv) styled =
        g_regex_split_simple("(?:^|[; ])width: *([\\d.]+[%a-z]*)", style ? style : "", 0, 0);
    if (width || g_strv_length(styled) > 1)
        set_width(reader, image->link, width ? width : styled[1]);
    return image;
}

Node *pictures_from_block(Reader *reader, const char *html)
{
    g_autoptr(GRegex) wrappers = g_regex_new(
        "</?(?:p|div|center|figure|figcaption|br)(?:\\s[^>]*|/)?>", G_REGEX_CASELESS, 0, NULL);
    g_autofree char *bare = g_regex_replace_literal(wrappers, html, -1, 0, "", 0, NULL);
    g_auto(GStrv) pieces = g_regex_split_simple("(" IMG ")", bare, 0, 0);
    if (g_strv_length(pieces) < 2)
        return NULL;
    /* Behind a mark, no line starts a block of HTML again. */
    GString *inline_text = pool_string(reader->pool);
    g_auto(GStrv) lines = g_strsplit(bare, "\n", -1);
    for (char **line = lines; *line; line++)
        if (*g_strstrip(*line))
            g_string_append_printf(inline_text, LETTER_MARK "%s\n", *line);
    Node *paragraph = page_read_caption(reader, inline_text->str);
    paragraph->kind = NODE_PARAGRAPH;
    if (paragraph->child && paragraph->child->kind == NODE_TEXT && !*paragraph->child->text)
        paragraph->child = paragraph->child->next;
    Node *image = paragraph->child;
    if (!image || image->kind != NODE_IMAGE || (image->next && !strstr(html, "<figcaption")))
        return paragraph;
    Node *figure = figure_from_image(reader, image);
    if (image->next)
        figure->child = image->next;
    image->next = NULL;
    return figure;
}
