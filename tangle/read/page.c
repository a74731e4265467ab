/* Turns cmark's tree into a Page. Later stages never see cmark. */
#include "read/internal.h"

#include <cmark-gfm-core-extensions.h>
#include <stdlib.h>
#include <string.h>

static Node *convert(Reader *reader, cmark_node *from);

Node *page_new_node(Reader *reader, NodeKind kind)
{
    Node *node = POOL_NEW(reader->pool, Node);
    node->kind = kind;
    node->line = reader->line;
    node->text = "";
    return node;
}

void page_set_anchor(Reader *reader, Node *node, const char *wanted)
{
    int uses = GPOINTER_TO_INT(g_hash_table_lookup(reader->anchor_uses, wanted));
    do {
        node->anchor = uses ? pool_printf(reader->pool, "%s-%d", wanted, uses) : wanted;
        uses++;
    } while (g_hash_table_contains(reader->page->anchors, node->anchor));
    g_hash_table_insert(reader->anchor_uses, (char *)wanted, GINT_TO_POINTER(uses));
    g_hash_table_insert(reader->page->anchors, (char *)node->anchor, node);
}

static const char *keep(Reader *reader, const char *text)
{
    return chinese_unmark(pool_copy(reader->pool, text ? text : ""));
}

static Node *leaf(Reader *reader, NodeKind kind, const char *text)
{
    Node *node = page_new_node(reader, kind);
    node->text = keep(reader, text);
    for (const char *at = node->text; (at = strchr(at, '\n')); at++)
        reader->line++;
    return node;
}

static Node *branch(Reader *reader, NodeKind kind, cmark_node *from)
{
    Node *node = page_new_node(reader, kind);
    if (reader->depth == MAX_NESTING) {
        READER_MISTAKE(reader, "Markdown is nested deeper than the limit of %d", MAX_NESTING);
        return node;
    }
    reader->depth++;
    Node **tail = &node->child;
    for (cmark_node *child = cmark_node_first_child(from); child; child = cmark_node_next(child))
        for (*tail = convert(reader, child); *tail;)
            tail = &(*tail)->next;
    reader->depth--;
    pictures_take_widths(reader, node);
    aside_gather_choices(reader, node);
    return node;
}

/* The anchor that a code host gives the same heading. */
static const char *heading_anchor(Reader *reader, const Node *heading)
{
    g_autoptr(GString) title = g_string_new(NULL);
    book_append_plain_text(title, heading);
    GString *anchor = pool_string(reader->pool);
    for (const char *at = title->str; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (g_unichar_isalnum(c) || c == '_' || c == '-' || c == ' ')
            g_string_append_unichar(anchor, c == ' ' ? '-' : g_unichar_tolower(c));
    }
    return anchor->len ? anchor->str : "section";
}

/* Takes Pandoc's {#id .class} off the end of a heading, and returns the id or NULL. */
static const char *take_heading_id(Reader *reader, Node *heading)
{
    Node *last = heading->child;
    while (last && last->next)
        last = last->next;
    if (!last || last->kind != NODE_TEXT || !g_str_has_suffix(last->text, "}"))
        return NULL;
    g_auto(GStrv) parts = g_regex_split_simple(
        " *\\{:? *(?=[-#.])(?:#([\\w:.-]+))?(?: *(?:-|\\.[\\w-]+))* *\\}$", last->text, 0, 0);
    if (g_strv_length(parts) < 2)
        return NULL;
    last->text = pool_copy(reader->pool, parts[0]);
    if (g_hash_table_contains(reader->page->anchors, parts[1]))
        READER_MISTAKE(reader, "this page already has the id #%s", parts[1]);
    return *parts[1] ? pool_copy(reader->pool, parts[1]) : NULL;
}

static Node *heading(Reader *reader, cmark_node *from)
{
    Node *node = branch(reader, NODE_HEADING, from);
    node->number = cmark_node_get_heading_level(from);
    const char *id = take_heading_id(reader, node);
    page_set_anchor(reader, node, id ? id : heading_anchor(reader, node));
    g_ptr_array_add(reader->page->headings, node);
    return node;
}

static Node *paragraph(Reader *reader, cmark_node *from)
{
    cmark_node *list = cmark_node_parent(cmark_node_parent(from));
    Node *node =
        branch(reader, cmark_node_get_list_tight(list) ? NODE_GROUP : NODE_PARAGRAPH, from);
    if (node->child && node->child->kind == NODE_IMAGE && !node->child->next)
        return figure_from_image(reader, node->child);
    return node;
}

static Node *list(Reader *reader, cmark_node *from)
{
    bool ordered = cmark_node_get_list_type(from) == CMARK_ORDERED_LIST;
    Node *node = branch(reader, ordered ? NODE_NUMBERS : NODE_BULLETS, from);
    node->number = cmark_node_get_list_start(from);
    return node;
}

static Node *item(Reader *reader, cmark_node *from)
{
    Node *node = branch(reader, NODE_ITEM, from);
    if (!g_str_equal(cmark_node_get_type_string(from), "tasklist"))
        return node;
    Node *tick = page_new_node(reader, NODE_TICK);
    tick->number = cmark_gfm_extensions_get_tasklist_item_checked(from);
    Node *holder = node->child && node->child->kind == NODE_PARAGRAPH ? node->child : node;
    tick->next = holder->child;
    holder->child = tick;
    return node;
}

static Node *footnote_mark(Reader *reader, cmark_node *from)
{
    Node *node = leaf(reader, NODE_FOOTNOTE_MARK, cmark_node_get_literal(from));
    node->number = GPOINTER_TO_INT(g_hash_table_lookup(reader->footnote_uses, node->text));
    g_hash_table_insert(reader->footnote_uses, (char *)node->text,
                        GINT_TO_POINTER(node->number + 1));
    return node;
}

Node *page_new_link(Reader *reader, NodeKind kind, const char *url, const char *title)
{
    Node *node = page_new_node(reader, kind);
    node->link = POOL_NEW(reader->pool, Link);
    *node->link =
        (Link){.url = keep(reader, url), .title = title && *title ? keep(reader, title) : NULL};
    g_ptr_array_add(reader->page->links, node);
    return node;
}

static Node *link(Reader *reader, NodeKind kind, cmark_node *from)
{
    Node *node = page_new_link(reader, kind, cmark_node_get_url(from), cmark_node_get_title(from));
    node->child = branch(reader, NODE_GROUP, from)->child;
    return node;
}

static bool is_bare_address(cmark_node *from)
{
    cmark_node *text = cmark_node_first_child(from);
    const char *url = cmark_node_get_url(from);
    return cmark_node_get_type(text) == CMARK_NODE_TEXT && !cmark_node_next(text) &&
           g_uri_peek_scheme(url) && !*cmark_node_get_title(from) &&
           g_regex_match_simple("://|^www\\.|@", cmark_node_get_literal(text), 0, 0) &&
           g_str_has_suffix(url, cmark_node_get_literal(text));
}

/* In a condition, a name such as run.copy@4.rate looks like an e-mail address. */
static bool is_in_a_marker(cmark_node *node)
{
    const char *before = "";
    while ((node = cmark_node_previous(node))) {
        before = cmark_node_get_type(node) == CMARK_NODE_TEXT ? cmark_node_get_literal(node) : "";
        if (strchr(before, ']'))
            return false;
    }
    return g_str_has_prefix(before, "[!");
}

/* cmark ends an address only at a space, which Chinese does not put after one. An address of a kind
 * that the book does not link to stays text. */
static Node *bare_address(Reader *reader, cmark_node *from)
{
    const char *url = keep(reader, cmark_node_get_url(from));
    const char *text = keep(reader, cmark_node_get_literal(cmark_node_first_child(from)));
    if (is_in_a_marker(from) ||
        (!g_str_has_prefix(url, "http") && !g_str_has_prefix(url, "mailto:")))
        return leaf(reader, NODE_TEXT, text);
    const char *rest = text;
    while (*rest &&
           !(g_unichar_iswide(g_utf8_get_char(rest)) && g_unichar_ispunct(g_utf8_get_char(rest))))
        rest = g_utf8_next_char(rest);
    g_autofree char *address = g_strndup(url, strlen(url) - strlen(rest));
    g_autofree char *shown = g_strndup(text, (size_t)(rest - text));
    Node *node = page_new_link(reader, NODE_LINK, address, NULL);
    node->child = leaf(reader, NODE_TEXT, shown);
    node->next = *rest ? leaf(reader, NODE_TEXT, rest) : NULL;
    return node;
}

static Node *formula_or_reference(Reader *reader, const char *opening)
{
    bool doubled = opening[1] == opening[0];
    const char *content = opening + (doubled ? 2 : 1);
    if (*opening == '{') {
        Expression *expression = query_expression(reader, keep(reader, content));
        if (!expression)
            READER_MISTAKE(reader, "if {{%s}} is meant as text, write it as \\{{%s}}", content,
                           content);
        Node *node = leaf(reader, NODE_REFERENCE, content);
        node->expression = expression;
        return expression ? node : NULL;
    }
    Node *node = leaf(reader, NODE_MATH, content);
    node->number = doubled;
    g_ptr_array_add(reader->page->formulas, node);
    return node;
}

static Node *inline_html(Reader *reader, const char *html)
{
    static const char *const harmless[] = {"<kbd>", "</kbd>", "<sub>", "</sub>",
                                           "<sup>", "</sup>", NULL};
    if (*html != '<')
        return formula_or_reference(reader, html);
    if (g_str_has_prefix(html, "<!--"))
        return NULL;
    Node *picture = pictures_from_tag(reader, html);
    if (picture)
        return picture;
    if (g_strv_contains((const char *[]){"<br>", "<br/>", "<br />", NULL}, html))
        return leaf(reader, NODE_HTML, "<br/>");
    return leaf(reader, g_strv_contains(harmless, html) ? NODE_HTML : NODE_TEXT, html);
}

static Node *block_html(Reader *reader, const char *html)
{
    if (g_str_has_prefix(html + strspn(html, " "), "<!--")) {
        const char *end = strstr(html, "-->");
        if (!end)
            READER_MISTAKE(reader, "this comment is never closed with -->");
        html = end ? end + strlen("-->") : "";
    } else if (strstr(html, "\n```")) {
        READER_MISTAKE(reader, "this HTML swallows the fence after it; put a blank line between");
    }
    if (!html[strspn(html, " \n")])
        return NULL;
    Node *node = pictures_from_block(reader, html);
    if (node)
        return node;
    node = page_new_node(reader, NODE_PARAGRAPH);
    node->child = leaf(reader, NODE_TEXT, html);
    return node;
}

static Node *table(Reader *reader, cmark_node *from)
{
    Node *node = branch(reader, NODE_TABLE, from);
    const uint8_t *alignments = cmark_gfm_extensions_get_table_alignments(from);
    for (Node *row = node->child; row; row = row->next) {
        row->number = row == node->child;
        const uint8_t *alignment = alignments;
        for (Node *cell = row->child; cell; cell = cell->next, alignment++) {
            cell->number = row->number;
            cell->text = *alignment == 'r' ? "right" : *alignment == 'c' ? "centre" : "left";
        }
    }
    return node;
}

static Node *extension_node(Reader *reader, cmark_node *from)
{
    const char *type = cmark_node_get_type_string(from);
    if (g_str_equal(type, "table"))
        return table(reader, from);
    if (g_str_equal(type, "strikethrough"))
        return branch(reader, NODE_STRUCK, from);
    return branch(reader, g_str_equal(type, "table_cell") ? NODE_CELL : NODE_ROW, from);
}

static Node *convert(Reader *reader, cmark_node *from)
{
    cmark_node_type type = cmark_node_get_type(from);
    if ((type & CMARK_NODE_TYPE_MASK) == CMARK_NODE_TYPE_BLOCK && cmark_node_get_start_line(from))
        reader->line = cmark_node_get_start_line(from);
    Node *node = NULL;
    switch (type) {
    case CMARK_NODE_DOCUMENT:
        return branch(reader, NODE_GROUP, from);
    case CMARK_NODE_BLOCK_QUOTE:
        node = branch(reader, NODE_QUOTE, from);
        node->last_line = cmark_node_get_end_line(from);
        aside_from_quote(reader, node);
        return node;
    case CMARK_NODE_LIST:
        return list(reader, from);
    case CMARK_NODE_ITEM:
        return item(reader, from);
    case CMARK_NODE_CODE_BLOCK:
        return fence_read(reader, from);
    case CMARK_NODE_HTML_BLOCK:
        return block_html(reader, cmark_node_get_literal(from));
    case CMARK_NODE_PARAGRAPH:
        return paragraph(reader, from);
    case CMARK_NODE_HEADING:
        return heading(reader, from);
    case CMARK_NODE_THEMATIC_BREAK:
        return page_new_node(reader, NODE_RULE);
    case CMARK_NODE_FOOTNOTE_DEFINITION:
        /* cmark has moved these to the end, in the order of their marks. */
        node = branch(reader, NODE_FOOTNOTE, from);
        node->number = ++reader->footnotes;
        node->last_line = cmark_node_get_end_line(from);
        return node;
    case CMARK_NODE_FOOTNOTE_REFERENCE:
        return footnote_mark(reader, from);
    case CMARK_NODE_TEXT:
        slips_check_text(reader, from);
        return leaf(reader, NODE_TEXT, cmark_node_get_literal(from));
    case CMARK_NODE_SOFTBREAK:
        return leaf(reader, NODE_SOFT_BREAK, "\n");
    case CMARK_NODE_LINEBREAK:
        return leaf(reader, NODE_HTML, "<br/>\n");
    case CMARK_NODE_CODE:
        return leaf(reader, NODE_CODE, cmark_node_get_literal(from));
    case CMARK_NODE_HTML_INLINE:
        return inline_html(reader, cmark_node_get_literal(from));
    case CMARK_NODE_EMPH:
        return branch(reader, NODE_EMPHASIS, from);
    case CMARK_NODE_STRONG:
        return branch(reader, NODE_STRONG, from);
    case CMARK_NODE_LINK:
        return is_bare_address(from) ? bare_address(reader, from) : link(reader, NODE_LINK, from);
    case CMARK_NODE_IMAGE:
        return link(reader, NODE_IMAGE, from);
    default:
        return extension_node(reader, from);
    }
}

Node *page_read_caption(Reader *reader, const char *markdown)
{
    cmark_node *root = markdown_parse(markdown);
    cmark_node *first = cmark_node_first_child(root);
    Node *caption = NULL;
    if (first && cmark_node_get_type(first) == CMARK_NODE_PARAGRAPH)
        caption = branch(reader, NODE_GROUP, first);
    else if (first)
        caption = leaf(reader, NODE_TEXT, markdown);
    cmark_node_free(root);
    return caption;
}

static void find_title(Reader *reader)
{
    Page *page = reader->page;
    GString *title = pool_string(reader->pool);
    Node *first = page->root->child;
    if (first && first->kind == NODE_HEADING && first->number == 1)
        book_append_plain_text(title, first);
    page->title = title->len ? title->str : page->chapter->slug;
}

Page *page_read(Book *book, Chapter *chapter, Lang lang, const char *path, const char *source)
{
    Pool *pool = book->pool;
    Page *page = POOL_NEW(pool, Page);
    *page = (Page){.lang = lang,
                   .path = path,
                   .source = source,
                   .chapter = chapter,
                   .blocks = pool_array(pool),
                   .headings = pool_array(pool),
                   .links = pool_array(pool),
                   .formulas = pool_array(pool),
                   .operands = pool_array(pool),
                   .exercises = pool_array(pool),
                   .anchors = pool_table(pool)};
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    for (const char *at = source; *at; at += strcspn(at, "\n") + 1)
        g_ptr_array_add(lines, (char *)at);
    Reader reader = {.book = book,
                     .pool = pool,
                     .page = page,
                     .lines = lines,
                     .line = 1,
                     .footnote_uses = pool_table(pool),
                     .anchor_uses = pool_table(pool)};

    cmark_node *root = markdown_parse(source);
    page->root = convert(&reader, root);
    footnotes_check_definitions(&reader, root);
    cmark_node_free(root);
    chinese_join_lines(page->root, lang);
    find_title(&reader);
    return page;
}
