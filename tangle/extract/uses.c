/* Works out which files a lesson's runs depend on: its own tangled files and data, and whatever
 * its arguments and string literals name, such as another lesson's header or kernel. */
#include "base/files.h"
#include "base/hash.h"
#include "base/lexer.h"
#include "extract/internal.h"

#include <string.h>

/* `name`, seen from `folder`, if it is a tangled file or one of the author's. Otherwise NULL. */
static char *known_file(const Book *book, const char *folder, const char *name)
{
    if (g_path_is_absolute(name) || !strchr(name, '.'))
        return NULL;
    g_autofree char *base = g_build_filename("/", folder, NULL);
    g_autofree char *full = g_canonicalize_filename(name, base);
    const char *path = full + 1;
    if (g_hash_table_contains(book->files, path) ||
        (g_str_has_prefix(path, "chapters/") && g_file_test(path, G_FILE_TEST_IS_REGULAR)))
        return g_strdup(path);
    return NULL;
}

GPtrArray *extract_files_named_by(const Book *book, const TangledFile *file)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *folder = g_path_get_dirname(file->path);
    const char *cursor = file->text->str;
    for (Token token; (token = lexer_next(&cursor, SYNTAX_C)).kind != TOKEN_END;) {
        if (token.kind != TOKEN_STRING || token.length < 3)
            continue;
        g_autofree char *name = g_strndup(token.start + 1, token.length - 2);
        char *path = known_file(book, folder, name);
        if (path || (path = known_file(book, "", name)))
            g_ptr_array_add(paths, path);
    }
    return paths;
}

static void use(Book *book, Chapter *chapter, GHashTable *seen, const char *path)
{
    if (g_hash_table_contains(seen, path))
        return;
    char *kept = pool_copy(book->pool, path);
    g_hash_table_add(seen, kept);
    g_ptr_array_add(chapter->uses, kept);
}

static bool is_for_an_exercise(const TangledFile *file)
{
    const Page *page = book_page(file->chapter, LANG_EN);
    EACH (Exercise, exercise, page->exercises)
        if (file == exercise->starter || file == exercise->solution || file == exercise->checker)
            return true;
    return false;
}

/* Whether a file in a chapter's folder may matter to its programs. */
static bool is_data(const char *path)
{
    static const char *const others[] = {".md", ".svg", "/packages", "/setup.sh"};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        if (g_str_has_suffix(path, others[i]))
            return false;
    return !files_is_litter(path);
}

static void hash_file(GChecksum *hash, const Book *book, const char *path)
{
    const TangledFile *file = g_hash_table_lookup(book->files, path);
    if (file) {
        g_autofree char *plain = extract_plain_text(file);
        g_autofree char *essence = lexer_essence(plain, lexer_syntax(file->language));
        hash_text(hash, essence);
        return;
    }
    size_t size = 0;
    g_autofree char *data = files_read(path, &size);
    if (data && g_str_has_suffix(path, ".mk")) {
        g_autofree char *essence = lexer_essence(data, SYNTAX_SCRIPT);
        hash_text(hash, essence);
    } else if (data) {
        g_checksum_update(hash, (const guchar *)data, (gssize)size);
    }
}

static const char *hash_code(Book *book, const Chapter *chapter)
{
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA256);
    EACH (char, path, chapter->uses)
        hash_file(hash, book, path);
    EACH (Run, run, chapter->runs) {
        hash_text(hash, run->name);
        for (char **setting = run->env; setting && *setting; setting++)
            hash_text(hash, *setting);
        EACH (Step, step, run->steps)
            for (char **argument = step->argv; *argument; argument++)
                hash_text(hash, *argument);
    }
    return pool_copy(book->pool, g_checksum_get_string(hash));
}

void uses_collect(Book *book, Chapter *chapter)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) data = g_ptr_array_new_with_free_func(g_free);
    files_walk(chapter->folder, data);
    EACH (char, path, data)
        if (is_data(path))
            use(book, chapter, seen, path);
    EACH (TangledFile, file, chapter->files)
        if (!is_for_an_exercise(file))
            use(book, chapter, seen, file->path);
    EACH (Run, run, chapter->runs) {
        EACH (Step, step, run->steps) {
            for (char **argument = step->argv + 1; *argument; argument++) {
                g_autofree char *path = known_file(book, "", *argument);
                if (path)
                    use(book, chapter, seen, path);
            }
        }
    }
    /* The list grows as it is walked, until no file names a new one. */
    EACH (char, path, chapter->uses) {
        const TangledFile *file = g_hash_table_lookup(book->files, path);
        if (!file)
            continue;
        g_autoptr(GPtrArray) named = extract_files_named_by(book, file);
        EACH (char, other, named)
            use(book, chapter, seen, other);
    }
    g_ptr_array_sort(chapter->uses, files_compare_names);
    chapter->code_hash = hash_code(book, chapter);
}
