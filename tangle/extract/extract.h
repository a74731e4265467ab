/* The extract stage: a Book's blocks to src/ and kernels/. */
#ifndef CLBOOK_EXTRACT_H
#define CLBOOK_EXTRACT_H

#include "book.h"
#include "judge/judge.h"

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

/* Finds the chapters' lines behind those of tangled files. */
typedef struct {
    const Book *book;
    const TangledFile *kernel; /* what a driver's temporary file holds, or NULL */
    const Chapter *page;       /* whose lines are named by their listings, as "#code.N", or NULL */
} LineMap;

/* For the output of `step`, which may be NULL. */
LineMap extract_line_map(const Book *book, const Step *step);
void extract_locate(const LineMap *map, Spot *spot);

/* `text` with every location replaced. The caller frees it. */
char *extract_map_text(LineMap map, const char *text);

/* The block behind each line of code that a run uses, for the caller to unref. */
GPtrArray *extract_blocks_of_run(const Book *book, const Run *run);

/* The runs that use a listing, in the book's pool. If it is only part of an exercise there are
 * none, and that is stored in `exercise`. */
GPtrArray *extract_runs_for(const Book *book, const Block *listing, const Exercise **exercise);

bool extract_is_for_an_exercise(const TangledFile *file);

#endif
