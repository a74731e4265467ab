/* Checksums over several pieces of text. */
#ifndef CLBOOK_HASH_H
#define CLBOOK_HASH_H

#include "base/mistakes.h"

#include <glib.h>
#include <string.h>

/* Adds `text` with its NUL, so that "a", "bc" differs from "ab", "c". NULL counts as "". */
static inline void hash_text(GChecksum *hash, const char *text)
{
    if (!text)
        text = "";
    g_checksum_update(hash, (const guchar *)text, (gssize)strlen(text) + 1);
}

/* Adds a file's contents. One that cannot be read is fatal, since a change in it would be missed.
 */
static inline void hash_file(GChecksum *hash, const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GMappedFile) mapped = g_mapped_file_new(path, FALSE, &error);
    if (!mapped)
        die("cannot read %s: %s", path, error->message);
    if (g_mapped_file_get_length(mapped) > 0)
        g_checksum_update(hash, (const guchar *)g_mapped_file_get_contents(mapped),
                          (gssize)g_mapped_file_get_length(mapped));
}

#endif
