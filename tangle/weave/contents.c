/* The table of contents. The landing page's "## 1 Name" headings name and describe the parts. */
#include "weave/internal.h"

/* The part that a heading names, or -1. */
static int part_named_by(const Node *node)
{
    if (node->kind != NODE_HEADING || node->number != 2 || !node->child ||
        node->child->kind != NODE_TEXT)
        return -1;
    const char *text = node->child->text;
    return g_ascii_isdigit(text[0]) && !g_ascii_isalnum(text[1]) ? text[0] - '0' : -1;
}

bool contents_is_part_heading(const Node *node)
{
    return part_named_by(node) >= 0;
}

static const Node *find_part(const Page *landing, int part)
{
    EACH (Node, heading, landing->headings)
        if (part_named_by(heading) == part)
            return heading;
    return NULL;
}

void contents_put_part(Weaver *weaver, int part, const char *chapters, bool with_description)
{
    const Node *heading = find_part(book_page(weaver->site->book->landing, weaver->lang), part);
    if (!heading) {
        PUT(weaver, "contents-unnamed-part", "chapters", chapters);
        return;
    }
    g_autoptr(GString) name = g_string_new(NULL);
    book_append_plain_text(name, heading);
    GString *outer = capture_begin(weaver);
    for (const Node *node = heading->next; with_description && node && node->kind != NODE_HEADING;
         node = node->next)
        put_node(weaver, node);
    const char *description = capture_end(weaver, outer);
    outer = capture_begin(weaver);
    if (weaver->site->edition->paper && part != APPENDIX_PART)
        PUT(weaver, "part-label", "value", number_text(weaver, part));
    const char *label = capture_end(weaver, outer);
    PUT(weaver, with_description ? "contents-part" : "menu-part", "number",
        number_text(weaver, part), "name",
        g_strstrip(name->str + (name->str[1] ? g_utf8_next_char(name->str + 1) - name->str : 1)),
        "label", label, "description", description, "chapters", chapters);
}

void put_contents(Weaver *weaver, bool with_descriptions)
{
    const GPtrArray *chapters = weaver->site->book->chapters;
    for (guint i = 0; i < chapters->len;) {
        int part = ((Chapter *)chapters->pdata[i])->part;
        GString *outer = capture_begin(weaver);
        for (; i < chapters->len && ((Chapter *)chapters->pdata[i])->part == part; i++) {
            const Chapter *chapter = chapters->pdata[i];
            PUT(weaver, "contents-chapter", "href",
                pool_printf(weaver->pool, "%s%s", weaver->root,
                            site_page_path(weaver->pool, weaver->site->book, chapter,
                                           weaver->edition_lang)),
                "slug", chapter->slug, "label", chapter->label, "title",
                book_page(chapter, weaver->lang)->title);
        }
        contents_put_part(weaver, part, capture_end(weaver, outer), with_descriptions);
    }
}
