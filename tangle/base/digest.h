/* The keys of caches in build/, by xxHash. It notices any accidental change. It is no defence
 * against a forger, and may differ between machines, so what is committed or sent uses hash.h. */
#ifndef CLBOOK_DIGEST_H
#define CLBOOK_DIGEST_H

#include <glib.h>
#include <xxhash.h>

/* It starts as {0}. Each piece is added whole, so "a", "bc" differs from "ab", "c". */
typedef XXH128_hash_t Digest;

void digest_add(Digest *digest, const void *bytes, size_t size);

/* NULL counts as "". */
void digest_add_text(Digest *digest, const char *text);

/* A file that cannot be read is fatal, since a change in it would be missed. */
void digest_add_file(Digest *digest, const char *path);

/* In hexadecimal, for the caller to free. */
char *digest_text(Digest digest);

#endif
