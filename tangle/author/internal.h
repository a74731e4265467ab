/* What the authoring tools share. */
#ifndef CLBOOK_AUTHOR_INTERNAL_H
#define CLBOOK_AUTHOR_INTERNAL_H

#include "author/author.h"

#define BOM "\xEF\xBB\xBF"

/* ---- diff.c ---- */

/* The old items [old_start, old_end) give way to the new ones [new_start, new_end). */
typedef struct {
    guint old_start, old_end, new_start, new_end;
} Hunk;

/* The hunks, in order, that turn one array of strings into the other. */
GPtrArray *diff_hunks(Pool *pool, const GPtrArray *old, const GPtrArray *new);

/* The lines of a text, without their ends (LF, CRLF or CR) or trailing spaces. */
GPtrArray *diff_lines(Pool *pool, const char *text);

/* The length of the first line of a text, with its end. */
size_t diff_line_length(const char *text);

/* From 0 to 1: how much of two strings is a common start or end. */
double diff_likeness(const char *a, const char *b);

/* ---- edits.c: changes to chapter files, by the line numbers that the book was read with. Every
 * other byte stays, and new lines take the line end and container of their neighbours. ---- */

typedef struct Edits Edits;

Edits *edits_new(Pool *pool);
void edits_set_code(Edits *edits, const Block *block, const char *text);
void edits_copy_tag(Edits *edits, const Block *from, const Block *to);
void edits_remove_block(Edits *edits, const Block *block);

/* Adds an empty twin of `block`: after another block and in its quote or list item, or outside any
 * container and before a line, which may be past the last. */
void edits_add_twin_after(Edits *edits, const Block *block, const Block *neighbour);
void edits_add_twin_before(Edits *edits, const Block *block, Place place);

/* The same, after a line of the quote that starts at `quote`. */
void edits_add_twin_in_quote(Edits *edits, const Block *block, Place quote, int line);

/* The book as it would be after the edits, expanded. The caller frees it. */
Book *edits_preview(const Edits *edits);
void edits_save(const Edits *edits);

/* ---- follow.c ---- */

/* `copy` with the code of `source` and its own comments. `old_source` is what the copy was
 * translated from, or NULL if that is not known. */
const char *follow_code(Pool *pool, const char *copy, const char *source, const char *old_source,
                        const Block *block);

/* ---- sections.c ---- */

/* The headings that start a page's sections, and how many of them stand before a line. */
GPtrArray *sections_headings(Pool *pool, const Page *page);
guint sections_count_before(const GPtrArray *headings, int line);

/* ---- placing.c ---- */

typedef struct {
    const Block *block, *twin;
} Twins;

/* Adds an empty twin of `block` to another language's page, between the twins of the nearest
 * paired blocks, which are NULL where there is none. */
void placing_add_twin(Pool *pool, Edits *edits, const Block *block, const Page *to, Twins before,
                      Twins after);

/* ---- carry.c ---- */

/* One place where a block was expanded, and what the block would hold to give the lines there. */
typedef struct {
    const Block *block;
    const char *text;
    Place place; /* in the tangled file */
} Carried;

/* A tangled file's lines without the comment that names its chapter. */
GPtrArray *carry_lines(Pool *pool, const TangledFile *file, const char *text);

/* Works out what each block of `file` must become for it to tangle as `edited`, and returns an
 * array of Carried. An edit with no single home is a mistake. */
GPtrArray *carry_edits(Book *book, const TangledFile *file, const char *edited);

#endif
