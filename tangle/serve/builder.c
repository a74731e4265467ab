/* Keeps book/live/ up to date. After a save it weaves at once, with the results that still hold.
 * Then it runs the lessons that lack results, one by one, weaving after each. A save or a reader's
 * job interrupts such a lesson, which is safe because any build may be killed. */
#include "serve/internal.h"

#include <stdio.h>
#include <stdlib.h>

/* An editor's save is several changes in a row. */
enum { SETTLE_MS = 20, POLL_S = 20 };

/* With the lock held. */
static gint64 announce(Server *server)
{
    g_cond_broadcast(&server->changed);
    return server->tick = MAX(server->tick + 1, g_get_real_time() / 1000);
}

json_t *builder_book(Server *server)
{
    LOCK_SCOPE(&server->lock);
    return json_incref(server->book);
}

/* After a save, the open page is woven first and may reload at once. */
static Worker *start_weaving(Server *server, bool after_save)
{
    g_mutex_lock(&server->lock);
    g_autoptr(json_t) job = json_pack("{s:s, s:O, s:s?}", "job", "weave", "device", server->chosen,
                                      "first", after_save ? server->watched : NULL);
    g_mutex_unlock(&server->lock);
    return worker_start(&server->sandbox, NULL, job);
}

static void take_early(Server *server, json_t *book)
{
    LOCK_SCOPE(&server->lock);
    json_decref(server->book);
    server->book = book;
    g_clear_pointer(&server->mistakes, g_free);
    json_object_clear(server->early_ticks);
    json_object_set_new(server->early_ticks, json_get_text(book, "early"),
                        json_integer(announce(server)));
}

/* `slug` is the lesson that has just run, or NULL after a save. */
static void weave(Server *server, const char *slug)
{
    g_autoptr(GString) messages = g_string_new(NULL);
    g_autoptr(Worker) worker = start_weaving(server, !slug);
    json_t *book = worker_next_result(worker, messages, true);
    bool had_early = json_object_get(book, "early") != NULL;
    if (had_early) {
        take_early(server, book);
        book = worker_next_result(worker, messages, true);
    }
    LOCK_SCOPE(&server->lock);
    gint64 tick = announce(server);
    g_free(server->mistakes);
    server->mistakes = book ? NULL : g_strdup(messages->str);
    if (!book)
        return;
    json_decref(server->book);
    server->book = book;
    g_idle_add(watch_uses, server);
    if (!slug) {
        server->text_tick = tick;
        if (!had_early)
            json_object_clear(server->early_ticks);
        return;
    }
    json_object_set_new(server->results_ticks, slug, json_integer(tick));
    json_object_set_new(server->results_ticks, "index", json_integer(tick));
}

/* With the lock held. The lesson to run next, the open page's first; or NULL. */
static const char *next_lesson(const Server *server, GHashTable *tried)
{
    if (server->mistakes || server->queue.length > 0)
        return NULL;
    const json_t *unrun = json_object_get(server->book, "unrun");
    const char *next = NULL;
    for (size_t i = 0; i < json_array_size(unrun); i++) {
        const char *slug = json_string_value(json_array_get(unrun, i));
        if (!g_hash_table_contains(tried, slug) && (!next || g_strcmp0(slug, server->watched) == 0))
            next = slug;
    }
    return next;
}

/* Waits for a lesson to run, whose slug the caller frees, or for a save, which is NULL. */
static char *wait_for_work(Server *server, GHashTable *tried)
{
    LOCK_SCOPE(&server->lock);
    while (!server->saved_at) {
        const char *slug = next_lesson(server, tried);
        if (slug) {
            server->building = g_strdup(slug);
            announce(server);
            return g_strdup(slug);
        }
        g_cond_wait(&server->changed, &server->lock);
    }
    while (g_cond_wait_until(&server->changed, &server->lock,
                             server->saved_at + SETTLE_MS * G_TIME_SPAN_MILLISECOND))
        continue;
    server->saved_at = 0;
    return NULL;
}

static bool must_give_way(Server *server)
{
    LOCK_SCOPE(&server->lock);
    return server->saved_at || server->queue.length > 0;
}

/* Returns whether it ran to its end. */
static bool run_lesson(Server *server, const char *slug)
{
    g_autoptr(json_t) job =
        json_pack("{s:s, s:s, s:O}", "job", "lesson", "slug", slug, "device", server->chosen);
    Worker *worker = worker_start(&server->sandbox, NULL, job);
    Heard heard = WORKER_SILENT;
    while (heard != WORKER_ENDED && !must_give_way(server)) {
        g_autoptr(json_t) event = NULL;
        heard = worker_listen(worker, &event);
        fputs(json_get_text(event, "text"), stdout);
    }
    worker_free(worker);
    LOCK_SCOPE(&server->lock);
    g_clear_pointer(&server->building, g_free);
    announce(server);
    return heard == WORKER_ENDED;
}

static void *keep_building(void *data)
{
    Server *server = data;
    /* A lesson that leaves no results is not tried again until the next save. */
    GHashTable *tried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (;;) {
        g_autofree char *slug = wait_for_work(server, tried);
        if (slug && !run_lesson(server, slug))
            continue;
        if (slug)
            g_hash_table_add(tried, g_strdup(slug));
        else
            g_hash_table_remove_all(tried);
        weave(server, slug);
    }
    return NULL;
}

void builder_start(Server *server)
{
    weave(server, NULL);
    if (!server->book && !g_file_test("book/live/index.html", G_FILE_TEST_EXISTS))
        _Exit(EXIT_FAILURE);
    g_thread_unref(g_thread_new("builder", keep_building, server));
}

/* Answers when there is news after the tick `since`, or after a while. */
Reply builder_get_changes(const Request *request)
{
    Server *server = request->server;
    const char *slug = http_argument(request, "slug");
    gint64 since = g_ascii_strtoll(http_argument(request, "since"), NULL, 10);
    gint64 until = g_get_monotonic_time() + POLL_S * G_TIME_SPAN_SECOND;
    g_mutex_lock(&server->lock);
    g_free(server->watched);
    server->watched = g_strdup(slug);
    while (server->tick <= since && g_cond_wait_until(&server->changed, &server->lock, until))
        continue;
    const json_t *early = json_object_get(server->early_ticks, slug);
    json_t *news =
        json_pack("{s:I, s:I, s:I, s:s?, s:s?}", "tick", (json_int_t)server->tick, "text",
                  early ? json_integer_value(early) : (json_int_t)server->text_tick, "results",
                  json_integer_value(json_object_get(server->results_ticks, slug)), "mistakes",
                  server->mistakes, "building", server->building);
    g_mutex_unlock(&server->lock);
    return http_reply_json(request, MHD_HTTP_OK, news);
}
