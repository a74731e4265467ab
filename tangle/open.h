/* How every command and job begins: the chapters, read and tangled to disk. */
#ifndef CLBOOK_OPEN_H
#define CLBOOK_OPEN_H

#include "book.h"

/* Locks the book, reads it and tangles it to disk. After mistakes, prints them and returns NULL.
 * `only` is the slugs in ONLY, or NULL. */
Book *open_book(char **only);

/* Exits if `only` holds something that is not a slug. */
void open_check_only(const Book *book, char **only);

#endif
