/* The export stage: woven pages to EPUB and PDF, through Pandoc. It reads only the pages, as a
 * browser without scripts would show them, so whatever the weave stage can draw is exported. */
#ifndef CLBOOK_EXPORT_H
#define CLBOOK_EXPORT_H

#include "book.h"

#define EXPORT_FOLDER "build/export"
#define EXPORT_PAGES EXPORT_FOLDER "/pages"

typedef enum { EXPORT_EPUB, EXPORT_PDF } ExportFormat;

typedef struct {
    const Book *book;
    ExportFormat format;
    const char *device; /* for the title page; "" if there are no results */
    char **only;        /* the slugs of the chapters to keep, or NULL for all */
} Export;

/* Fatal if a program that the format needs is missing. */
void export_check_programs(ExportFormat format);

/* Turns the edition in EXPORT_PAGES into build/book.LANGUAGE.SUFFIX for each language, and prints
 * their names. A failure is fatal, and leaves the earlier file whole. */
void export_write(const Export *export);

#endif
