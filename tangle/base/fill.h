/* Fills in the {{placeholders}} of words and markup. This needs only libc, so that it also runs in
 * the page. */
#ifndef CLBOOK_FILL_H
#define CLBOOK_FILL_H

#include <stdbool.h>
#include <stddef.h>

/* A stretch of a pattern's own text, and the placeholder after it. */
typedef struct {
    const char *text;
    size_t length;
    char name[64]; /* "" when no placeholder follows */
} FillPiece;

/* Reads the piece at *pattern, which moves past it. Returns false at the end. */
bool fill_next(const char **pattern, FillPiece *piece);

/* The value of `name` in `pairs`, which is name, value, ..., NULL; or NULL if it is not there. */
const char *fill_lookup(const char *const *pairs, const char *name);

/* `pattern` with each placeholder replaced by its value, or left as it is if it has none. A value
 * is never read as a pattern. The caller frees the result. */
#define FILL_TEXT(pattern, ...) fill_text(pattern, (const char *[]){__VA_ARGS__, NULL})
char *fill_text(const char *pattern, const char *const *pairs);

#endif
