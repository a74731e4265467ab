/* Has a worker grade the answers in the sandbox. One that ends the worker, or goes over a limit,
 * fails, and a new worker goes on with the next. */
#include "class/class.h"
#include "results_json.h"

#include <stdio.h>

enum { MAX_ANSWER_S = 300, LOOK_MS = 200 };

static json_t *order_from(const Class *class, guint first, const Device *device)
{
    json_t *answers = json_array();
    EACH (Answer, answer, class->answers)
        if (answer_index >= first)
            json_array_append_new(
                answers, json_pack("{s:s, s:s, s:s}", "slug", answer->question->chapter->slug,
                                   "name", answer->question->exercise->name, "text", answer->text));
    return json_pack("{s:s, s:o*, s:o}", "job", "mark", "device",
                     device ? results_device_to_json(device) : NULL, "answers", answers);
}

static json_t *files_in_use(const Class *class)
{
    json_t *uses = json_array();
    EACH (Chapter, chapter, class->book->chapters) {
        const GPtrArray *lists[] = {chapter->uses, chapter->uses_here};
        for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
            EACH (char, path, lists[i])
                if (!g_hash_table_contains(class->book->files, path))
                    json_array_append_new(uses, json_string(path));
    }
    EACH (Question, question, class->questions)
        EACH (char, path, question->exercise->uses)
            if (!g_hash_table_contains(class->book->files, path))
                json_array_append_new(uses, json_string(path));
    return uses;
}

/* The worker's next "ready" or "grade"; or NULL, with the reason in `why`. */
static json_t *next_event(Worker *worker, const Caps *caps, GString *why)
{
    gint64 start = g_get_monotonic_time(), last_look = start;
    for (g_string_truncate(why, 0);;) {
        g_autoptr(json_t) event = NULL;
        bool has_ended = worker_listen(worker, &event) == WORKER_ENDED;
        const char *type = json_get_text(event, "type");
        if (g_str_equal(type, "broken"))
            die("a checker does not compile, so nothing was marked:\n%s",
                json_get_text(event, "text"));
        if (*type && !g_str_equal(type, "message"))
            return g_steal_pointer(&event);
        g_string_append(why, json_get_text(event, "text"));
        gint64 now = g_get_monotonic_time(), limit = MAX_ANSWER_S;
        const char *what = now - start > MAX_ANSWER_S * G_TIME_SPAN_SECOND ? "time" : NULL;
        if (!what && worker_pid(worker) && now - last_look > LOOK_MS * G_TIME_SPAN_MILLISECOND) {
            what = caps_exceeded(caps, worker_pid(worker), &limit);
            last_look = now;
        }
        if (what)
            g_string_printf(why, "%s > %" G_GINT64_FORMAT "%s", what, limit,
                            *what == 't'   ? " s"
                            : *what == 'p' ? ""
                                           : " MiB");
        if (what || has_ended)
            return NULL;
    }
}

static void fail(const Class *class, Answer *answer, const char *why)
{
    g_autofree char *path =
        book_answer_file(answer->question->chapter->slug, answer->question->exercise->name);
    g_autofree char *verdict = WORDS_TEXT(class->lang, "grade-failed", "path", path);
    g_autofree char *reason = WORDS_TEXT(class->lang, "grade-stopped", "why", *why ? why : "crash");
    answer->status = STATUS_FAILED;
    answer->report = pool_printf(class->book->pool, "%s\n    %s\n", verdict, reason);
}

/* Returns the index of the first answer that is still to be graded. */
static guint mark_from(const Class *class, guint next, Worker *worker, const Caps *caps)
{
    g_autoptr(GString) why = g_string_new(NULL);
    g_autoptr(json_t) ready = next_event(worker, caps, why);
    if (!ready)
        die("the grader could not start: %s", why->str);
    while (next < class->answers->len) {
        Answer *answer = class->answers->pdata[next++];
        g_autoptr(json_t) grade = next_event(worker, caps, why);
        if (!grade) {
            fail(class, answer, g_strstrip(why->str));
            break;
        }
        answer->status = json_get_choice(grade, "status", judge_status_names, STATUS_COUNT);
        answer->report = pool_copy(class->book->pool, json_get_text(grade, "text"));
        if (next % 25 == 0)
            printf("[%u/%u]\n", next, class->answers->len);
    }
    return next;
}

void class_mark(const Class *class, const Sandbox *sandbox, const Device *device)
{
    g_autoptr(json_t) uses = files_in_use(class);
    g_autoptr(GPtrArray) words = sandbox_words(sandbox, uses);
    for (guint next = 0; next < class->answers->len;) {
        g_autoptr(json_t) order = order_from(class, next, device);
        Worker *worker = worker_start(sandbox, words, order);
        next = mark_from(class, next, worker, &sandbox->caps);
        worker_free(worker);
        /* What a stopped answer left there must not count against the next. */
        if (next < class->answers->len)
            caps_empty_scratch();
    }
}
