/* Listens, turns away what the guard refuses before reading any body, and routes the rest. */
#include "serve/guard.h"
#include "serve/internal.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_BODY_BYTES = 1 << 20, MAX_CONNECTIONS = 256, IDLE_TIMEOUT_S = 30 };

static const struct {
    const char *method, *path;
    Reply (*handle)(const Request *request);
} routes[] = {
    {"GET", "/api/state", store_get_state}, {"GET", "/api/changes", builder_get_changes},
    {"PUT", "/api/edit", store_put_edit},   {"PUT", "/api/answer", store_put_answer},
    {"POST", "/api/run", jobs_post_run},    {"POST", "/api/check", jobs_post_check},
};

const char *http_argument(const Request *request, const char *name)
{
    const char *value =
        MHD_lookup_connection_value(request->connection, MHD_GET_ARGUMENT_KIND, name);
    return value ? value : "";
}

static const char *header(const Request *request, const char *name)
{
    return MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, name);
}

Reply http_reply(const Request *request, unsigned status, const char *type,
                 struct MHD_Response *response)
{
    MHD_add_response_header(response, "Content-Type", type);
    MHD_add_response_header(response, "Cache-Control", "no-store");
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    MHD_add_response_header(response, "Referrer-Policy", "same-origin");
    MHD_add_response_header(response, "Cross-Origin-Resource-Policy", "same-origin");
    MHD_add_response_header(response, "Content-Security-Policy",
                            "script-src 'self'; frame-ancestors 'none'");
    Reply reply = MHD_queue_response(request->connection, status, response);
    MHD_destroy_response(response);
    return reply;
}

Reply http_reply_text(const Request *request, unsigned status, const char *type, const char *text)
{
    return http_reply(
        request, status, type,
        MHD_create_response_from_buffer(strlen(text), (char *)text, MHD_RESPMEM_MUST_COPY));
}

Reply http_reply_json(const Request *request, unsigned status, json_t *body)
{
    char *text = json_dumps(body, JSON_COMPACT);
    json_decref(body);
    if (!text)
        return MHD_NO;
    return http_reply(request, status, "application/json",
                      MHD_create_response_from_buffer(strlen(text), text, MHD_RESPMEM_MUST_FREE));
}

Reply http_refuse(const Request *request, unsigned status, const char *why)
{
    return http_reply_text(request, status, "text/plain; charset=utf-8", why);
}

static bool only_reads_a_file(const Request *request, const char *method)
{
    return !g_str_has_prefix(request->path, "/api/") &&
           (g_str_equal(method, "GET") || g_str_equal(method, "HEAD"));
}

static Reply admit(const Request *request, const char *method, void **body)
{
    if (!guard_is_local(header(request, "Host"), header(request, "Origin")))
        return http_refuse(request, MHD_HTTP_FORBIDDEN, "this server answers only its own pages");
    if (!only_reads_a_file(request, method) &&
        !guard_token_matches(request->server->token, header(request, "X-Clbook-Token")))
        return http_refuse(request, MHD_HTTP_FORBIDDEN,
                           "this needs the token in the address that make serve printed");
    const char *length = header(request, "Content-Length");
    if (length && g_ascii_strtoull(length, NULL, 10) > MAX_BODY_BYTES)
        return http_refuse(request, MHD_HTTP_CONTENT_TOO_LARGE,
                           "the request is over the limit of 1 MiB");
    *body = g_string_new(NULL);
    return MHD_YES;
}

static Reply route(Request request, const char *method, const GString *body)
{
    if (only_reads_a_file(&request, method))
        return assets_get(&request);
    g_autoptr(json_t) parsed = json_loadb(body->str, body->len, 0, NULL);
    request.body = parsed;
    for (size_t i = 0; i < G_N_ELEMENTS(routes); i++) {
        if (!g_str_equal(routes[i].path, request.path) || !g_str_equal(routes[i].method, method))
            continue;
        if (!g_str_equal(method, "GET") && !json_is_object(parsed))
            return http_refuse(&request, MHD_HTTP_BAD_REQUEST, "expected a JSON object");
        return routes[i].handle(&request);
    }
    return http_refuse(&request, MHD_HTTP_NOT_FOUND, "there is no such route");
}

/* Called with the headers, then with each piece of the body, then once more. */
static Reply handle(void *server, struct MHD_Connection *connection, const char *path,
                    const char *method, const char *version, const char *piece, size_t *size,
                    void **state)
{
    (void)version;
    Request request = {.server = server, .connection = connection, .path = path};
    GString *body = *state;
    if (!body)
        return admit(&request, method, state);
    if (*size == 0)
        return route(request, method, body);
    /* A body of undeclared length cannot be answered half way, only cut off. */
    if (body->len + *size > MAX_BODY_BYTES)
        return MHD_NO;
    g_string_append_len(body, piece, (gssize)*size);
    *size = 0;
    return MHD_YES;
}

static void finish(void *unused, struct MHD_Connection *connection, void **body,
                   enum MHD_RequestTerminationCode why)
{
    (void)unused, (void)connection, (void)why;
    if (*body)
        g_string_free(g_steal_pointer(body), TRUE);
}

int http_listen(Server *server, int port)
{
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    struct MHD_Daemon *daemon = MHD_start_daemon(
        MHD_USE_THREAD_PER_CONNECTION | MHD_USE_AUTO_INTERNAL_THREAD, (uint16_t)port, NULL, NULL,
        handle, server, MHD_OPTION_SOCK_ADDR, &address, MHD_OPTION_NOTIFY_COMPLETED, finish, NULL,
        MHD_OPTION_CONNECTION_LIMIT, MAX_CONNECTIONS, MHD_OPTION_CONNECTION_TIMEOUT, IDLE_TIMEOUT_S,
        MHD_OPTION_END);
    return daemon ? MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_BIND_PORT)->port : 0;
}
