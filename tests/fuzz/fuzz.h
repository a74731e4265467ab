/* What the libFuzzer targets share. A broken promise aborts, as a sanitizer's finding does. */
#ifndef FUZZ_H
#define FUZZ_H

#include "book.h"
#include "results_json.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A book whose one chapter, "t", is this Markdown, read and expanded. The caller frees it. The
 * first call moves to the empty book that FUZZ_BOOK names. */
Book *fuzz_read(const char *markdown);

/* Makes the book's pages with these results, in memory only. */
void fuzz_weave(Book *book, Results *results);

#endif
