/* Watches every folder under chapters/, and those of the other files that lessons use. Folders are
 * watched instead of files because editors save by replacing the file. */
#include "base/files.h"
#include "serve/internal.h"

#include <gio/gio.h>
#include <stdlib.h>

/* These belong to the main thread. Their keys are real paths. */
static GHashTable *monitors; /* a folder to its GFileMonitor */
static GHashTable *whole;    /* the folders in which any change counts */
static GHashTable *files;    /* and the files elsewhere that count */

static void watch_tree(Server *server, const char *path);

static void on_change(GFileMonitor *monitor, GFile *file, GFile *other, GFileMonitorEvent event,
                      void *data)
{
    (void)monitor, (void)other;
    Server *server = data;
    const char *path = g_file_peek_path(file);
    g_autofree char *folder = g_path_get_dirname(path);
    if (event == G_FILE_MONITOR_EVENT_DELETED && g_hash_table_remove(monitors, path))
        g_hash_table_remove(whole, path);
    bool counts = g_hash_table_contains(files, path) ||
                  (g_hash_table_contains(whole, folder) && !files_is_litter(path));
    if (event == G_FILE_MONITOR_EVENT_ATTRIBUTE_CHANGED || !counts)
        return;
    if (event == G_FILE_MONITOR_EVENT_CREATED)
        watch_tree(server, path);
    LOCK_SCOPE(&server->lock);
    server->saved_at = g_get_monotonic_time();
    g_cond_broadcast(&server->changed);
}

static void watch_folder(Server *server, const char *path)
{
    if (g_hash_table_contains(monitors, path))
        return;
    g_autoptr(GFile) folder = g_file_new_for_path(path);
    g_autoptr(GError) error = NULL;
    GFileMonitor *monitor = g_file_monitor_directory(folder, 0, NULL, &error);
    if (!monitor) {
        g_printerr("clbook: cannot watch %s: %s\n", path, error->message);
        return;
    }
    g_file_monitor_set_rate_limit(monitor, 0);
    g_signal_connect(monitor, "changed", G_CALLBACK(on_change), server);
    g_hash_table_insert(monitors, g_strdup(path), monitor);
}

static void watch_tree(Server *server, const char *path)
{
    g_autofree char *real = realpath(path, NULL);
    if (!real || !g_file_test(real, G_FILE_TEST_IS_DIR) || files_is_litter(path) ||
        !g_hash_table_add(whole, g_strdup(real)))
        return;
    watch_folder(server, real);
    g_autoptr(GDir) dir = g_dir_open(real, 0, NULL);
    for (const char *name = NULL; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *inner = g_build_filename(real, name, NULL);
        watch_tree(server, inner);
    }
}

gboolean watch_uses(void *data)
{
    Server *server = data;
    g_autoptr(json_t) book = builder_book(server);
    const char *slug = NULL;
    json_t *chapter = NULL;
    json_object_foreach (json_object_get(book, "chapters"), slug, chapter) {
        const json_t *uses = json_object_get(chapter, "uses");
        for (size_t i = 0; i < json_array_size(uses); i++) {
            g_autofree char *real = realpath(json_string_value(json_array_get(uses, i)), NULL);
            g_autofree char *folder = real ? g_path_get_dirname(real) : NULL;
            if (real && g_hash_table_add(files, g_strdup(real)))
                watch_folder(server, folder);
        }
    }
    return G_SOURCE_REMOVE;
}

void watch_chapters(Server *server)
{
    monitors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
    whole = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    watch_tree(server, "chapters");
}
