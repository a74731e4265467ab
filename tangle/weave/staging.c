/* Changed files wait in a staging folder, and replace the old ones only once every page has been
 * woven without a mistake. */
#include "base/files.h"
#include "weave/internal.h"

#include <pthread.h>
#include <string.h>

struct Staging {
    const char *folder;
    GHashTable *made;   /* the paths of all the edition's files */
    GPtrArray *changed; /* those that were staged */
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static char *staged_path(const Staging *staging, const char *path)
{
    return g_strconcat(staging->folder, "/.staged/", path, NULL);
}

static char *final_path(const Staging *staging, const char *path)
{
    return g_strconcat(staging->folder, "/", path, NULL);
}

static void remove_staged(const Staging *staging)
{
    g_autofree char *folder = staged_path(staging, "");
    files_remove(folder);
}

Staging *staging_new(const char *folder)
{
    Staging *staging = g_new(Staging, 1);
    *staging = (Staging){folder, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                         g_ptr_array_new_with_free_func(g_free)};
    remove_staged(staging);
    return staging;
}

void staging_free(Staging *staging)
{
    remove_staged(staging);
    g_hash_table_unref(staging->made);
    g_ptr_array_unref(staging->changed);
    g_free(staging);
}

void staging_add(Staging *staging, const char *path, const GString *contents)
{
    pthread_mutex_lock(&lock);
    bool is_first = g_hash_table_add(staging->made, g_strdup(path));
    pthread_mutex_unlock(&lock);
    g_autofree char *final = final_path(staging, path);
    if (!is_first || files_hold(final, contents->str, contents->len))
        return;
    g_autofree char *staged = staged_path(staging, path);
    files_write(staged, contents->str, contents->len);
    pthread_mutex_lock(&lock);
    g_ptr_array_add(staging->changed, g_strdup(path));
    pthread_mutex_unlock(&lock);
}

/* The edition lists its files in .written, so that it never removes one that is not its own. */
void staging_commit(const Staging *staging, bool is_whole)
{
    g_autofree char *list_path = final_path(staging, ".written");
    g_autofree char *listed = files_read(list_path, NULL);
    g_auto(GStrv) old = g_strsplit(listed ? listed : "", "\n", -1);
    g_autoptr(GString) list = g_string_new(NULL);
    g_autoptr(GList) made = g_list_sort(g_hash_table_get_keys(staging->made), (GCompareFunc)strcmp);
    for (const GList *path = made; path; path = path->next)
        g_string_append_printf(list, "%s\n", (const char *)path->data);
    g_autoptr(GPtrArray) stale = g_ptr_array_new_with_free_func(g_free);
    gsize current = list->len;
    for (char **path = old; *path; path++) {
        if (!**path || strstr(*path, "..") || g_hash_table_contains(staging->made, *path))
            continue;
        g_ptr_array_add(stale, final_path(staging, *path));
        g_string_append_printf(list, "%s\n", *path);
    }
    files_write_text(list_path, list->str);
    g_ptr_array_sort(staging->changed, files_compare_names);
    EACH (char, path, staging->changed) {
        g_autofree char *staged = staged_path(staging, path), *final = final_path(staging, path);
        files_move(staged, final);
    }
    if (!is_whole)
        return;
    EACH (char, path, stale)
        files_remove_and_prune(path);
    files_write(list_path, list->str, current);
}
