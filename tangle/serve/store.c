/* The routes that read and write answers/. A slug or a name becomes part of a path only after it is
 * found among the book's own. */
#include "grade/answers.h"
#include "grade/progress.h"
#include "serve/internal.h"

static json_t *find(const json_t *book, const char *slug, const char *kind)
{
    return json_object_get(json_object_get(json_object_get(book, "chapters"), slug), kind);
}

static void add_problem(json_t *problems, GError **error)
{
    if (*error)
        json_array_append_new(problems, json_string((*error)->message));
    g_clear_error(error);
}

static json_t *describe_answers(const char *slug, json_t *starters, const char *lang,
                                json_t *problems)
{
    json_t *answers = json_object();
    const char *name = NULL;
    json_t *starter = NULL;
    json_object_foreach (starters, name, starter) {
        GError *error = NULL;
        const char *state = answers_state(slug, name, json_get_text(starter, "sum"), &error);
        add_problem(problems, &error);
        g_autofree char *text = answers_read(slug, name, &error);
        add_problem(problems, &error);
        g_autofree char *path = answers_path(slug, name);
        json_object_set_new(answers, name,
                            json_pack("{s:s, s:s?, s:s, s:s}", "starter",
                                      json_get_text(starter, lang), "text", text, "state", state,
                                      "path", path));
    }
    return answers;
}

Reply store_get_state(const Request *request)
{
    Server *server = request->server;
    g_autoptr(json_t) book = builder_book(server);
    const char *slug = http_argument(request, "slug");
    json_t *listings = find(book, slug, "listings");
    json_t *problems = json_array();
    GError *error = NULL;
    g_autoptr(json_t) edits = listings ? answers_load_record(slug, "edits", &error) : NULL;
    add_problem(problems, &error);
    json_t *answers = describe_answers(slug, find(book, slug, "starters"),
                                       http_argument(request, "lang"), problems);
    return http_reply_json(
        request, MHD_HTTP_OK,
        json_pack("{s:b, s:O, s:O, s:O?, s:O?, s:o, s:o, s:o}", "refuses",
                  server->sandbox.confinement == CONFINED_BY_REFUSING, "devices", server->devices,
                  "device", json_object_get(server->chosen, "index"), "listings", listings, "edits",
                  json_object_get(edits, "listings"), "answers", answers, "progress",
                  progress_count(json_object_get(book, "exercises")), "problems", problems));
}

static Reply conflict(const Request *request, const char *stored)
{
    return http_reply_json(request, MHD_HTTP_CONFLICT, json_pack("{s:s?}", "text", stored));
}

Reply store_put_edit(const Request *request)
{
    g_autoptr(json_t) book = builder_book(request->server);
    const char *slug = json_get_text(request->body, "slug");
    const char *key = json_get_text(request->body, "listing");
    const json_t *listing = json_object_get(find(book, slug, "listings"), key);
    json_t *text = json_object_get(request->body, "text");
    if (!listing)
        return http_refuse(request, MHD_HTTP_NOT_FOUND, "the book has no such listing");
    if (!json_is_string(text) && !json_is_null(text))
        return http_refuse(request, MHD_HTTP_BAD_REQUEST, "expected \"text\": a string or null");
    LOCK_SCOPE(&request->server->answers_lock);
    g_autoptr(GError) error = NULL;
    g_autofree char *stored = answers_read_edit(slug, key, &error);
    const json_t *replaces = json_object_get(request->body, "replaces");
    if (replaces && stored && g_strcmp0(stored, json_string_value(replaces)) != 0)
        return conflict(request, stored);
    if (error || !answers_write_edit(slug, key, json_string_value(text),
                                     json_get_text(listing, "sum"), &error))
        return http_refuse(request, MHD_HTTP_UNPROCESSABLE_CONTENT, error->message);
    return http_reply_json(request, MHD_HTTP_OK, json_object());
}

Reply store_put_answer(const Request *request)
{
    g_autoptr(json_t) book = builder_book(request->server);
    const char *slug = json_get_text(request->body, "slug");
    const char *name = json_get_text(request->body, "exercise");
    const char *text = json_string_value(json_object_get(request->body, "text"));
    if (!json_object_get(find(book, slug, "starters"), name))
        return http_refuse(request, MHD_HTTP_NOT_FOUND, "the book has no such exercise");
    if (!text)
        return http_refuse(request, MHD_HTTP_BAD_REQUEST, "expected \"text\": a string");

    LOCK_SCOPE(&request->server->answers_lock);
    g_autoptr(GError) error = NULL;
    answers_state(slug, name, "", &error);
    g_autofree char *stored = error ? NULL : answers_read(slug, name, &error);
    /* The page says what it is replacing, so that it never undoes another editor's work. */
    if (stored && !g_str_equal(stored, json_get_text(request->body, "replaces")))
        return conflict(request, stored);
    if (error || !answers_write(slug, name, text, &error))
        return http_refuse(request, MHD_HTTP_UNPROCESSABLE_CONTENT, error->message);
    return http_reply_json(request, MHD_HTTP_OK, json_object());
}
