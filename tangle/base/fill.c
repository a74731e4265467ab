#include "base/fill.h"

#include <stdlib.h>
#include <string.h>

bool fill_next(const char **pattern, FillPiece *piece)
{
    const char *text = *pattern;
    *piece = (FillPiece){.text = text};
    for (const char *open = text; (open = strstr(open, "{{")); open++) {
        size_t length = strcspn(open + 2, "{} \n");
        if (length == 0 || length >= sizeof piece->name || strncmp(open + 2 + length, "}}", 2) != 0)
            continue;
        piece->length = (size_t)(open - text);
        memcpy(piece->name, open + 2, length);
        *pattern = open + length + 4;
        return true;
    }
    piece->length = strlen(text);
    *pattern += piece->length;
    return piece->length > 0;
}

const char *fill_lookup(const char *const *pairs, const char *name)
{
    for (; pairs[0]; pairs += 2)
        if (strcmp(pairs[0], name) == 0)
            return pairs[1];
    return NULL;
}

static size_t append(char *out, size_t size, const char *text, size_t length)
{
    if (out)
        memcpy(out + size, text, length);
    return size + length;
}

/* Returns the filled text's length, and writes it unless `out` is NULL. */
static size_t fill_into(char *out, const char *pattern, const char *const *pairs)
{
    size_t size = 0;
    for (FillPiece piece; fill_next(&pattern, &piece);) {
        const char *value = fill_lookup(pairs, piece.name);
        size = append(out, size, piece.text, value ? piece.length : (size_t)(pattern - piece.text));
        if (value)
            size = append(out, size, value, strlen(value));
    }
    return size;
}

char *fill_text(const char *pattern, const char *const *pairs)
{
    char *text = calloc(fill_into(NULL, pattern, pairs) + 1, 1);
    if (!text)
        abort();
    fill_into(text, pattern, pairs);
    return text;
}
