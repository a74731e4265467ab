/* The extract stage: a Book's blocks to src/ and kernels/. */
#ifndef CLBOOK_EXTRACT_H
#define CLBOOK_EXTRACT_H

#include "book.h"

enum { MAX_TANGLED_MIB = 16 };

/* Tangles in memory. Fills in each chapter's files, uses and code hash, and the files that its
 * steps and exercises name. Mistakes go to book->mistakes. */
void extract_expand(Book *book);

/* Makes src/ and kernels/ match the book. If that would lose an edit made by hand, it adds a
 * mistake for each such file, writes nothing and returns false. */
bool extract_write(Book *book);

/* Whether `data` is what the last tangling left in this file. */
bool extract_was_tangled(const TangledFile *file, const char *data, size_t size);

/* The comment that a file starts with, which the caller frees, or NULL if it can have none. */
char *extract_heading(const TangledFile *file);

/* A file without the lines that were added to lay it out. The caller frees it. */
char *extract_plain_text(const TangledFile *file);

/* `text` with each location in a tangled file replaced by its chapter's line. A location in a
 * driver's temporary file is taken to mean the kernel file that `program`, a tangled path or NULL,
 * names. The caller frees the result. */
char *extract_map_lines(const Book *book, const char *program, const char *text);

/* The same for a step's output, where an argument may name the kernel file. */
char *extract_map_step(const Book *book, const Step *step, const char *text);

/* The paths of the files that a tangled file's string literals name, for the caller to unref. */
GPtrArray *extract_files_named_by(const Book *book, const TangledFile *file);

#endif
