#include "base/files.h"
#include "base/mistakes.h"
#include "base/pool.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define PART ".clbook-part-"

char *files_read(const char *path, size_t *size)
{
    char *data = NULL;
    g_autoptr(GError) error = NULL;
    if (!g_file_get_contents(path, &data, size, &error) && error->code != G_FILE_ERROR_NOENT &&
        error->code != G_FILE_ERROR_NOTDIR && error->code != G_FILE_ERROR_ISDIR)
        die("cannot read %s: %s", path, error->message);
    return data;
}

char *files_must_read(const char *path, size_t *size)
{
    char *data = NULL;
    g_autoptr(GError) error = NULL;
    if (!g_file_get_contents(path, &data, size, &error))
        die("cannot read %s: %s", path, error->message);
    return data;
}

void files_make_folder(const char *path)
{
    if (g_mkdir_with_parents(path, 0777) != 0)
        die("cannot make the folder %s: %s", path, g_strerror(errno));
}

/* Writes what will replace `path` beside it, with its permissions, and returns that file's path.
 * The name is hidden, so one that a killed build leaves is taken for neither a chapter nor data. */
static char *write_part(const char *path, const char *data, size_t size, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    files_make_folder(folder);
    g_autofree char *part = g_strdup_printf("%s/" PART "%d-%x", folder, getpid(), g_random_int());
    GStatBuf old;
    bool replaces = g_stat(path, &old) == 0;
    GFileSetContentsFlags flags = replaces ? G_FILE_SET_CONTENTS_DURABLE : G_FILE_SET_CONTENTS_NONE;
    if (!g_file_set_contents_full(part, data, (gssize)size, flags, 0666, error)) {
        g_remove(part);
        return NULL;
    }
    if (replaces)
        g_chmod(part, old.st_mode & 0777);
    return g_steal_pointer(&part);
}

static void put_in_place(const char *part, const char *path)
{
    if (g_rename(part, path) == 0)
        return;
    const char *cause = g_strerror(errno);
    g_remove(part);
    die("cannot write %s: %s", path, cause);
}

bool files_hold(const char *path, const char *data, size_t size)
{
    size_t old_size = 0;
    g_autofree char *old = files_read(path, &old_size);
    return old && old_size == size && memcmp(old, data, size) == 0;
}

void files_move(const char *from, const char *to)
{
    g_autofree char *folder = g_path_get_dirname(to);
    files_make_folder(folder);
    put_in_place(from, to);
}

void files_write(const char *path, const char *data, size_t size)
{
    if (files_hold(path, data, size))
        return;
    g_autoptr(GError) error = NULL;
    g_autofree char *part = write_part(path, data, size, &error);
    if (!part)
        die("cannot write %s: %s", path, error->message);
    put_in_place(part, path);
}

void files_write_together(const GPtrArray *paths, const GPtrArray *texts)
{
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
    EACH (char, path, paths) {
        const char *text = texts->pdata[path_index];
        g_autoptr(GError) error = NULL;
        char *part = write_part(path, text, strlen(text), &error);
        if (!part) {
            EACH (char, written, parts)
                g_remove(written);
            die("cannot write %s: %s", path, error->message);
        }
        g_ptr_array_add(parts, part);
    }
    EACH (char, part, parts)
        put_in_place(part, paths->pdata[part_index]);
}

void files_write_text(const char *path, const char *text)
{
    files_write(path, text, strlen(text));
}

int files_compare_names(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

GPtrArray *files_list(const char *folder)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    g_autoptr(GDir) dir = g_dir_open(folder, 0, &error);
    if (!dir && error->code != G_FILE_ERROR_NOENT && error->code != G_FILE_ERROR_NOTDIR)
        die("cannot read the folder %s: %s", folder, error->message);
    /* A folder whose names can be listed, but not looked at, would seem to hold nothing. */
    if (dir && g_access(folder, X_OK) != 0)
        die("cannot read the folder %s: %s", folder, g_strerror(errno));
    for (const char *name = NULL; dir && (name = g_dir_read_name(dir));)
        g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, files_compare_names);
    return names;
}

static bool is_real_folder(const char *path)
{
    GStatBuf status;
    return g_lstat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

void files_walk(const char *path, GPtrArray *paths)
{
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        g_ptr_array_add(paths, g_strdup(path));
    } else if (is_real_folder(path)) {
        g_autoptr(GPtrArray) names = files_list(path);
        EACH (char, name, names) {
            g_autofree char *inner = g_build_filename(path, name, NULL);
            files_walk(inner, paths);
        }
    }
}

static void walk_linked(const char *path, GPtrArray *paths, GHashTable *seen)
{
    if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
        files_walk(path, paths);
        return;
    }
    char *real = realpath(path, NULL);
    g_autoptr(GPtrArray) names =
        real && g_hash_table_add(seen, real) ? files_list(path) : g_ptr_array_new();
    EACH (char, name, names) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        if (!files_is_litter(name))
            walk_linked(inner, paths, seen);
    }
}

void files_walk_data(const char *path, GPtrArray *paths)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL);
    walk_linked(path, paths, seen);
}

void files_remove(const char *path)
{
    if (is_real_folder(path)) {
        g_autoptr(GPtrArray) names = files_list(path);
        EACH (char, name, names) {
            g_autofree char *inner = g_build_filename(path, name, NULL);
            files_remove(inner);
        }
    }
    if (g_remove(path) != 0 && errno != ENOENT)
        die("cannot remove %s: %s", path, g_strerror(errno));
}

void files_link(const char *target, const char *name)
{
    g_autofree char *folder = g_path_get_dirname(name);
    files_remove(name);
    files_make_folder(folder);
    if (symlink(target, name) != 0)
        die("cannot make the link %s: %s", name, g_strerror(errno));
}

void files_remove_and_prune(const char *path)
{
    files_remove(path);
    g_autofree char *folder = g_strdup(path);
    for (char *slash = NULL; (slash = strrchr(folder, '/'));) {
        *slash = '\0';
        if (g_rmdir(folder) != 0)
            break;
    }
}

bool files_is_litter(const char *path)
{
    static const char *const patterns[] = {".*",     "#*#",   "*~",       "*.bak",
                                           "*.orig", "*.swp", "Thumbs.db"};
    g_autofree char *name = g_path_get_basename(path);
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++)
        if (g_pattern_match_simple(patterns[i], name))
            return true;
    return false;
}

static void remove_parts(const char *folder)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_str_has_prefix(name, PART))
            files_remove_and_prune(path);
        else if (is_real_folder(path))
            remove_parts(path);
    }
}

/* False if make clean removed the file while this waited for it. */
static bool take_lock(void)
{
    files_make_folder("build");
    int lock = g_open("build/lock", O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock < 0)
        die("cannot open build/lock: %s", g_strerror(errno));
    if (lockf(lock, F_TLOCK, 0) != 0) {
        fputs("clbook: waiting for another build of this book to finish\n", stderr);
        if (lockf(lock, F_LOCK, 0) != 0)
            die("cannot lock build/lock: %s", g_strerror(errno));
    }
    struct stat held, named;
    return fstat(lock, &held) == 0 && stat("build/lock", &named) == 0 &&
           held.st_ino == named.st_ino;
}

void files_lock_book(void)
{
    while (!take_lock())
        continue;
    static const char *const written[] = {"chapters", "src", "kernels", "book"};
    for (size_t i = 0; i < G_N_ELEMENTS(written); i++)
        remove_parts(written[i]);
}

const char *files_media_type(const char *path)
{
    static const char *const types[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".svg", "image/svg+xml"},
                                           {".png", "image/png"},
                                           {".jpg", "image/jpeg"},
                                           {".jpeg", "image/jpeg"},
                                           {".woff2", "font/woff2"}};
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        if (g_str_has_suffix(path, types[i][0]))
            return types[i][1];
    return "application/octet-stream";
}
