#include "base/digest.h"
#include "base/mistakes.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

void digest_add(Digest *digest, const void *bytes, size_t size)
{
    Digest both[] = {*digest, XXH3_128bits(bytes, size)};
    *digest = XXH3_128bits(both, sizeof both);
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
    return g_strdup_printf("%016llx%016llx", (unsigned long long)digest.high64,
                           (unsigned long long)digest.low64);
}
