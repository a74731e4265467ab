/* Make goes by files' times, which an archive or an upgrade can set back. So each recipe lists what
 * it read, system headers and libraries included, and this keeps a hash of those beside the list.
 * An output whose hash no longer holds is removed before Make looks. */
#include "base/digest.h"
#include "base/files.h"
#include "run/internal.h"

#include <string.h>

#define NOTES "build/obj/made/"

static char *note_path(const char *output, const char *suffix)
{
    g_autofree char *name = g_strdelimit(g_strdup(output), "/", '@');
    return g_strconcat(NOTES, name, suffix, NULL);
}

/* Most outputs share most of their inputs, so each is read once in a pass over the outputs. */
static GHashTable *new_pass(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

/* What Make itself builds has a note of its own, and a compiler's temporary files are gone. */
static void hash_input(Digest *hash, GHashTable *pass, const char *path)
{
    static GHashTable *of_system;
    if (!of_system)
        of_system = new_pass();
    if (g_str_has_prefix(path, "build/obj/") || g_str_has_prefix(path, "build/bin/"))
        return;
    Digest *own = g_hash_table_lookup(of_system, path);
    if (!own && !(own = g_hash_table_lookup(pass, path))) {
        bool is_file = g_file_test(path, G_FILE_TEST_IS_REGULAR);
        bool lasts = is_file && (g_str_has_prefix(path, "/usr/") || g_str_has_prefix(path, "/lib"));
        own = g_new0(Digest, 1);
        if (is_file)
            digest_add_file(own, path);
        g_hash_table_insert(lasts ? of_system : pass, g_strdup(path), own);
    }
    digest_add(hash, own, sizeof *own);
}

/* Ends the word at the cursor in place, and moves past it. NULL at the end of the line. */
static char *take_word(char **cursor)
{
    char *word = *cursor + strspn(*cursor, " ()"), *end = word, *at = word;
    for (; *at && *at != ' ' && *at != '(' && *at != ')'; at++)
        *end++ = *(at += *at == '\\' && at[1]);
    *cursor = *at ? at + 1 : at;
    *end = '\0';
    return *word ? word : NULL;
}

/* The list holds Make's rules, where a space is "\ ", and a linker's lines, where it is plain. */
static GPtrArray *listed_inputs(Pool *pool, const char *output)
{
    g_autofree char *path = note_path(output, ".inputs");
    char *text = pool_take(pool, files_read(path, NULL));
    GPtrArray *inputs = pool_array(pool);
    for (char *rest = NULL, *line = text ? strtok_r(text, "\n", &rest) : NULL; line;
         line = strtok_r(NULL, "\n", &rest)) {
        if (strchr(line, ' ') && !g_str_has_suffix(line, " \\"))
            g_ptr_array_add(inputs, pool_copy(pool, line));
        for (char *word = NULL; (word = take_word(&line));)
            g_ptr_array_add(inputs, word);
    }
    return inputs;
}

static char *hash_inputs(GHashTable *pass, const char *output)
{
    g_autoptr(Pool) pool = pool_new();
    Digest hash = {0};
    const GPtrArray *inputs = listed_inputs(pool, output);
    EACH (char, path, inputs)
        hash_input(&hash, pass, path);
    return digest_text(hash);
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
    g_autoptr(GHashTable) pass = new_pass();
    EACH (char, output, outputs) {
        g_autofree char *old = stamps_read(output);
        g_autofree char *now = old ? hash_inputs(pass, output) : NULL;
        if (!old || !g_str_equal(old, now))
            files_remove(output);
    }
}

void stamps_write(const char *slugs)
{
    g_autoptr(GPtrArray) outputs = noted_outputs(slugs);
    g_autoptr(GHashTable) pass = new_pass();
    EACH (char, output, outputs) {
        g_autofree char *path = note_path(output, ".stamp");
        if (g_file_test(path, G_FILE_TEST_EXISTS) || !g_file_test(output, G_FILE_TEST_EXISTS))
            continue;
        g_autofree char *sum = hash_inputs(pass, output);
        files_write_text(path, sum);
    }
}
