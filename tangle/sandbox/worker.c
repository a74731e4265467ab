/* Starts a worker, hands it its job, and reads its lines. */
#include "sandbox/sandbox.h"
#include "work/work.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LISTEN_MS = 50, MAX_LINE_BYTES = 128 << 20 };

struct Worker {
    GPid pid; /* 0 if it could not start */
    FILE *input;
    int output;
    GString *unread;
    size_t searched; /* so much of `unread` holds no line end */
    bool ended;
};

/* No one file can outgrow the cap on disk between two looks at it. */
static void prepare_child(void *caps)
{
    if (caps) {
        rlim_t bytes = (rlim_t)((const Caps *)caps)->disk_mib << 20;
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){bytes, bytes});
    }
    dup2(STDOUT_FILENO, STDERR_FILENO);
}

static bool spawn(Worker *worker, const Sandbox *sandbox, const GPtrArray *words, GError **error)
{
    const RunOptions *options = sandbox->options;
    g_autoptr(Pool) pool = pool_new();
    GPtrArray *argv = pool_array(pool);
    if (words)
        g_ptr_array_extend(argv, (GPtrArray *)words, NULL, NULL);
    g_ptr_array_add(argv, (char *)sandbox->program);
    g_ptr_array_add(argv, pool_printf(pool, "--kit=%s", options->kit));
    if (options->device)
        g_ptr_array_add(argv, pool_printf(pool, "--device=%s", options->device));
    if (options->only)
        g_ptr_array_add(
            argv, pool_printf(pool, "--only=%s", pool_take(pool, g_strjoinv(",", options->only))));
    g_ptr_array_add(argv, "work");
    g_ptr_array_add(argv, NULL);
    g_mkdir_with_parents(WORK_SCRATCH, 0777);
    int input = -1;
    if (!g_spawn_async_with_pipes(NULL, (char **)argv->pdata, NULL,
                                  G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, prepare_child,
                                  words ? (Caps *)&sandbox->caps : NULL, &worker->pid, &input,
                                  &worker->output, NULL, error))
        return false;
    worker->input = fdopen(input, "w");
    return true;
}

Worker *worker_start(const Sandbox *sandbox, const GPtrArray *words, const json_t *job)
{
    g_autoptr(GError) error = NULL;
    Worker *worker = g_new0(Worker, 1);
    worker->unread = g_string_new(NULL);
    if (!spawn(worker, sandbox, words, &error)) {
        g_string_printf(worker->unread, "%s\n", error->message);
        worker->ended = true;
        return worker;
    }
    /* If this fails the worker has ended, and its own last words say why. */
    json_dumpf(job, worker->input, JSON_COMPACT);
    fflush(worker->input);
    return worker;
}

/* Returns whether anything happened. */
static bool read_more(Worker *worker)
{
    if (poll(&(struct pollfd){.fd = worker->output, .events = POLLIN}, 1, LISTEN_MS) <= 0)
        return false;
    char buffer[1 << 16];
    ssize_t count = read(worker->output, buffer, sizeof buffer);
    worker->ended = count <= 0 || worker->unread->len > MAX_LINE_BYTES;
    if (worker->ended)
        g_string_truncate(worker->unread, 0);
    else
        g_string_append_len(worker->unread, buffer, count);
    return true;
}

static json_t *event_from(const char *line, size_t length)
{
    g_autoptr(json_t) event = json_loadb(line, length, 0, NULL);
    if (*json_get_text(event, "type"))
        return g_steal_pointer(&event);
    g_autofree char *text = process_clean_text(line, length);
    return json_pack("{s:s, s:s}", "type", "message", "text", text);
}

Heard worker_listen(Worker *worker, json_t **event)
{
    GString *unread = worker->unread;
    const char *end = NULL;
    while (!(end = memchr(unread->str + worker->searched, '\n', unread->len - worker->searched))) {
        if (worker->ended)
            return WORKER_ENDED;
        worker->searched = unread->len;
        if (!read_more(worker))
            return WORKER_SILENT;
        worker->searched = MIN(worker->searched, unread->len);
    }
    *event = event_from(unread->str, (size_t)(end - unread->str) + 1);
    g_string_erase(unread, 0, end - unread->str + 1);
    worker->searched = 0;
    return WORKER_LINE;
}

int worker_pid(const Worker *worker)
{
    return worker->pid;
}

void worker_free(Worker *worker)
{
    /* What the worker started goes with it: see base/process.c, and the sandbox's options. */
    if (worker->pid) {
        kill(worker->pid, SIGKILL);
        waitpid(worker->pid, NULL, 0);
        fclose(worker->input);
        close(worker->output);
    }
    g_string_free(worker->unread, TRUE);
    g_free(worker);
}

json_t *worker_next_result(Worker *worker, GString *messages, bool aloud)
{
    for (;;) {
        g_autoptr(json_t) event = NULL;
        if (worker_listen(worker, &event) == WORKER_ENDED)
            return NULL;
        if (g_str_equal(json_get_text(event, "type"), "result"))
            return g_steal_pointer(&event);
        g_string_append(messages, json_get_text(event, "text"));
        if (aloud)
            fputs(json_get_text(event, "text"), stderr);
    }
}

json_t *worker_ask(const Sandbox *sandbox, const GPtrArray *words, json_t *job, GString *messages,
                   bool aloud)
{
    g_autoptr(Worker) worker = worker_start(sandbox, words, job);
    json_decref(job);
    return worker_next_result(worker, messages, aloud);
}
