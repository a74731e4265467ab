/* The export stage: a Book and its Results to EPUB and PDF. The weave stage writes a manuscript in
 * each language, and Pandoc converts it. */
#ifndef CLBOOK_EXPORT_H
#define CLBOOK_EXPORT_H

#include "weave/weave.h"

/* Fatal if a program that the format needs is missing. */
void export_check_programs(Paper format);

/* Writes build/book.LANGUAGE.SUFFIX for each language, from the edition's first view, and prints
 * their names. Returns false after a mistake in the book. Any other failure is fatal, and leaves
 * the earlier files whole. */
bool export_write(Book *book, Edition edition);

#endif
