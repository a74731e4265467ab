/* Run and Check. A job is the body of its response: it waits its turn, and streams its worker's
 * events as lines of JSON. While there is nothing to say it sends empty lines, so that a closed
 * connection is noticed, and that is the one way in which Stop, or closing the tab, ends it. */
#include "grade/answers.h"
#include "grade/progress.h"
#include "serve/internal.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_QUEUED = 16, MAX_JOB_S = 300, MAX_SENT_MIB = 64, WAIT_MS = 100, BLOCK_BYTES = 1 << 16 };

typedef struct {
    Server *server;
    json_t *order;  /* what the worker is told */
    Worker *worker; /* NULL until its turn */
    gint64 deadline, next_look;
    GString *unsent;
    size_t sent; /* of `unsent` */
    bool over;
} Job;

/* Takes the event. */
static void send_event(Job *job, json_t *event)
{
    char *text = json_dumps(event, JSON_COMPACT);
    g_string_append_printf(job->unsent, "%s\n", text);
    free(text);
    json_decref(event);
}

static void leave_queue(Job *job)
{
    g_clear_pointer(&job->worker, worker_free);
    job->over = true;
    LOCK_SCOPE(&job->server->lock);
    g_queue_remove(&job->server->queue, job);
    g_cond_broadcast(&job->server->changed);
}

static void finish(Job *job, json_t *last_event)
{
    leave_queue(job);
    send_event(job, last_event);
}

static bool stop_if_over_limit(Job *job, bool sent_too_much, bool has_ended)
{
    gint64 now = g_get_monotonic_time();
    gint64 limit = sent_too_much ? MAX_SENT_MIB : MAX_JOB_S;
    const char *what = sent_too_much ? "output" : now > job->deadline ? "time" : NULL;
    if (!what && worker_pid(job->worker) && (has_ended || now > job->next_look)) {
        what = caps_exceeded(&job->server->sandbox.caps, worker_pid(job->worker), &limit);
        job->next_look = now + WAIT_MS * G_TIME_SPAN_MILLISECOND;
    }
    if (!what)
        return false;
    g_clear_pointer(&job->worker, worker_free);
    if (g_str_equal(what, "disk"))
        caps_empty_scratch();
    finish(job, json_pack("{s:s, s:s, s:I}", "type", "over-limit", "what", what, "limit",
                          (json_int_t)limit));
    return true;
}

static bool wait_for_turn(Job *job)
{
    Server *server = job->server;
    gint64 until = g_get_monotonic_time() + WAIT_MS * G_TIME_SPAN_MILLISECOND;
    LOCK_SCOPE(&server->lock);
    while (g_queue_peek_head(&server->queue) != job || server->building)
        if (!g_cond_wait_until(&server->changed, &server->lock, until))
            return false;
    return true;
}

static void remember_grade(Job *job, const json_t *event)
{
    Grade grade = {json_get_choice(event, "status", judge_status_names, STATUS_COUNT),
                   json_is_true(json_object_get(event, "simulated")),
                   json_get_text(event, "checker")};
    const json_t *order = job->order;
    g_autoptr(json_t) book = builder_book(job->server);
    LOCK_SCOPE(&job->server->answers_lock);
    g_autoptr(GError) error = NULL;
    if (!answers_save_grade(json_get_text(order, "slug"), json_get_text(order, "exercise"),
                            json_get_text(order, "answer"), grade, &error))
        send_event(job, json_pack("{s:s, s:s}", "type", "message", "text", error->message));
    progress_publish(json_object_get(book, "exercises"));
}

static void advance(Job *job, bool sent_too_much)
{
    if (!job->worker) {
        if (!wait_for_turn(job))
            return;
        g_autoptr(json_t) book = builder_book(job->server);
        const json_t *chapter =
            json_object_get(json_object_get(book, "chapters"), json_get_text(job->order, "slug"));
        g_autoptr(GPtrArray) sandbox =
            sandbox_words(&job->server->sandbox, json_object_get(chapter, "uses"));
        job->worker = worker_start(&job->server->sandbox, sandbox, job->order);
        job->deadline = g_get_monotonic_time() + MAX_JOB_S * G_TIME_SPAN_SECOND;
        send_event(job, json_pack("{s:s}", "type", "started"));
        return;
    }
    json_t *event = NULL;
    bool has_ended = worker_listen(job->worker, &event) == WORKER_ENDED;
    if (stop_if_over_limit(job, sent_too_much, has_ended))
        g_clear_pointer(&event, json_decref);
    else if (has_ended)
        finish(job, json_pack("{s:s}", "type", "done"));
    if (json_object_get(job->order, "answer") && g_str_equal(json_get_text(event, "type"), "grade"))
        remember_grade(job, event);
    if (event)
        send_event(job, event);
}

static ssize_t read_job(void *data, uint64_t position, char *buffer, size_t room)
{
    Job *job = data;
    if (job->sent == job->unsent->len) {
        if (job->over)
            return MHD_CONTENT_READER_END_OF_STREAM;
        g_string_truncate(job->unsent, job->sent = 0);
        advance(job, position > MAX_SENT_MIB << 20);
        if (job->unsent->len == 0)
            g_string_append_c(job->unsent, '\n');
    }
    size_t count = MIN(room, job->unsent->len - job->sent);
    memcpy(buffer, job->unsent->str + job->sent, count);
    job->sent += count;
    return (ssize_t)count;
}

static void free_job(void *data)
{
    Job *job = data;
    leave_queue(job);
    json_decref(job->order);
    g_string_free(job->unsent, TRUE);
    g_free(job);
}

/* Adds what every job needs to `order`, and queues it. */
static Reply start_job(const Request *request, json_t *order)
{
    Server *server = request->server;
    if (server->sandbox.confinement == CONFINED_BY_REFUSING)
        return http_refuse(request, MHD_HTTP_SERVICE_UNAVAILABLE,
                           "there is no sandbox; to run without one: make serve SANDBOX=none");
    json_t *index = json_object_get(request->body, "device");
    if (!index)
        index = json_object_get(server->chosen, "index");
    json_t *device = json_array_get(server->devices, (size_t)json_integer_value(index));
    if (!device || !json_is_integer(index))
        return http_refuse(request, MHD_HTTP_BAD_REQUEST, "there is no such device");
    json_object_update_new(order, json_pack("{s:o, s:s, s:s}", "device", json_copy(device), "slug",
                                            json_get_text(request->body, "slug"), "lang",
                                            json_get_text(request->body, "lang")));
    json_object_set(json_object_get(order, "device"), "index", index);

    Job *job = g_new(Job, 1);
    *job = (Job){.server = server, .order = json_incref(order), .unsent = g_string_new(NULL)};
    g_mutex_lock(&server->lock);
    guint ahead = server->queue.length;
    if (ahead < MAX_QUEUED)
        g_queue_push_tail(&server->queue, job);
    g_mutex_unlock(&server->lock);
    if (ahead >= MAX_QUEUED) {
        free_job(job);
        return http_refuse(request, MHD_HTTP_TOO_MANY_REQUESTS, "too many runs are waiting");
    }
    send_event(job, json_pack("{s:s, s:i}", "type", "queued", "ahead", ahead));
    return http_reply(
        request, MHD_HTTP_OK, "application/x-ndjson",
        MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, BLOCK_BYTES, read_job, job, free_job));
}

Reply jobs_post_run(const Request *request)
{
    g_autoptr(json_t) book = builder_book(request->server);
    const char *slug = json_get_text(request->body, "slug");
    const json_t *chapter = json_object_get(json_object_get(book, "chapters"), slug);
    if (!chapter)
        return http_refuse(request, MHD_HTTP_NOT_FOUND, "the book has no such chapter");
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) edits = answers_load_record(slug, "edits", &error);
    if (!edits)
        return http_refuse(request, MHD_HTTP_UNPROCESSABLE_CONTENT, error->message);
    /* A page sends the text that it shows, whatever another has stored since. */
    json_t *shown = json_object_get(request->body, "edits");
    g_autoptr(json_t) order = json_pack("{s:s, s:s, s:s, s:O?, s:O}", "job", "run", "listing",
                                        json_get_text(request->body, "listing"), "run",
                                        json_get_text(request->body, "run"), "edits",
                                        shown ? shown : json_object_get(edits, "listings"),
                                        "results", json_object_get(book, "results"));
    return start_job(request, order);
}

Reply jobs_post_check(const Request *request)
{
    g_autoptr(json_t) book = builder_book(request->server);
    const char *slug = json_get_text(request->body, "slug");
    const char *name = json_get_text(request->body, "exercise");
    const json_t *chapter = json_object_get(json_object_get(book, "chapters"), slug);
    if (!json_object_get(json_object_get(chapter, "starters"), name))
        return http_refuse(request, MHD_HTTP_NOT_FOUND, "the book has no such exercise");
    g_autoptr(GError) error = NULL;
    answers_state(slug, name, "", &error);
    const char *shown = json_string_value(json_object_get(request->body, "text"));
    g_autofree char *answer = error   ? NULL
                              : shown ? g_strdup(shown)
                                      : answers_read(slug, name, &error);
    if (!answer)
        return http_refuse(request, MHD_HTTP_UNPROCESSABLE_CONTENT,
                           error ? error->message : "there is no answer yet");
    g_autoptr(json_t) order =
        json_pack("{s:s, s:s, s:s}", "job", "check", "exercise", name, "answer", answer);
    return start_job(request, order);
}
