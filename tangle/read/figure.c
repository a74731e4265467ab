/* Numbered figures: an image on its own, or a chart, table or picture drawn from results. */
#include "read/internal.h"

#include <string.h>

static Node *new_figure(Reader *reader, FigureKind kind, const char *name)
{
    Node *node = page_new_node(reader, NODE_FIGURE);
    node->figure = POOL_NEW(reader->pool, Figure);
    node->figure->kind = kind;
    node->figure->rows = pool_array(reader->pool);
    node->number = kind == FIGURE_TABLE ? ++reader->tables : ++reader->figures;
    if (!name)
        name = pool_printf(reader->pool, "%d", node->number);
    page_set_anchor(reader, node,
                    pool_printf(reader->pool, "%s-%s", kind == FIGURE_TABLE ? "tab" : "fig", name));
    return node;
}

Node *figure_from_image(Reader *reader, Node *image)
{
    char *stem = pool_take(reader->pool, g_path_get_basename(image->link->url));
    stem[strcspn(stem, ".")] = '\0';
    const char *name = image->link->name;
    Node *node =
        new_figure(reader, FIGURE_IMAGE,
                   !name ? stem : name + (g_str_has_prefix(name, "fig-") ? strlen("fig-") : 0));
    node->figure->image = image;
    node->child = image->child;
    return node;
}

static FigureKind read_kind(Reader *reader, const Tag *tag)
{
    if (!g_str_equal(tag->language, "chart")) {
        tag_allow(reader, tag, (const char *[]){NULL});
        return g_str_equal(tag->language, "table") ? FIGURE_TABLE : FIGURE_PICTURES;
    }
    tag_allow(reader, tag, (const char *[]){"kind", "show", "log", "x", "y", "lanes", NULL});
    int kind = tag_choice(reader, tag, "kind", (const char *[]){"bars", "lines", "timeline", NULL});
    return kind <= 0 ? FIGURE_BARS : kind == 1 ? FIGURE_LINES : FIGURE_TIMELINE;
}

static void read_row(Reader *reader, Figure *figure, char *line)
{
    char *bar = strchr(line, '|');
    *bar = '\0';
    Row *row = POOL_NEW(reader->pool, Row);
    row->label = g_strstrip(bar + 1);
    row->operand = query_operand(reader, g_strstrip(line), figure->kind == FIGURE_TIMELINE);
    if (row->operand && row->operand->kind != OPERAND_RESULT)
        READER_MISTAKE(reader, "found \"%s\" before the |; expected RUN.NAME", line);
    else if (row->operand)
        g_ptr_array_add(figure->rows, row);
}

Node *figure_from_fence(Reader *reader, const Tag *tag, const char *body)
{
    Node *node = new_figure(reader, read_kind(reader, tag), tag->name);
    Figure *figure = node->figure;
    figure->show_rate =
        tag_choice(reader, tag, "show", (const char *[]){"time", "rate", NULL}) == 1;
    int log = tag_choice(reader, tag, "log", (const char *[]){"x", "y", "xy", NULL});
    figure->log_x = log == 0 || log == 2;
    figure->log_y = log >= 1;
    figure->x_label = tag_get(tag, "x");
    figure->y_label = tag_get(tag, "y");
    const char *lanes = tag_get(tag, "lanes");
    if (lanes)
        figure->lanes =
            pool_keep(reader->pool, g_regex_split_simple("\\s*[,，、]\\s*", lanes, 0, 0),
                      (GDestroyNotify)g_strfreev);

    g_autoptr(GString) caption = g_string_new(NULL);
    for (const char *at = body; *at; at += strcspn(at, "\n") + 1) {
        reader->line++;
        char *line = pool_take(reader->pool, g_strndup(at, strcspn(at, "\n")));
        if (strchr(line, '|'))
            read_row(reader, figure, line);
        else if (*line)
            g_string_append_printf(caption, "%s\n", line);
    }
    reader->line = node->line;
    if (!strchr(body, '|'))
        READER_MISTAKE(reader, "this %s has no rows; expected lines like: RUN.NAME | Label",
                       tag->language);
    node->child = page_read_caption(reader, caption->str);
    return node;
}
