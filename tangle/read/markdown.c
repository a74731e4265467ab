/* Sets up cmark-gfm, with one inline extension for $formulas$ and {{references}}. They are matched
 * while parsing, so that '*' and '_' inside them are not emphasis. */
#include "read/internal.h"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm-extension_api.h>
#include <pthread.h>
#include <string.h>

/* Bounds the search for a closing delimiter, so that a page of '$' is not quadratic. */
enum { MAX_SPAN_BYTES = 2000 };

static char peek(cmark_inline_parser *parser, int offset)
{
    return (char)cmark_inline_parser_peek_at(parser, offset);
}

/* The offset of the closing delimiter, or -1. A code span binds more tightly. */
static int find_closing(cmark_inline_parser *parser, int from, const char *closing)
{
    for (int at = from; at < from + MAX_SPAN_BYTES || g_str_equal(closing, "$$"); at++) {
        char c = peek(parser, at);
        if (c == '\0' || c == '`' || (c == '{' && *closing == '}'))
            return -1;
        if (c == '\\' && peek(parser, at + 1))
            at++;
        else if (c == closing[0] && (!closing[1] || peek(parser, at + 1) == closing[1]))
            return at;
    }
    return -1;
}

/* Pandoc's rule, which leaves "$5 or $6" alone. */
static bool hugs_a_formula(cmark_inline_parser *parser, int start, int end)
{
    return !g_ascii_isspace(peek(parser, start)) && !g_ascii_isspace(peek(parser, end - 1)) &&
           !g_ascii_isdigit(peek(parser, end + 1));
}

/* As in $HOME/bin:$PATH and $(CC)$(FLAGS), but not $n$th. */
static bool joins_variables(const char *content, char next)
{
    return (g_ascii_isalpha(next) || (next && strchr("_({", next))) &&
           g_regex_match_simple("[-:/=,;._]$|^[A-Z_]{2,}$|^[({]\\w+[)}]$", content, G_REGEX_RAW, 0);
}

static cmark_node *match_inline(cmark_syntax_extension *extension, cmark_parser *block_parser,
                                cmark_node *parent, unsigned char first,
                                cmark_inline_parser *parser)
{
    (void)extension, (void)block_parser, (void)parent;
    int offset = cmark_inline_parser_get_offset(parser);
    if (first != '$' && first != '{')
        return NULL;
    bool doubled = peek(parser, offset + 1) == (char)first;
    if (first == '{' && !doubled)
        return NULL;
    const char *opening = first == '{' ? "{{" : doubled ? "$$" : "$";
    int width = doubled ? 2 : 1;
    int start = offset + width;
    int end = find_closing(parser, start, first == '{' ? "}}" : opening);
    if (end <= start || (!doubled && !hugs_a_formula(parser, start, end)))
        return NULL;

    g_autoptr(GString) content = g_string_new(opening);
    for (int at = start; at < end; at++)
        g_string_append_c(content, peek(parser, at));
    /* No reference has a comma or a quote, and an initializer such as {{1, 2}} does. */
    if (first == '{' ? strpbrk(content->str, ",\"'") != NULL
                     : !doubled && joins_variables(content->str + 1, peek(parser, end + 1)))
        return NULL;
    /* Not a custom inline, which a table cell would drop. */
    cmark_node *node = cmark_node_new(CMARK_NODE_HTML_INLINE);
    cmark_node_set_literal(node, content->str);
    cmark_inline_parser_set_offset(parser, end + width);
    return node;
}

static cmark_syntax_extension *our_extension(void)
{
    static cmark_syntax_extension *extension;
    if (!extension) {
        cmark_gfm_core_extensions_ensure_registered();
        extension = cmark_syntax_extension_new("clbook");
        cmark_syntax_extension_set_match_inline_func(extension, match_inline);
        cmark_mem *memory = cmark_get_default_mem_allocator();
        cmark_llist *starts = cmark_llist_append(memory, NULL, GINT_TO_POINTER('$'));
        starts = cmark_llist_append(memory, starts, GINT_TO_POINTER('{'));
        cmark_syntax_extension_set_special_inline_chars(extension, starts);
    }
    return extension;
}

/* Where a line's own text starts, inside so many quotes. */
static const char *past_margin(const char *line, size_t depth)
{
    for (line += strspn(line, " \t"); *line == '>' && depth-- > 0;)
        line += 1 + strspn(line + 1, " \t");
    return line;
}

/* The line that closes a $$ which this one leaves open, or NULL. */
static char **formula_end(char **line, size_t depth)
{
    const char *text = past_margin(*line, depth), *dollars = strstr(text, "$$");
    if (!dollars || strstr(dollars + 2, "$$") || strchr(text, '`'))
        return NULL;
    bool starts_line = text + strspn(text, "-*+0123456789.) ") == dollars;
    for (line++; *line; line++) {
        text = past_margin(*line, depth);
        if (!*text || strchr(text, '`') || strstr(text, "~~~"))
            return NULL;
        if (strstr(text, "$$"))
            return starts_line || g_str_has_prefix(text, "$$") ? line : NULL;
    }
    return NULL;
}

/* Blocks are found before formulas, so a line of one that starts with + would be a list's item. A
 * mark before it keeps it in its paragraph. */
static char *mark_formula_lines(const char *text)
{
    if (!strstr(text, "$$"))
        return g_strdup(text);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        size_t depth = 0;
        while (*past_margin(*line, depth) == '>' && depth < MAX_NESTING)
            depth++;
        for (char **end = formula_end(line, depth); end && line < end;) {
            g_autofree char *old = *++line;
            const char *own = past_margin(old, depth);
            *line = g_strdup_printf("%.*s" LETTER_MARK "%s", (int)(own - old), old, own);
        }
    }
    return g_strjoinv("\n", lines);
}

static cmark_node *parse(const char *text)
{
    cmark_parser *parser =
        cmark_parser_new(CMARK_OPT_FOOTNOTES | CMARK_OPT_STRIKETHROUGH_DOUBLE_TILDE);
    cmark_parser_attach_syntax_extension(parser, our_extension());
    static const char *const extensions[] = {"table", "strikethrough", "tasklist", "autolink"};
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++)
        cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension(extensions[i]));
    cmark_parser_feed(parser, text, strlen(text));
    cmark_node *root = cmark_parser_finish(parser);
    cmark_parser_free(parser);
    return root;
}

cmark_node *markdown_parse(const char *text)
{
    g_autofree char *whole_formulas = mark_formula_lines(text);
    g_autofree char *marked = chinese_mark_emphasis(whole_formulas);
    /* cmark-gfm keeps its extensions' characters in a global table while it parses. */
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    cmark_node *root = parse(marked);
    pthread_mutex_unlock(&lock);
    return root;
}
