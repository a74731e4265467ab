/* The mixing is that of Austin Appleby's MurmurHash3, with the digest so far as the seed. */
#include "base/digest.h"
#include "base/mistakes.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static const guint64 FIRST = 0x87c37b91114253d5U, SECOND = 0x4cf5ad432745937fU;

static guint64 rotate(guint64 word, int bits)
{
    return word << bits | word >> (64 - bits);
}

static Digest absorb(Digest digest, const guint64 words[2])
{
    digest.low ^= rotate(words[0] * FIRST, 31) * SECOND;
    digest.low = (rotate(digest.low, 27) + digest.high) * 5 + 0x52dce729;
    digest.high ^= rotate(words[1] * SECOND, 33) * FIRST;
    digest.high = (rotate(digest.high, 31) + digest.low) * 5 + 0x38495ab5;
    return digest;
}

static guint64 avalanche(guint64 word)
{
    word = (word ^ word >> 33) * 0xff51afd7ed558ccdU;
    word = (word ^ word >> 33) * 0xc4ceb9fe1a85ec53U;
    return word ^ word >> 33;
}

void digest_add(Digest *digest, const void *bytes, size_t size)
{
    Digest state = *digest;
    guint64 words[2];
    const char *at = bytes;
    for (size_t left = size / sizeof words; left > 0; left--, at += sizeof words)
        state = absorb(state, memcpy(words, at, sizeof words));
    memset(words, 0, sizeof words);
    state = absorb(state, memcpy(words, at, size % sizeof words));
    state = absorb(state, (guint64[]){size, size});
    digest->low = avalanche(state.low) + avalanche(state.high);
    digest->high = digest->low + avalanche(state.high);
}

void digest_add_text(Digest *digest, const char *text)
{
    digest_add(digest, text ? text : "", text ? strlen(text) : 0);
}

void digest_add_file(Digest *digest, const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        die("cannot read %s: %s", path, g_strerror(errno));
    char piece[1 << 16];
    for (size_t size = sizeof piece; size == sizeof piece;) {
        size = fread(piece, 1, sizeof piece, file);
        if (ferror(file))
            die("cannot read %s: %s", path, g_strerror(errno));
        digest_add(digest, piece, size);
    }
    fclose(file);
}

char *digest_text(Digest digest)
{
    return g_strdup_printf("%016llx%016llx", (unsigned long long)digest.high,
                           (unsigned long long)digest.low);
}
