/* What the files of the extract stage share. */
#ifndef CLBOOK_EXTRACT_INTERNAL_H
#define CLBOOK_EXTRACT_INTERNAL_H

#include "extract/extract.h"

/* fragments.c: reports undefined and cyclic fragments and files past the limits, without expanding
 * anything. Returns whether expanding is safe. */
bool fragments_check(Book *book);

/* Where a stretch of one block's lines begins in an expanded file. Lines count from 0. */
typedef struct {
    const Block *block;
    guint line;
    const char *indent; /* if a fragment begins here; otherwise NULL */
    guint end;          /* the line after that fragment */
} Seam;

/* guards.c: the path of each header that needs a guard, to its macro. */
GHashTable *guards_choose(Book *book);

/* layout.c: adds comments, blank lines and the guard, if any, to a C file with a heading. */
void layout_file(Book *book, TangledFile *file, const GArray *seams, const char *guard);

/* programs.c: finds the files that steps, exercises and links name. */
void programs_resolve(Book *book, Chapter *chapter);

/* uses.c: fills in what each of the chapter's files names; and, once every chapter has that, its
 * uses and code hash. */
void uses_find_named(Book *book, Chapter *chapter);
void uses_collect(Book *book, Chapter *chapter);

#endif
