/* What the files of the server share.
 *
 * Each connection has a thread, the builder has one, and the main thread watches chapters/. Nothing
 * here reads a chapter or runs a lesson: workers do (work/work.h). */
#ifndef CLBOOK_SERVE_INTERNAL_H
#define CLBOOK_SERVE_INTERNAL_H

#include "sandbox/sandbox.h"
#include "serve/serve.h"

#include <microhttpd.h>

/* Holds the mutex until the enclosing block ends. */
#define LOCK_SCOPE(mutex) g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(mutex)

typedef struct {
    /* Fixed once serving starts. */
    Sandbox sandbox;
    char *token;
    json_t *devices;
    json_t *chosen; /* the book's device, with its "index" */

    GMutex answers_lock; /* held while anything in answers/ is read and then written */

    GMutex lock; /* guards the rest */
    GCond changed;
    GQueue queue;    /* readers' jobs; the first is running */
    json_t *book;    /* the last good weave's result; replaced, never changed */
    char *mistakes;  /* of the last weave, or NULL */
    char *building;  /* the slug of the lesson that the builder is running, or NULL */
    char *watched;   /* the slug of the page last seen open, or NULL */
    gint64 saved_at; /* when a change in chapters/ was seen, until the builder takes it; else 0 */
    /* Ticks order what pages need to know. They count from the clock, so they outlast a restart. */
    gint64 tick;
    gint64 text_tick;      /* of the last weave after a change in chapters/ */
    json_t *early_ticks;   /* the slug that it wove ahead of the rest, if any, to that tick */
    json_t *results_ticks; /* slug to the tick of its last new results */
} Server;

typedef struct {
    Server *server;
    struct MHD_Connection *connection;
    const char *path;
    const json_t *body; /* NULL for a GET */
} Request;

typedef enum MHD_Result Reply;

/* ---- http.c ---- */

/* Returns the port, or 0 if it cannot listen there. */
int http_listen(Server *server, int port);

/* A query's argument, or "". */
const char *http_argument(const Request *request, const char *name);

/* These take the response and the JSON. */
Reply http_reply(const Request *request, unsigned status, const char *type,
                 struct MHD_Response *response);
Reply http_reply_json(const Request *request, unsigned status, json_t *body);
Reply http_reply_text(const Request *request, unsigned status, const char *type, const char *text);
Reply http_refuse(const Request *request, unsigned status, const char *why);

/* ---- The routes ---- */

Reply assets_get(const Request *request);          /* assets.c */
Reply store_get_state(const Request *request);     /* store.c */
Reply store_put_edit(const Request *request);      /* store.c */
Reply store_put_answer(const Request *request);    /* store.c */
Reply jobs_post_run(const Request *request);       /* jobs.c */
Reply jobs_post_check(const Request *request);     /* jobs.c */
Reply builder_get_changes(const Request *request); /* builder.c */

/* ---- builder.c ---- */

/* Weaves once, and then keeps book/live/ up to date from a thread of its own. */
void builder_start(Server *server);

/* The last good weave's result, or NULL. The caller drops the reference. */
json_t *builder_book(Server *server);

/* ---- watch.c: sets server->saved_at from the main loop ---- */

void watch_chapters(Server *server);

/* Adds the files that the last weave found in use. Call it from the main loop. */
gboolean watch_uses(void *server);

#endif
