/* Make goes by files' times, which an archive or an upgrade can set back. So each recipe lists what
 * it read, system headers and libraries included, and this keeps a hash of those beside the list.
 * An output whose hash no longer holds is removed before Make looks. */
#include "base/files.h"
#include "base/hash.h"
#include "run/internal.h"

#include <string.h>

#define NOTES "build/obj/made/"

static char *note_path(const char *output, const char *suffix)
{
    g_autofree char *name = g_strdelimit(g_strdup(output), "/", '@');
    return g_strconcat(NOTES, name, suffix, NULL);
}

/* What Make itself builds has a note of its own, and a compiler's temporary files are gone. */
static void hash_input(GChecksum *hash, const char *path)
{
    static GHashTable *known;
    if (!known)
        known = g_hash_table_new(g_str_hash, g_str_equal);
    if (g_str_has_prefix(path, "build/obj/") || g_str_has_prefix(path, "build/bin/"))
        return;
    const char *sum = g_hash_table_lookup(known, path);
    if (!sum && g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        g_autoptr(GChecksum) own = g_checksum_new(G_CHECKSUM_SHA1);
        hash_file(own, path);
        sum = g_intern_string(g_checksum_get_string(own));
        if (g_str_has_prefix(path, "/usr/") || g_str_has_prefix(path, "/lib"))
            g_hash_table_insert(known, (char *)g_intern_string(path), (char *)sum);
    }
    hash_text(hash, sum);
}

/* The list holds Make's rules, where a space is "\ ", and a linker's lines, where it is plain. */
static char *hash_inputs(const char *output)
{
    g_autofree char *path = note_path(output, ".inputs");
    g_autofree char *text = files_read(path, NULL);
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA256);
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", -1);
    for (char **line = lines; *line; line++) {
        if (strchr(*line, ' '))
            hash_input(hash, *line);
        g_autoptr(GString) word = g_string_new(NULL);
        for (const char *at = *line;; at++) {
            if (*at && !strchr(" ()", *at)) {
                g_string_append_c(word, *(at += *at == '\\' && at[1]));
                continue;
            }
            if (word->len > 0)
                hash_input(hash, word->str);
            g_string_truncate(word, 0);
            if (!*at)
                break;
        }
    }
    return g_strdup(g_checksum_get_string(hash));
}

/* Those of lessons outside `slugs` are left alone. */
static GPtrArray *noted_outputs(const char *slugs)
{
    GPtrArray *outputs = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *padded = g_strdup_printf(" %s ", slugs);
    g_autoptr(GPtrArray) names = files_list(NOTES);
    EACH (char, name, names) {
        if (!g_str_has_suffix(name, ".inputs"))
            continue;
        *strrchr(g_strdelimit(name, "@", '/'), '.') = '\0';
        const char *slug =
            g_str_has_prefix(name, "build/bin/") ? name + strlen("build/bin/") : NULL;
        g_autofree char *word =
            slug ? g_strdup_printf(" %.*s ", (int)strcspn(slug, "/"), slug) : NULL;
        if (!word || strstr(padded, word))
            g_ptr_array_add(outputs, g_strdup(name));
    }
    return outputs;
}

char *stamps_read(const char *output)
{
    g_autofree char *path = note_path(output, ".stamp");
    return files_read(path, NULL);
}

bool run_was_made_from(const char *binary, const char *part)
{
    g_autofree char *path = note_path(binary, ".inputs");
    g_autofree char *inputs = files_read(path, NULL);
    return inputs && strstr(inputs, part);
}

void stamps_remove_stale(const char *slugs)
{
    g_autoptr(GPtrArray) outputs = noted_outputs(slugs);
    EACH (char, output, outputs) {
        g_autofree char *old = stamps_read(output);
        g_autofree char *now = old ? hash_inputs(output) : NULL;
        if (!old || !g_str_equal(old, now))
            files_remove(output);
    }
}

void stamps_write(const char *slugs)
{
    g_autoptr(GPtrArray) outputs = noted_outputs(slugs);
    EACH (char, output, outputs) {
        g_autofree char *path = note_path(output, ".stamp");
        if (g_file_test(path, G_FILE_TEST_EXISTS) || !g_file_test(output, G_FILE_TEST_EXISTS))
            continue;
        g_autofree char *sum = hash_inputs(output);
        files_write_text(path, sum);
    }
}
