/* Tools that edit the chapters for their author. Each takes a book that has been read, prints what
 * it did, and adds what it refuses to book->mistakes. The book is out of date afterwards. */
#ifndef CLBOOK_AUTHOR_H
#define CLBOOK_AUTHOR_H

#include "book.h"

/* Carries edits in src/ and kernels/ into the blocks of an expanded book. After any refusal it
 * changes nothing. */
void author_stitch(Book *book);

/* Makes the other languages' blocks follow those of `from`. */
void author_sync(Book *book, Chapter *chapter, Lang from);

/* Each language is compared with the book's first; `only` names one of them, or is NULL for all. */

/* Prints each section whose twin is missing or may be out of date, and returns their number. */
int author_list_translations(Book *book, const Chapter *chapter, Lang only);

/* Notes that two languages agree: in the section with this anchor in either, or with NULL in all.
 * Returns the number of sections marked. */
int author_mark_translations(Book *book, const Chapter *chapter, Lang only, const char *anchor);

/* Adds a lesson called "slug" or "NNN-slug", with its code in the page of `lang`. A bad or taken
 * name is fatal. */
void author_new_lesson(Book *book, const char *name, Lang lang);

#endif
