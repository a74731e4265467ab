/* The one account of what a lesson depends on, from which follow rerunning, the server's watching
 * and "this recording is older": its own tangled files and data, and every file or folder that its
 * arguments, its lesson.mk and the strings in its code name, followed through whatever they name.
 */
#include "base/files.h"
#include "base/hash.h"
#include "base/lexer.h"
#include "extract/internal.h"

#include <string.h>

enum { MAX_NAME = 1024 };

static bool starts_with_any(const char *path, const char *const *starts)
{
    for (; *starts; starts++)
        if (g_str_has_prefix(path, *starts))
            return true;
    return false;
}

/* What builds write, and what the system makes up as it is read. */
static bool is_off_limits(const char *path)
{
    g_autofree char *folder = g_strconcat(path, "/", NULL);
    return starts_with_any(folder,
                           (const char *[]){"build/", "book/", "answers/", "chapters/recorded/",
                                            ".git/", "/proc/", "/sys/", "/dev/", NULL});
}

/* Other machines lack these or have their own, so they cause a rerun but date no recording. */
static bool is_of_this_machine(const char *path)
{
    return starts_with_any(path, (const char *[]){"/", "../", "downloads/", NULL});
}

/* Whether a file in a chapter's folder may matter to its programs. */
static bool is_data(const char *path)
{
    static const char *const others[] = {".md", ".svg", "/packages", "/setup.sh"};
    for (size_t i = 0; i < G_N_ELEMENTS(others) && g_str_has_prefix(path, "chapters/"); i++)
        if (g_str_has_suffix(path, others[i]))
            return false;
    return !files_is_litter(path);
}

/* `name` as seen from `folder`, without dots, and from the book's root if it is inside. */
static char *resolve(const char *folder, const char *name)
{
    g_autofree char *root = g_get_current_dir();
    g_autofree char *base = g_canonicalize_filename(folder, root);
    char *full = g_canonicalize_filename(name, base);
    size_t length = strlen(root);
    if (strncmp(full, root, length) == 0 && (full[length] == '/' || !full[length]))
        memmove(full, full + length + !!full[length], strlen(full + length) + !full[length]);
    return full;
}

/* A folder counts only inside the book, and only when `is_path` says that the word is no accident.
 */
static bool add_named(const Book *book, const char *folder, const char *name, bool is_path,
                      GPtrArray *paths)
{
    g_autofree char *path = resolve(folder, name);
    if (g_hash_table_contains(book->files, path)) {
        g_ptr_array_add(paths, g_steal_pointer(&path));
        return true;
    }
    g_autofree char *inside = g_strconcat(path, "/", NULL);
    bool is_tangled = starts_with_any(inside, (const char *[]){"src/", "kernels/", NULL});
    if (!*path || is_off_limits(path) || g_str_equal(path, "chapters"))
        return false;
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && !is_tangled) {
        g_ptr_array_add(paths, g_steal_pointer(&path));
        return true;
    }
    if (!is_path || *path == '/')
        return false;
    guint before = paths->len;
    if (!is_tangled) {
        g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
        files_walk_data(path, found);
        EACH (char, file, found)
            if (is_data(file))
                g_ptr_array_add(paths, g_strdup(file));
    }
    const Chapter *chapter =
        is_tangled
            ? g_hash_table_lookup(book->by_slug, strchr(path, '/') ? strchr(path, '/') + 1 : "")
            : NULL;
    if (chapter)
        EACH (TangledFile, file, chapter->files)
            if (g_str_has_prefix(file->path, inside) && !extract_is_for_an_exercise(file))
                g_ptr_array_add(paths, g_strdup(file->path));
    return paths->len > before;
}

/* The text may be a path, a format such as "data/%d.txt", or options such as "-I lib --in=a.txt".
 */
static void add_mentioned(const Book *book, const char *folder, const char *text, bool is_argument,
                          GPtrArray *paths)
{
    if (strlen(text) > MAX_NAME || add_named(book, folder, text, strchr(text, '/'), paths) ||
        add_named(book, "", text, is_argument || strchr(text, '/'), paths))
        return;
    g_auto(GStrv) words = g_strsplit_set(text, " =", -1);
    for (char **word = words; *word; word++) {
        bool is_folder = g_str_has_prefix(*word, "-I") || g_str_has_prefix(*word, "-L");
        char *name = *word + (is_folder ? 2 : 0), *variable = strpbrk(name, "%*?");
        is_folder |=
            word > words && (g_str_equal(word[-1], "-I") || g_str_equal(word[-1], "-isystem"));
        if (variable) {
            *variable = '\0';
            *(strrchr(name, '/') ? strrchr(name, '/') + 1 : name) = '\0';
        }
        if (*name && (is_folder || is_argument || strchr(name, '/')))
            add_named(book, "", name, true, paths);
    }
}

/* A file that a program writes is not one that it depends on. */
static bool names_an_output(const char *text, Token string)
{
    const char *after = string.start + string.length;
    after += strspn(after, ", \n");
    bool is_picture =
        string.length > 5 && (g_str_has_prefix(string.start + string.length - 5, ".png") ||
                              g_str_has_prefix(string.start + string.length - 5, ".jpg"));
    const char *call = g_strrstr_len(text, string.start - text, "picture_");
    return g_regex_match_simple("^\"[wa]b?\"\\s*\\)", after, G_REGEX_ANCHORED, 0) ||
           (is_picture && call && g_str_has_prefix(call, "picture_save") &&
            !memchr(call, ';', (size_t)(string.start - call)));
}

static void add_named_in_code(const Book *book, const char *path, const char *text,
                              GPtrArray *paths)
{
    g_autofree char *folder = g_path_get_dirname(path);
    const char *cursor = text;
    for (Token token; (token = lexer_next(&cursor, SYNTAX_C)).kind != TOKEN_END;) {
        g_autofree char *name = token.kind == TOKEN_STRING && token.length >= 3
                                    ? g_strndup(token.start + 1, token.length - 2)
                                    : NULL;
        guint before = paths->len;
        if (name && strpbrk(name, "./-"))
            add_mentioned(book, folder, name, false, paths);
        if (paths->len > before && g_utf8_validate(cursor, -1, NULL) &&
            names_an_output(text, token))
            g_ptr_array_set_size(paths, (int)before);
    }
}

void uses_find_named(Book *book, Chapter *chapter)
{
    EACH (TangledFile, file, chapter->files)
        add_named_in_code(book, file->path, file->text->str, file->named);
}

static void add_named_in(const Book *book, const char *path, GPtrArray *paths)
{
    const TangledFile *file = g_hash_table_lookup(book->files, path);
    bool is_rules = g_str_has_suffix(path, "/lesson.mk");
    bool is_code = !file && g_regex_match_simple("\\.(c|cl|h|cpp|hpp|inc)$", path, 0, 0);
    g_autofree char *text = !file && (is_rules || is_code) ? files_read(path, NULL) : NULL;
    if (file) {
        EACH (char, name, file->named)
            g_ptr_array_add(paths, g_strdup(name));
    } else if (text && is_code) {
        add_named_in_code(book, path, text, paths);
    } else if (text) {
        g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
        for (char **line = lines; *line; line++) {
            (*line)[strcspn(*line, "#")] = '\0';
            add_mentioned(book, "", g_strdelimit(*line, "\t(),", ' '), true, paths);
        }
    }
}

/* `paths` and all that they name, sorted, in the book's pool. */
static GPtrArray *follow(Book *book, GPtrArray *paths)
{
    GPtrArray *all = pool_array(book->pool);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    EACH (char, path, paths) {
        if (!g_hash_table_add(seen, path))
            continue;
        g_ptr_array_add(all, pool_copy(book->pool, path));
        add_named_in(book, path, paths);
    }
    g_ptr_array_sort(all, files_compare_names);
    return all;
}

bool extract_is_for_an_exercise(const TangledFile *file)
{
    EACH (Exercise, exercise, file->chapter->exercises)
        if (file == exercise->starter || file == exercise->solution || file == exercise->checker)
            return true;
    return false;
}

/* Comments and layout are left out of code, so that they date no recording. */
static void hash_meaning(GChecksum *hash, const Book *book, const char *path)
{
    const TangledFile *file = g_hash_table_lookup(book->files, path);
    if (!file && !g_str_has_suffix(path, ".mk")) {
        hash_file(hash, path);
        return;
    }
    g_autofree char *text = file ? extract_plain_text(file) : files_must_read(path, NULL);
    g_autofree char *essence =
        lexer_essence(text, file ? lexer_syntax(file->language) : SYNTAX_SCRIPT);
    hash_text(hash, essence);
}

static const char *hash_code(Book *book, const Chapter *chapter)
{
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA256);
    EACH (char, path, chapter->uses)
        hash_meaning(hash, book, path);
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

static void sum_up_exercise(Book *book, Exercise *exercise)
{
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA256);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(paths, g_strdup(exercise->checker->path));
    exercise->uses = follow(book, paths);
    EACH (char, path, exercise->uses)
        hash_meaning(hash, book, path);
    for (const Limit *limit = exercise->budgets; limit < exercise->budgets + BUDGET_COUNT; limit++)
        hash_text(hash, limit->is_set ? pool_printf(book->pool, "%lld", limit->most) : NULL);
    exercise->sum = pool_copy(book->pool, g_checksum_get_string(hash));
}

void uses_collect(Book *book, Chapter *chapter)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    if (chapter != book->landing)
        add_named(book, "", chapter->folder, true, paths);
    EACH (TangledFile, file, chapter->files)
        if (!extract_is_for_an_exercise(file))
            g_ptr_array_add(paths, g_strdup(file->path));
    EACH (Run, run, chapter->runs) {
        for (char **setting = run->env; setting && *setting; setting++)
            add_mentioned(book, "", *setting, true, paths);
        EACH (Step, step, run->steps)
            for (char **argument = step->argv + 1; *argument; argument++)
                add_mentioned(book, "", *argument, true, paths);
    }
    const GPtrArray *all = follow(book, paths);
    EACH (char, path, all)
        g_ptr_array_add(is_of_this_machine(path) ? chapter->uses_here : chapter->uses, path);
    chapter->code_hash = hash_code(book, chapter);
    EACH (Exercise, exercise, chapter->exercises)
        if (exercise->checker)
            sum_up_exercise(book, exercise);
}
