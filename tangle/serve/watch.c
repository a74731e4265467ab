/* Watches every folder under chapters/. Folders are watched instead of files because editors save
 * by replacing the file. */
#include "base/files.h"
#include "serve/internal.h"

#include <gio/gio.h>

static GHashTable *monitors; /* a folder's absolute path to its GFileMonitor */

static void watch_folder(Server *server, const char *path);

static void on_change(GFileMonitor *monitor, GFile *file, GFile *other, GFileMonitorEvent event,
                      void *data)
{
    (void)monitor, (void)other;
    Server *server = data;
    const char *path = g_file_peek_path(file);
    if (event == G_FILE_MONITOR_EVENT_ATTRIBUTE_CHANGED || files_is_litter(path))
        return;
    if (event == G_FILE_MONITOR_EVENT_CREATED)
        watch_folder(server, path);
    LOCK_SCOPE(&server->lock);
    server->saved_at = g_get_monotonic_time();
    g_cond_broadcast(&server->changed);
}

static void watch_folder(Server *server, const char *path)
{
    if (!g_file_test(path, G_FILE_TEST_IS_DIR) || files_is_litter(path))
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
    g_autoptr(GDir) dir = g_dir_open(path, 0, NULL);
    for (const char *name = NULL; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        watch_folder(server, inner);
    }
}

void watch_chapters(Server *server)
{
    monitors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
    g_autofree char *path = g_canonicalize_filename("chapters", NULL);
    watch_folder(server, path);
}
