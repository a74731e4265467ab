/* Lays out a C file so that it reads well without its chapter: a fragment's name becomes a comment,
 * blank lines set steps and functions apart, and a header gets a guard.
 *
 * Only whole lines are added, and only between statements, so the program's meaning cannot change.
 * Each is marked in file->added, for those who need the blocks' own lines. */
#include "base/lexer.h"
#include "extract/internal.h"

#include <string.h>

enum { MIN_NAMED_LINES = 2, MAX_HEAD_TOKENS = 200 };

/* What the lexer has met before the start of a line. */
typedef struct {
    const char *cursor;
    int braces, brackets;
    char last; /* the last character of code outside a directive */
    bool in_directive;
    bool ended_line; /* the last token was space with a line end in it */
} Scanner;

typedef struct {
    Book *book;
    TangledFile *file;
    Scanner scanner;
    const char *previous; /* the last line that was put */
    guint named_until;    /* the line after the last fragment that got a comment */
    GString *text;
    GArray *origins;
} Layout;

/* The end of a C++ raw string whose prefix is `token`, or NULL if it is none. */
static const char *skip_raw_string(Token token)
{
    const char *quote = token.start + token.length;
    if (token.kind != TOKEN_WORD || token.length > 3 || quote[-1] != 'R' || *quote != '"')
        return NULL;
    g_autofree char *closing =
        g_strdup_printf(")%.*s\"", (int)strcspn(quote + 1, "(\n"), quote + 1);
    const char *end = strstr(quote, closing);
    return end ? end + strlen(closing) : strchr(quote, '\0');
}

static void scan_token(Scanner *scanner)
{
    Token token = lexer_next(&scanner->cursor, SYNTAX_C);
    const char *raw_end = skip_raw_string(token);
    const char *newline =
        token.kind == TOKEN_SPACE ? memchr(token.start, '\n', token.length) : NULL;
    char first = *token.start;
    if (raw_end)
        scanner->cursor = raw_end;
    if (newline)
        scanner->cursor = newline + 1;
    scanner->ended_line = newline && !(newline == token.start && newline[-1] == '\\');
    scanner->in_directive = first == '#' || (scanner->in_directive && !scanner->ended_line);
    if (token.kind == TOKEN_SPACE || token.kind == TOKEN_COMMENT || scanner->in_directive)
        return;
    scanner->braces += (first == '{') - (first == '}');
    scanner->brackets += (first == '(' || first == '[') - (first == ')' || first == ']');
    scanner->last = first;
}

/* Whether `line` starts outside any statement, comment, string and directive. */
static bool is_between_statements(Scanner *scanner, const char *line)
{
    while (scanner->cursor < line)
        scan_token(scanner);
    return scanner->cursor == line && scanner->ended_line && scanner->brackets == 0 &&
           strchr(";{}", scanner->last);
}

static bool starts_with(const char *line, const char *word)
{
    return g_str_has_prefix(line + strspn(line, " \t"), word);
}

static bool is_comment(const char *line)
{
    return starts_with(line, "//") || starts_with(line, "/*") || starts_with(line, "*/") ||
           starts_with(line, "* ");
}

/* Whether the code at `line` has a body, as a function or a struct does. */
static bool starts_definition(const char *line)
{
    for (int i = 0; i < MAX_HEAD_TOKENS && *line; i++) {
        char first = *lexer_next(&line, SYNTAX_C).start;
        if (strchr("{;#", first))
            return first == '{';
    }
    return false;
}

static void put_line(Layout *layout, const char *line, Origin origin, bool added)
{
    g_string_append_len(layout->text, line, (gssize)strcspn(line, "\n") + 1);
    g_array_append_val(layout->origins, origin);
    g_array_append_val(layout->file->added, added);
    layout->previous = line;
}

static void add_line(Layout *layout, const char *line, Origin origin)
{
    put_line(layout, line, origin, true);
}

/* Adds a blank line before `next`, unless the two lines belong together or are already apart. */
static void set_apart(Layout *layout, const char *next, Origin origin)
{
    const char *previous = layout->previous;
    bool opens = layout->scanner.last == '{' || is_comment(previous) ||
                 starts_with(previous, "#if") || starts_with(previous, "#el") ||
                 starts_with(previous, "#pragma unroll");
    bool closes = starts_with(next, "}") || starts_with(next, "else") ||
                  starts_with(next, "#endif") || starts_with(next, "#el");
    if (!opens && !closes && !starts_with(previous, "\n") && !starts_with(next, "\n"))
        add_line(layout, "\n", origin);
}

/* A name helps for a step of a function, and for code from another chapter. A definition names
 * itself, and an author's comment says more. */
static const char *comment_for(const Layout *layout, const Seam *seam, const char *line)
{
    const Block *block = seam->block;
    Pool *pool = layout->book->pool;
    if (!seam->indent || seam->end - seam->line < MIN_NAMED_LINES || strpbrk(block->name, "\\?"))
        return NULL;
    if (block->chapter != layout->file->chapter)
        return pool_printf(pool, "%s// %s, from the chapter \"%s\"\n", seam->indent, block->name,
                           block->chapter->slug);
    if (layout->scanner.braces <= 0 || is_comment(line) || is_comment(layout->previous))
        return NULL;
    return pool_printf(pool, "%s// %s\n", seam->indent, block->name);
}

static void mark_seam(Layout *layout, const Seam *seam, const char *line)
{
    Origin origin = {seam->block, 0};
    const char *comment = comment_for(layout, seam, line);
    bool after_body = starts_with(layout->previous, "}");
    if (comment || (layout->scanner.braces == 0 && (after_body || starts_definition(line))))
        set_apart(layout, line, origin);
    if (comment) {
        add_line(layout, comment, origin);
        layout->named_until = MAX(layout->named_until, seam->end);
    }
}

static void put_body(Layout *layout, const char *line, const GArray *seams)
{
    const GArray *origins = layout->file->origins;
    guint next = 0;
    for (guint i = 1; i < origins->len; i++, line = strchr(line, '\n') + 1) {
        Origin origin = g_array_index(origins, Origin, i);
        bool is_free = is_between_statements(&layout->scanner, line);
        if (is_free && i == layout->named_until)
            set_apart(layout, line, origin);
        for (; next < seams->len && g_array_index(seams, Seam, next).line == i; next++)
            if (is_free)
                mark_seam(layout, &g_array_index(seams, Seam, next), line);
        put_line(layout, line, origin, false);
    }
}

/* A file that ends inside a comment or a directive would swallow its #endif. */
static bool ends_cleanly(const GString *text)
{
    Scanner scanner = {.cursor = text->str};
    while (*scanner.cursor)
        scan_token(&scanner);
    return scanner.ended_line;
}

void layout_file(Book *book, TangledFile *file, const GArray *seams, const char *guard)
{
    Pool *pool = book->pool;
    g_autoptr(GArray) origins = g_array_new(FALSE, FALSE, sizeof(Origin));
    g_autoptr(GString) text = g_string_new(NULL);
    const char *heading = file->text->str;
    Layout layout = {book, file, {.cursor = heading}, .text = text, .origins = origins};
    Origin top = g_array_index(file->origins, Origin, 0);
    g_array_set_size(file->added, 0);
    put_line(&layout, heading, top, false);
    bool guarded = file->is_guarded = guard && ends_cleanly(file->text);
    if (guarded) {
        add_line(&layout, pool_printf(pool, "#ifndef %s\n", guard), top);
        add_line(&layout, pool_printf(pool, "#define %s\n", guard), top);
        add_line(&layout, "\n", top);
    }
    put_body(&layout, strchr(heading, '\n') + 1, seams);
    if (guarded) {
        Origin bottom = g_array_index(origins, Origin, origins->len - 1);
        add_line(&layout, "\n", bottom);
        add_line(&layout, "#endif\n", bottom);
    }
    g_string_assign(file->text, text->str);
    g_array_append_vals(g_array_set_size(file->origins, 0), origins->data, origins->len);
}

char *extract_plain_text(const TangledFile *file)
{
    GString *plain = g_string_sized_new(file->text->len);
    const char *line = file->text->str;
    for (guint i = 0; i < file->added->len; i++) {
        size_t length = strcspn(line, "\n") + 1;
        if (!g_array_index(file->added, bool, i))
            g_string_append_len(plain, line, (gssize)length);
        line += length;
    }
    return g_string_free(plain, FALSE);
}
