/* Slips that CommonMark would silently show as text: a full-width space or sign in markup, as a
 * Chinese input method types them, and the marks of an unfinished merge. */
#include "read/internal.h"

#include <string.h>

static const char *skip_spaces(const char *text)
{
    while (g_unichar_isspace(g_utf8_get_char(text)))
        text = g_utf8_next_char(text);
    return text;
}

static bool is_wide_space(const char *text)
{
    return (guchar)*text >= 0x80 && g_unichar_isspace(g_utf8_get_char(text));
}

static bool is_misspelt_marker(const char *text)
{
    const char *bracket = skip_spaces(text);
    if (g_str_has_prefix(text, "[!") || (*bracket != '[' && !g_str_has_prefix(bracket, "【")))
        return false;
    const char *mark = g_utf8_next_char(bracket);
    return (*mark == '!' || g_str_has_prefix(mark, "！")) &&
           g_ascii_isalpha(*g_utf8_next_char(mark));
}

void slips_check_text(Reader *reader, cmark_node *node)
{
    const char *text = cmark_node_get_literal(node);
    footnotes_check_text(reader, text);
    cmark_node *previous = cmark_node_previous(node);
    if (previous && cmark_node_get_type(previous) != CMARK_NODE_SOFTBREAK)
        return;
    cmark_node *container = cmark_node_parent(cmark_node_parent(node));
    if (*text == '#' && is_wide_space(text + strspn(text, "#")))
        READER_MISTAKE(reader, "a heading needs an ordinary space after its #, not a full-width "
                               "or no-break one");
    else if (g_str_has_prefix(text, "<<<<<<< "))
        READER_MISTAKE(reader, "a merge conflict starts here; resolve it");
    else if (cmark_node_get_type(container) == CMARK_NODE_BLOCK_QUOTE && is_misspelt_marker(text))
        READER_MISTAKE(reader,
                       "this marker has a full-width space or sign; write it like: > [!NOTE]");
}

void slips_check_code(Reader *reader, const Block *block)
{
    Place place = block->before_text;
    for (const char *line = block->text; *line; line += strcspn(line, "\n") + 1) {
        place.line++;
        if (!is_wide_space(line + strspn(line, " \t")))
            continue;
        const char *code = skip_spaces(line);
        g_autofree char *name = book_fragment_named_by(code, strcspn(code, "\n"));
        if (name)
            mistakes_add(
                reader->book->mistakes, place,
                "<<%s>> is indented with a full-width or no-break space; use ordinary ones", name);
    }
}

char *slips_plain_spaces(char *text)
{
    char *out = text;
    for (const char *at = text; *at;) {
        size_t length = (size_t)(g_utf8_next_char(at) - at);
        if (is_wide_space(at)) {
            *out++ = ' ';
        } else {
            memmove(out, at, length);
            out += length;
        }
        at += length;
    }
    *out = '\0';
    return text;
}
