/* Writes ustar itself, since no two tar programs share the options for a repeatable archive. */
#include "base/digest.h"
#include "base/files.h"
#include "play/play.h"

#include <gio/gio.h>

#define CACHE "build/modules/archive"

enum { BLOCK = 512, NAME_BYTES = 100, PREFIX_BYTES = 155 };
enum { AT_MODE = 100, AT_SUM = 148, AT_TYPE = 156, AT_MAGIC = 257, AT_PREFIX = 345 };

/* Make takes a file that is dated 1970 for a missing one. */
enum { FIXED_TIME = 946684800 };

typedef struct {
    const char *top;
    Digest digest;
    GString *bytes; /* NULL if only the digest is wanted */
} Tar;

static void append(Tar *tar, const char *bytes, size_t size)
{
    digest_add(&tar->digest, bytes, size);
    if (tar->bytes)
        g_string_append_len(tar->bytes, bytes, (gssize)size);
}

static void add_file(Tar *tar, const char *path)
{
    size_t size = 0;
    g_autofree char *bytes = files_must_read(path, &size);
    g_autofree char *whole = g_build_filename(tar->top, path, NULL);
    const char *name = strrchr(whole, '/') + 1;
    if (strlen(name) > NAME_BYTES || name - whole > PREFIX_BYTES || strstr(whole, "../"))
        die("BOOK_SOURCES names %s, which is outside the book or too long a name for an archive",
            path);
    char header[BLOCK] = "";
    strncpy(header, name, NAME_BYTES + 1);
    memcpy(header + AT_PREFIX, whole, (size_t)(name - whole - 1));
    /* The mode, owner, group, size and time; and spaces in place of the checksum. */
    g_snprintf(header + AT_MODE, AT_TYPE - AT_MODE + 2, "%07o %07o %07o %011zo %011o %8s0",
               g_str_has_prefix(bytes, "#!") ? 0755 : 0644, 0, 0, size, FIXED_TIME, "");
    memcpy(header + AT_MAGIC, (char[]){'u', 's', 't', 'a', 'r', 0, '0', '0'}, 8);
    unsigned sum = 0;
    for (size_t i = 0; i < BLOCK; i++)
        sum += (guchar)header[i];
    g_snprintf(header + AT_SUM, 7, "%06o", sum);
    append(tar, header, BLOCK);
    append(tar, bytes, size);
    append(tar, (char[BLOCK]){0}, -size % BLOCK);
}

static void add_folder(Tar *tar, const char *path)
{
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        add_file(tar, path);
        return;
    }
    g_autoptr(GPtrArray) names = files_list(path);
    EACH (char, name, names) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        if (!files_is_litter(name) || g_str_has_prefix(name, ".translated"))
            add_folder(tar, inner);
    }
}

static void compress(const GString *tar, const char *path)
{
    g_autoptr(GZlibCompressor) gzip = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1);
    g_autoptr(GOutputStream) memory = g_memory_output_stream_new_resizable();
    g_autoptr(GOutputStream) stream = g_converter_output_stream_new(memory, G_CONVERTER(gzip));
    g_autoptr(GError) error = NULL;
    if (!g_output_stream_write_all(stream, tar->str, tar->len, NULL, NULL, &error) ||
        !g_output_stream_close(stream, NULL, &error))
        die("cannot compress the sources: %s", error->message);
    files_write(path, g_memory_output_stream_get_data(G_MEMORY_OUTPUT_STREAM(memory)),
                g_memory_output_stream_get_data_size(G_MEMORY_OUTPUT_STREAM(memory)));
}

/* Returns where this archive is cached, and appends it to `bytes` unless that is NULL. */
static const char *gather(Pool *pool, const char *name, char **paths, GString *bytes)
{
    Tar tar = {.top = name, .bytes = bytes};
    for (; *paths; paths++) {
        if (!g_file_test(*paths, G_FILE_TEST_EXISTS))
            die("BOOK_SOURCES names %s, which is not there", *paths);
        add_folder(&tar, *paths);
    }
    append(&tar, (char[2 * BLOCK]){0}, 2 * (size_t)BLOCK);
    return pool_printf(pool, CACHE "/%s", pool_take(pool, digest_text(tar.digest)));
}

GString *play_archive(Pool *pool, const char *name, char **paths)
{
    const char *cached = gather(pool, name, paths, NULL);
    if (!g_file_test(cached, G_FILE_TEST_EXISTS)) {
        g_autoptr(GString) tar = g_string_new(NULL);
        cached = gather(pool, name, paths, tar);
        files_remove(CACHE);
        compress(tar, cached);
    }
    size_t size = 0;
    g_autofree char *bytes = files_must_read(cached, &size);
    return g_string_append_len(pool_string(pool), bytes, (gssize)size);
}
