/* Writes ustar itself, since no two tar programs share the options for a repeatable archive. */
#include "base/files.h"
#include "base/hash.h"
#include "play/play.h"

#include <gio/gio.h>

#define CACHE "build/modules/archive"

enum { BLOCK = 512, NAME_BYTES = 100, PREFIX_BYTES = 155 };
enum { AT_MODE = 100, AT_SUM = 148, AT_TYPE = 156, AT_MAGIC = 257, AT_PREFIX = 345 };

/* Make takes a file that is dated 1970 for a missing one. */
enum { FIXED_TIME = 946684800 };

static void add_file(GString *tar, const char *top, const char *path)
{
    size_t size = 0;
    g_autofree char *bytes = files_must_read(path, &size);
    g_autofree char *whole = g_build_filename(top, path, NULL);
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
    g_string_append_len(tar, header, BLOCK);
    g_string_append_len(tar, bytes, (gssize)size);
    g_string_append_len(tar, (char[BLOCK]){0}, (gssize)(-size % BLOCK));
}

static void add_folder(GString *tar, const char *top, const char *path)
{
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        add_file(tar, top, path);
        return;
    }
    g_autoptr(GPtrArray) names = files_list(path);
    EACH (char, name, names) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        if (!files_is_litter(name) || g_str_has_prefix(name, ".translated"))
            add_folder(tar, top, inner);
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

GString *play_archive(Pool *pool, const char *name, char **paths)
{
    g_autoptr(GString) tar = g_string_new(NULL);
    for (; *paths; paths++) {
        if (!g_file_test(*paths, G_FILE_TEST_EXISTS))
            die("BOOK_SOURCES names %s, which is not there", *paths);
        add_folder(tar, name, *paths);
    }
    g_string_append_len(tar, (char[2 * BLOCK]){0}, 2 * BLOCK);
    g_autofree char *sum =
        g_compute_checksum_for_string(G_CHECKSUM_MD5, tar->str, (gssize)tar->len);
    const char *cached = pool_printf(pool, CACHE "/%s", sum);
    if (!g_file_test(cached, G_FILE_TEST_EXISTS)) {
        files_remove(CACHE);
        compress(tar, cached);
    }
    size_t size = 0;
    g_autofree char *bytes = files_must_read(cached, &size);
    return g_string_append_len(pool_string(pool), bytes, (gssize)size);
}
