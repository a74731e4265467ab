/* The files of the live edition, which need no token. A page is told that it is served as it is
 * sent, so that those on disk have no dead buttons. */
#include "base/files.h"
#include "base/fill.h"
#include "base/kit.h"
#include "serve/guard.h"
#include "serve/internal.h"

#include <string.h>

static Reply send_missing(const Request *request)
{
    if (g_str_has_suffix(request->path, ".html"))
        return http_reply_text(request, MHD_HTTP_NOT_FOUND, files_media_type(request->path),
                               kit_text("theme/missing.html"));
    return http_refuse(request, MHD_HTTP_NOT_FOUND, "the book has no such file");
}

static Reply send_page(const Request *request, const char *file)
{
    /* The tick comes first: a page newer than its tick only reloads once too often. */
    g_mutex_lock(&request->server->lock);
    g_autofree char *tick = g_strdup_printf("%" G_GINT64_FORMAT, request->server->tick);
    g_mutex_unlock(&request->server->lock);
    g_autofree char *head =
        fill_text(kit_text("theme/served.html"), (const char *[]){"tick", tick, NULL});

    g_autofree char *text = NULL;
    if (!g_file_get_contents(file, &text, NULL, NULL))
        return send_missing(request);
    g_autoptr(GString) page = g_string_new(text);
    const char *end = strstr(text, "</head>");
    if (end)
        g_string_insert(page, end - text, head);
    return http_reply_text(request, MHD_HTTP_OK, files_media_type(file), page->str);
}

Reply assets_get(const Request *request)
{
    const char *path = request->path;
    g_autofree char *file = guard_resolve("book/live", path);
    if (file && g_str_has_suffix(file, ".html") && !g_str_has_prefix(path, "/files/"))
        return send_page(request, file);
    size_t size = 0;
    char *data = NULL;
    if (!file || !g_file_get_contents(file, &data, &size, NULL))
        return send_missing(request);
    return http_reply(request, MHD_HTTP_OK, files_media_type(file),
                      MHD_create_response_from_buffer_with_free_callback(size, data, g_free));
}
