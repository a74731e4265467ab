/* The files that need no token: the live edition, and under /_/ what makes its pages editable.
 * Pages gain their links to the latter as they are sent, so those on disk have no dead buttons. */
#include "base/files.h"
#include "base/kit.h"
#include "base/words.h"
#include "serve/guard.h"
#include "serve/internal.h"

#include <gio/gio.h>
#include <string.h>

static const char *media_type(const char *path)
{
    static const char *const types[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".svg", "image/svg+xml"},
                                           {".png", "image/png"},
                                           {".jpg", "image/jpeg"},
                                           {".jpeg", "image/jpeg"}};
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        if (g_str_has_suffix(path, types[i][0]))
            return types[i][1];
    return "application/octet-stream";
}

static Reply send_missing(const Request *request)
{
    return http_refuse(request, MHD_HTTP_NOT_FOUND, "the book has no such file");
}

static Reply send_page(const Request *request, const char *file)
{
    /* The tick comes first: a page newer than its tick only reloads once too often. */
    g_mutex_lock(&request->server->lock);
    g_autofree char *tick = g_strdup_printf("%" G_GINT64_FORMAT, request->server->tick);
    g_mutex_unlock(&request->server->lock);
    g_autoptr(GString) head = g_string_new(kit_text("theme/live/head.html"));
    g_string_replace(head, "{{tick}}", tick, 1);

    g_autofree char *text = NULL;
    if (!g_file_get_contents(file, &text, NULL, NULL))
        return send_missing(request);
    g_autoptr(GString) page = g_string_new(text);
    const char *end = strstr(text, "</head>");
    if (end)
        g_string_insert(page, end - text, head->str);
    return http_reply_text(request, MHD_HTTP_OK, media_type(file), page->str);
}

static Reply send_file(const Request *request, const char *folder, const char *path)
{
    g_autofree char *file = guard_resolve(folder, path);
    if (file && g_str_has_suffix(file, ".html") && !g_str_has_prefix(path, "/files/"))
        return send_page(request, file);
    size_t size = 0;
    char *data = NULL;
    if (!file || !g_file_get_contents(file, &data, &size, NULL))
        return send_missing(request);
    return http_reply(request, MHD_HTTP_OK, media_type(file),
                      MHD_create_response_from_buffer_with_free_callback(size, data, g_free));
}

static Reply send_words(const Request *request)
{
    json_t *words = json_object();
    GHashTableIter all;
    void *key = NULL;
    void *text = NULL;
    g_hash_table_iter_init(
        &all, words_all(g_str_equal(http_argument(request, "lang"), "zh") ? LANG_ZH : LANG_EN));
    while (g_hash_table_iter_next(&all, &key, &text))
        if (g_str_has_prefix(key, "live-"))
            json_object_set_new(words, (char *)key + strlen("live-"), json_string(text));
    return http_reply_json(request, MHD_HTTP_OK, words);
}

static Reply send_own(const Request *request, const char *name)
{
    g_autofree char *path = g_strconcat("/clbook/theme/live/", name, NULL);
    g_autoptr(GBytes) bytes = strchr(name, '/') ? NULL : g_resources_lookup_data(path, 0, NULL);
    if (!bytes)
        return send_missing(request);
    return http_reply_text(request, MHD_HTTP_OK, media_type(name), g_bytes_get_data(bytes, NULL));
}

Reply assets_get(const Request *request)
{
    static const char *const editor[] = {
        "/_/codemirror/lib/codemirror.js", "/_/codemirror/lib/codemirror.css",
        "/_/codemirror/mode/clike/clike.js", "/_/codemirror/addon/edit/matchbrackets.js", NULL};
    const char *path = request->path;
    if (g_strv_contains(editor, path))
        return send_file(request, request->server->codemirror, path + strlen("/_/codemirror"));
    if (g_str_equal(path, "/_/words.json"))
        return send_words(request);
    if (g_str_has_prefix(path, "/_/"))
        return send_own(request, path + strlen("/_/"));
    return send_file(request, "book/live", path);
}
