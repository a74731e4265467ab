/* The weave stage: a Book and its Results to HTML. Equal inputs give equal bytes. */
#ifndef CLBOOK_WEAVE_H
#define CLBOOK_WEAVE_H

#include "book.h"
#include "results.h"

typedef enum { PAPER_NONE, PAPER_EPUB, PAPER_PDF } Paper;

typedef struct {
    const char *folder;        /* "book" or "book/live" */
    const char *kit;           /* where the runtime is, for the commands that the pages show */
    GPtrArray *views;          /* Results, for the device switch; the first is shown at first */
    const LessonRecord *trial; /* a reader's own runs of one lesson, or NULL */
    GHashTable *files;         /* a path in it to a GString that was made elsewhere; or NULL */
    GHashTable *playable;      /* the Runs and Blocks that its pages can run; or NULL */
    Paper paper; /* with one, it is a manuscript.LANGUAGE.html of the first view, and no pages */
    char **only; /* the slugs of a manuscript's chapters, or NULL for all */
} Edition;

/* Writes the edition and removes its stale files. If the pages hold a mistake, such as a reference
 * to a value that no run reported, adds it to book->mistakes, writes nothing and returns false. */
bool weave_edition(Book *book, const Edition *edition);

/* The same for one chapter's pages, leaving the rest of the edition as it is. */
bool weave_one_chapter(Book *book, const Edition *edition, const Chapter *only);

/* A piece of a page, to put in place of the element at `anchor`. */
typedef struct {
    const char *anchor;
    const char *markup;
} Patch;

/* The figures of a page that draw on edition->trial, with its results beside the book's. A picture
 * is shown even if its run failed. Returns Patches, in the book's pool. */
GPtrArray *weave_comparisons(Book *book, const Edition *edition, const Page *page);

#endif
