/* The handout: a copy of a book's sources from which no solution can be had. */
#ifndef CLBOOK_HANDOUT_H
#define CLBOOK_HANDOUT_H

#include "book.h"

/* All in the book's pool. */
typedef struct {
    Book *book;
    GHashTable *blocks; /* the set of withheld blocks, twins included */
    GHashTable *texts;  /* the path of a page or an included file, to what is left of it */
    GHashTable *spaced; /* the same with every line where it was, for mistakes to point at */
} Withheld;

/* withhold.c: takes out each [!SOLUTION], each NAME.solution.cl, and what only they use. */
Withheld handout_withhold(Book *book);

/* ---- gather.c ---- */

/* Writes what students get into `folder`: the chapters, what they use, and `sources`. It writes
 * nothing, and reports why, if the rest of the book needs something that is withheld. */
bool handout_gather(const Withheld *withheld, char **sources, const char *folder);

/* Call it in that folder: drops the recorded results of withheld code. */
void handout_trim_recordings(const Withheld *withheld);

#endif
