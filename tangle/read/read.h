/* The read stage: chapters/ to a Book. It writes nothing. */
#ifndef CLBOOK_READ_H
#define CLBOOK_READ_H

#include "base/lexer.h"
#include "book.h"

/* Reads every chapter into a new book. Mistakes go to book->mistakes, and reading goes on. */
void read_book(Book *book);

/* The length of a line without the trailing spaces that reading drops. */
size_t source_trimmed_length(const char *line, size_t length);

/* A text file as reading sees it: no BOM, plain line ends. "" after a mistake. */
const char *source_load_plain(Book *book, const char *path);

/* The slug in a folder name like "140-vector-add", or NULL. */
const char *folders_slug(const char *name);

/* The rules by which blocks are twins: the key that their tags must share, the syntax that says
 * what a comment is, and what two runs must agree on. */
const char *twins_tag_key(Pool *pool, const Block *block);
Syntax twins_syntax(const Block *block);
bool twins_is_empty(const Block *block);
bool twins_same_settings(const Run *a, const Run *b);

#endif
