/* Edits chapter files in place. A file is held as its raw lines, so that its BOM, line ends and
 * trailing spaces survive, and no line moves until the file is put together again. */
#include "author/internal.h"
#include "base/files.h"
#include "extract/extract.h"
#include "read/read.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *raw; /* as it was read, with its end */
    const char *now;
    GString *before; /* lines added ahead of it, or NULL */
} Line;

typedef struct {
    const char *path, *bytes;
    const char *bom;
    GPtrArray *lines; /* Line, and an empty one after the last */
} Draft;

struct Edits {
    Pool *pool;
    GPtrArray *drafts;
};

Edits *edits_new(Pool *pool)
{
    Edits *edits = POOL_NEW(pool, Edits);
    *edits = (Edits){pool, pool_array(pool)};
    return edits;
}

static Draft *draft_of(Edits *edits, const char *path)
{
    EACH (Draft, draft, edits->drafts)
        if (g_str_equal(draft->path, path))
            return draft;
    Pool *pool = edits->pool;
    const char *bytes = pool_take(pool, files_read(path, NULL));
    if (!bytes)
        die("cannot read %s", path);
    Draft *draft = POOL_NEW(pool, Draft);
    *draft = (Draft){path, bytes, g_str_has_prefix(bytes, BOM) ? BOM : "", pool_array(pool)};
    for (const char *at = bytes + strlen(draft->bom);; at += diff_line_length(at)) {
        Line *line = POOL_NEW(pool, Line);
        line->raw = line->now = pool_take(pool, g_strndup(at, diff_line_length(at)));
        g_ptr_array_add(draft->lines, line);
        if (!*at)
            break;
    }
    g_ptr_array_add(edits->drafts, draft);
    return draft;
}

static Line *line_at(Edits *edits, Place place, guint offset)
{
    const GPtrArray *lines = draft_of(edits, place.path)->lines;
    return lines->pdata[MIN((guint)MAX(place.line, 1) - 1 + offset, lines->len - 1)];
}

static Line *closing_line(Edits *edits, const Block *block, guint offset)
{
    return line_at(edits, block->place, diff_lines(edits->pool, block->written)->len + 1 + offset);
}

static const char *line_end(const Line *line)
{
    const char *end = line->raw + strcspn(line->raw, "\r\n");
    return *end ? end : "\n";
}

/* What the lines of a block start with: its opening line's quote marks, and spaces in place of
 * list markers. */
static const char *margin_of(Edits *edits, const Block *block)
{
    GString *margin = pool_string(edits->pool);
    for (const char *at = line_at(edits, block->place, 0)->raw; !strchr("`~", *at); at++) {
        g_string_append_c(margin, *at == '>' || *at == '\t' ? *at : ' ');
        if (*at == '>' && at[1] != ' ' && at[1] != '\t')
            g_string_append_c(margin, ' ');
    }
    return margin->str;
}

static void add_line(Edits *edits, Line *next, const char *margin, const char *text,
                     const char *end)
{
    if (!next->before)
        next->before = pool_string(edits->pool);
    g_autofree char *start = g_strdup(margin);
    g_string_append_printf(next->before, "%s%s%s", *text ? start : g_strchomp(start), text, end);
}

void edits_set_code(Edits *edits, const Block *block, const char *text)
{
    const char *margin = margin_of(edits, block);
    const char *end = line_end(line_at(edits, block->place, 0));
    const GPtrArray *lines = diff_lines(edits->pool, text);
    const GPtrArray *hunks = diff_hunks(edits->pool, diff_lines(edits->pool, block->text), lines);
    EACH (Hunk, hunk, hunks) {
        for (guint i = hunk->old_start; i < hunk->old_end; i++)
            line_at(edits, block->place, i + 1)->now = "";
        for (guint i = hunk->new_start; i < hunk->new_end; i++)
            add_line(edits, line_at(edits, block->place, hunk->old_start + 1), margin,
                     lines->pdata[i], end);
    }
}

/* Where a fence's opening line has its marks, and where its tag. */
static const char *find_marks(const Line *line)
{
    return line->raw + strcspn(line->raw, "`~");
}

static const char *find_tag(const Line *line)
{
    return find_marks(line) + strspn(find_marks(line), "`~");
}

static const char *rest_of_line(Edits *edits, const char *from)
{
    return g_strchomp(pool_copy(edits->pool, from));
}

void edits_copy_tag(Edits *edits, const Block *from, const Block *to)
{
    const char *tag = rest_of_line(edits, find_tag(line_at(edits, from->place, 0)));
    Line *line = line_at(edits, to->place, 0);
    line->now = pool_printf(edits->pool, "%.*s%s%s", (int)(find_tag(line) - line->raw), line->raw,
                            tag, line_end(line));
}

static bool is_blank(const Line *line, const char *also)
{
    const char *rest = line->raw + strspn(line->raw, also);
    return strchr("\r\n", *rest);
}

void edits_remove_block(Edits *edits, const Block *block)
{
    Line *opening = line_at(edits, block->place, 0);
    guint count = diff_lines(edits->pool, block->written)->len + 2;
    for (guint i = 0; i < count; i++)
        line_at(edits, block->place, i)->now = "";

    /* One blank line stays, to keep the neighbours apart; so does a list item's marker. */
    const char *margin = pool_take(
        edits->pool, g_strndup(opening->raw, (size_t)(find_marks(opening) - opening->raw)));
    Line *previous = line_at(edits, (Place){block->place.path, block->place.line - 1}, 0);
    if (margin[strspn(margin, "> \t")] || !is_blank(previous, "> \t"))
        add_line(edits, opening, margin, "", line_end(opening));
    else if (is_blank(line_at(edits, block->place, count), "> \t"))
        previous->now = "";
}

static void add_twin(Edits *edits, const Block *block, Line *next, const char *margin,
                     const char *end)
{
    const Line *opening = line_at(edits, block->place, 0);
    const char *marks = find_marks(opening);
    add_line(edits, next, margin, rest_of_line(edits, marks), end);
    add_line(edits, next, margin,
             pool_take(edits->pool, g_strndup(marks, (size_t)(find_tag(opening) - marks))), end);
}

void edits_add_twin_after(Edits *edits, const Block *block, const Block *neighbour)
{
    const char *margin = margin_of(edits, neighbour);
    const char *end = line_end(line_at(edits, neighbour->place, 0));
    Line *next = closing_line(edits, neighbour, 1);
    add_line(edits, next, margin, "", end);
    add_twin(edits, block, next, margin, end);
}

void edits_add_twin_in_quote(Edits *edits, const Block *block, Place quote, int line)
{
    const Line *first = line_at(edits, quote, 0);
    const char *margin = pool_take(edits->pool, g_strndup(first->raw, strspn(first->raw, "> ")));
    Line *next = line_at(edits, (Place){quote.path, line}, 1);
    add_line(edits, next, margin, "", line_end(first));
    add_twin(edits, block, next, margin, line_end(first));
}

void edits_add_twin_before(Edits *edits, const Block *block, Place place)
{
    const char *end = line_end(line_at(edits, (Place){place.path, 1}, 0));
    Line *next = line_at(edits, place, 0);
    if (!*next->raw)
        add_line(edits, next, "", "", end);
    add_twin(edits, block, next, "", end);
    if (*next->raw)
        add_line(edits, next, "", "", end);
}

static const char *put_together(Pool *pool, const Draft *draft)
{
    GString *text = g_string_append(pool_string(pool), draft->bom);
    EACH (Line, line, draft->lines) {
        if (line->before && text->len > strlen(draft->bom) &&
            !strchr("\r\n", text->str[text->len - 1]))
            g_string_append(text, line_end(draft->lines->pdata[0]));
        if (line->before)
            g_string_append(text, line->before->str);
        g_string_append(text, line->now);
    }
    return text->str;
}

Book *edits_preview(const Edits *edits)
{
    Book *book = book_new();
    EACH (Draft, draft, edits->drafts)
        g_hash_table_insert(book->drafts, pool_copy(book->pool, draft->path),
                            (char *)put_together(book->pool, draft));
    read_book(book);
    extract_expand(book);
    return book;
}

void edits_save(const Edits *edits)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(free);
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    g_autoptr(GString) report = g_string_new(NULL);
    EACH (Draft, draft, edits->drafts) {
        const char *text = put_together(edits->pool, draft);
        if (g_str_equal(text, draft->bytes))
            continue;
        g_autofree char *now = files_read(draft->path, NULL);
        /* A chapter that is a link stays one. */
        char *path = realpath(draft->path, NULL);
        if (!path || g_strcmp0(now, draft->bytes) != 0)
            die("%s was saved meanwhile, so nothing was changed; try again", draft->path);
        g_ptr_array_add(paths, path);
        g_ptr_array_add(texts, (char *)text);
        g_string_append_printf(report, "Changed %s\n", draft->path);
    }
    files_write_together(paths, texts);
    fputs(report->str, stdout);
}
