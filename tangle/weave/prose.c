/* Writes a page's nodes. Plain Markdown maps straight to HTML elements; all else is in the theme.
 */
#include "weave/internal.h"

#include <string.h>

static const char *children_markup(Weaver *weaver, const Node *node)
{
    GString *outer = capture_begin(weaver);
    put_children(weaver, node);
    return capture_end(weaver, outer);
}

static void put_element(Weaver *weaver, const char *tag, const Node *node)
{
    g_string_append_printf(weaver->out, "<%s>", tag);
    put_children(weaver, node);
    g_string_append_printf(weaver->out, node->kind < NODE_TEXT ? "</%s>\n" : "</%s>", tag);
}

/* "CODE:ANCHOR" for the heading at the same position in each other language. */
static const char *twin_anchors(Weaver *weaver, const Node *heading)
{
    GString *anchors = pool_string(weaver->pool);
    guint index = 0;
    g_ptr_array_find(weaver->page->headings, heading, &index);
    EACH (const Language, lang, weaver->site->book->languages) {
        const GPtrArray *twins = book_page(weaver->page->chapter, lang)->headings;
        if (lang != weaver->edition_lang && index < twins->len)
            g_string_append_printf(anchors, "%s%s:%s", anchors->len ? " " : "", lang->code,
                                   ((Node *)twins->pdata[index])->anchor);
    }
    return anchors->str;
}

static void put_heading(Weaver *weaver, const Node *node)
{
    PUT(weaver, "heading", "level", number_text(weaver, node->number), "anchor", node->anchor,
        "twins", twin_anchors(weaver, node), "body", children_markup(weaver, node));
}

static const char *link_href(Weaver *weaver, const Link *link)
{
    const Node *target = book_link_target(link, weaver->edition_lang);
    if (link->chapter)
        return site_href(weaver, link->chapter, target ? target->anchor : NULL);
    if (link->is_sources)
        return pool_printf(weaver->pool, "%s" BOOK_SOURCES, weaver->root);
    if (!link->file)
        return link->url;
    const TangledFile *file = g_hash_table_lookup(weaver->site->book->files, link->file);
    return file ? site_file_href(weaver, file) : site_copy_href(weaver, link->file);
}

static void put_link(Weaver *weaver, const Node *node)
{
    const Link *link = node->link;
    const Node *target = book_link_target(link, weaver->edition_lang);
    weaver->in_link = true;
    const char *body = children_markup(weaver, node);
    weaver->in_link = false;
    if (target && target->kind == NODE_FIGURE)
        body = pool_printf(weaver->pool, "%s\u00a0%s", body,
                           figure_number(weaver, link->chapter, target));
    if (link->is_sources && !workbook_has(weaver, BOOK_SOURCES))
        g_string_append(weaver->out, body);
    else
        PUT(weaver, "link", "href", link_href(weaver, link), "title",
            optional_attribute(weaver, "title", link->title), "body", body);
}

static void put_exercise(Weaver *weaver, const Node *node)
{
    static const char *const answering[] = {"hint", "solution", "checker", NULL};
    const char *title = children_markup(weaver, node->child);
    const char *number = figure_number(weaver, weaver->page->chapter, node);
    GString *outer = weaver->out;
    GString *body = pool_string(weaver->pool), *answer = pool_string(weaver->pool);
    for (const Node *child = node->child->next; child; child = child->next) {
        bool is_answer = child->kind == NODE_ASIDE && g_strv_contains(answering, child->text);
        weaver->out = weaver->answers && is_answer ? answer : body;
        put_node(weaver, child);
    }
    if (answer->len > 0) {
        weaver->out = weaver->answers;
        PUT(weaver, "answer", "anchor", node->anchor, "number", number, "body", answer->str);
    }
    weaver->out = body;
    if (answer->len > 0)
        PUT(weaver, "to-answer", "anchor", node->anchor);
    if (node->exercise)
        PUT(weaver, "how-to-grade", "file",
            pool_take(weaver->pool,
                      book_answer_file(weaver->page->chapter->slug, node->exercise->name)));
    weaver->out = outer;
    PUT(weaver, "exercise", "anchor", node->anchor, "number", number, "title", title, "body",
        body->str, "graded", node->exercise ? node->exercise->name : "");
}

static void put_aside(Weaver *weaver, const Node *node)
{
    static const char *const folded[] = {"hint", "solution", "checker", "details", NULL};
    const char *kind = node->text;
    const char *title = children_markup(weaver, node->child);
    GString *outer = capture_begin(weaver);
    for (const Node *child = node->child->next; child; child = child->next)
        put_node(weaver, child);
    const char *body = capture_end(weaver, outer);
    if (!*title)
        title = WORDS(weaver, kind, NULL);
    /* Only a short note of plain paragraphs fits in the margin. */
    bool is_small = g_str_equal(kind, "note") || g_str_equal(kind, "tip");
    for (const Node *child = node->child->next; child; child = child->next)
        is_small = is_small && child->kind == NODE_PARAGRAPH;
    PUT(weaver, g_strv_contains(folded, kind) ? "fold" : "aside", "kind", kind, "place",
        is_small ? "margin" : "flow", "title", title, "body", body);
}

static void put_inline_code(Weaver *weaver, const Node *node)
{
    bool linked = !weaver->in_link && highlight_is_api_call(node->text);
    g_string_append(weaver->out, "<code>");
    if (linked)
        PUT(weaver, "api-call", "name", node->text);
    else
        put_escaped(weaver->out, node->text, -1);
    g_string_append(weaver->out, "</code>");
}

/* An apostrophe between letters is set as a printer's. cmark's smart option is not used, because it
 * would also turn --flags into dashes. */
static void put_words(Weaver *weaver, const char *text)
{
    for (const char *at = text; (at = strchr(at, '\'')); at++) {
        if (at == text || !g_ascii_isalnum(at[-1]) || !g_ascii_isalpha(at[1]) ||
            !words_is_language(weaver->lang, "en"))
            continue;
        put_escaped(weaver->out, text, at - text);
        g_string_append(weaver->out, "’");
        text = at + 1;
    }
    put_escaped(weaver->out, text, -1);
}

static void put_formula(Weaver *weaver, const Node *node)
{
    g_autofree char *key = math_key(node);
    const char *mathml = json_get_text(weaver->site->formulas, key);
    if (!weaver->site->edition->paper) { /* HTML knows MathML's namespace */
        GString *shorter = g_string_append(pool_string(weaver->pool), mathml);
        g_string_replace(shorter, " xmlns=\"http://www.w3.org/1998/Math/MathML\"", "", 1);
        mathml = shorter->str;
    }
    PUT(weaver, node->number ? "formula" : "formula-inline", "body",
        weaver->site->edition->paper == PAPER_PDF ? spans_from_mathml(weaver, mathml) : mathml);
}

void put_node(Weaver *weaver, const Node *node)
{
    static const char *const elements[] = {
        [NODE_PARAGRAPH] = "p",   [NODE_QUOTE] = "blockquote", [NODE_BULLETS] = "ul",
        [NODE_ITEM] = "li",       [NODE_ROW] = "tr",           [NODE_EMPHASIS] = "em",
        [NODE_STRONG] = "strong", [NODE_STRUCK] = "del"};
    if (node->kind < NODE_TEXT)
        memset(weaver->named_lenders, 0, sizeof weaver->named_lenders);
    switch (node->kind) {
    case NODE_GROUP:
    case NODE_PASSAGE:
        put_children(weaver, node);
        break;
    case NODE_HEADING:
        put_heading(weaver, node);
        break;
    case NODE_NUMBERS:
        PUT(weaver, "numbered-list", "start", number_text(weaver, node->number), "body",
            children_markup(weaver, node));
        break;
    case NODE_RULE:
        PUT(weaver, "rule", NULL);
        break;
    case NODE_TABLE:
        PUT(weaver, "table", "body", children_markup(weaver, node));
        break;
    case NODE_CELL:
        PUT(weaver, node->number ? "header-cell" : "cell", "align", node->text, "body",
            children_markup(weaver, node));
        break;
    case NODE_FOOTNOTE:
        PUT(weaver, "footnote", "number", number_text(weaver, node->number), "body",
            children_markup(weaver, node));
        break;
    case NODE_FOOTNOTE_MARK:
        PUT(weaver, "footnote-mark", "number", node->text, "again",
            node->number ? pool_printf(weaver->pool, ".%d", node->number + 1) : "");
        break;
    case NODE_TICK:
        PUT(weaver, node->number ? "ticked" : "unticked", NULL);
        break;
    case NODE_LISTING:
        (node->block->run ? put_run : put_listing)(weaver, node->block);
        break;
    case NODE_FIGURE:
        put_figure(weaver, node);
        break;
    case NODE_ASIDE:
        (g_str_equal(node->text, "exercise") ? put_exercise : put_aside)(weaver, node);
        break;
    case NODE_CHOICE:
        put_choice(weaver, node);
        break;
    case NODE_INDEX:
        g_string_append(weaver->out, shared_markup(weaver, "index", put_api_index));
        break;
    case NODE_NDRANGE:
        PUT(weaver, "ndrange", NULL);
        break;
    case NODE_TEXT:
    case NODE_SOFT_BREAK:
        put_words(weaver, node->text);
        break;
    case NODE_HTML:
        g_string_append(weaver->out, node->text);
        break;
    case NODE_CODE:
        put_inline_code(weaver, node);
        break;
    case NODE_LINK:
        put_link(weaver, node);
        break;
    case NODE_IMAGE:
        put_image(weaver, node);
        break;
    case NODE_MATH:
        put_formula(weaver, node);
        break;
    case NODE_REFERENCE:
        put_reference(weaver, node);
        break;
    default:
        put_element(weaver, elements[node->kind], node);
    }
}

void put_children(Weaver *weaver, const Node *node)
{
    for (const Node *child = node->child; child; child = child->next)
        put_node(weaver, child);
}
