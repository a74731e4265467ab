/* cmark drops a footnote that is defined twice or never used, and shows the mark of one that is not
 * defined as text. These are mistakes. */
#include "read/internal.h"

#include <string.h>

void footnotes_check_text(Reader *reader, const char *text)
{
    if (!strstr(text, "[^") || strstr(reader->page->source, "\\[^"))
        return;
    /* A range such as [^a-z] is no label. */
    g_auto(GStrv) parts = g_regex_split_simple("\\[\\^(?!\\w-\\w)([\\w-]+)\\]", text, 0, 0);
    if (g_strv_length(parts) > 1)
        READER_MISTAKE(reader,
                       "the footnote [^%s] is not defined; add a paragraph that starts with "
                       "[^%s]: or, for plain text, write \\[^",
                       parts[1], parts[1]);
}

void footnotes_check_definitions(Reader *reader, cmark_node *root)
{
    if (!strstr(reader->page->source, "[^"))
        return;
    enum { PROSE, VERBATIM, DEFINITION };
    guint count = reader->lines->len;
    char *kinds = pool_take(reader->pool, g_malloc0(count + 1));
    cmark_iter *iter = cmark_iter_new(root);
    for (cmark_event_type event; (event = cmark_iter_next(iter)) != CMARK_EVENT_DONE;) {
        cmark_node *node = cmark_iter_get_node(iter);
        cmark_node_type type = cmark_node_get_type(node);
        guint first = (guint)cmark_node_get_start_line(node);
        if (event == CMARK_EVENT_ENTER && type == CMARK_NODE_FOOTNOTE_DEFINITION && first <= count)
            kinds[first] = DEFINITION;
        if (type == CMARK_NODE_CODE_BLOCK || type == CMARK_NODE_HTML_BLOCK)
            for (guint i = first; i <= MIN((guint)cmark_node_get_end_line(node), count); i++)
                kinds[i] = VERBATIM;
    }
    cmark_iter_free(iter);
    GHashTable *seen = pool_table(reader->pool);
    EACH (char, line, reader->lines) {
        const char *label = line + strspn(line, "> ");
        size_t length = strcspn(label, "] \n");
        if (kinds[line_index + 1] == VERBATIM || !g_str_has_prefix(label, "[^") ||
            !g_str_has_prefix(label + length, "]:"))
            continue;
        reader->line = (int)line_index + 1;
        char *key = pool_take(reader->pool, g_utf8_casefold(label, (gssize)length));
        if (!g_hash_table_add(seen, key))
            READER_MISTAKE(reader, "the footnote %.*s] is defined twice", (int)length, label);
        else if (kinds[line_index + 1] != DEFINITION)
            READER_MISTAKE(reader, "the footnote %.*s] is never used", (int)length, label);
    }
}
