/* The child runs in a process group of its own, which is killed when it ends. A guard process does
 * the same when clbook dies first, even of SIGKILL: it waits on a pipe that only clbook holds. */
#include "base/process.h"
#include "base/mistakes.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

enum { POLL_MS = 50, GRACE_S = 3 };

static void become_guard(int lifeline, bool gently)
{
    setpgid(0, 0);
    close(STDOUT_FILENO);
    close(STDERR_FILENO);
    char byte = 0;
    while (read(lifeline, &byte, 1) < 0 && errno == EINTR)
        continue;
    if (gently) {
        signal(SIGTERM, SIG_IGN);
        kill(0, SIGTERM);
        sleep(GRACE_S);
    }
    kill(0, SIGKILL);
    _exit(0);
}

/* The guard starts first and leads the group, so the child is never without one. */
static pid_t start_guard(int *lifeline, bool gently)
{
    int ends[2];
    if (!g_unix_open_pipe(ends, FD_CLOEXEC, NULL))
        die("cannot make a pipe: %s", g_strerror(errno));
    pid_t guard = fork();
    if (guard < 0)
        die("cannot start a process: %s", g_strerror(errno));
    if (guard == 0) {
        close(ends[1]);
        become_guard(ends[0], gently);
    }
    setpgid(guard, guard);
    close(ends[0]);
    *lifeline = ends[1];
    return guard;
}

static void prepare_child(void *group)
{
    setpgid(0, *(pid_t *)group);
    dup2(STDOUT_FILENO, STDERR_FILENO);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

/* Reads what is waiting, for at most `wait_ms`. Returns the bytes read, or -1 at the end. */
static ssize_t read_some(int fd, GString *output, int wait_ms)
{
    char buffer[1 << 16];
    if (poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, wait_ms) <= 0)
        return 0;
    ssize_t count = read(fd, buffer, sizeof buffer);
    if (count <= 0)
        return -1;
    g_string_append_len(output, buffer, count);
    return count;
}

/* Asks the child to end, and drops what it prints meanwhile. Returns whether it has ended. */
static bool ask_to_end(pid_t child, int fd)
{
    gint64 deadline = g_get_monotonic_time() + (gint64)GRACE_S * G_USEC_PER_SEC;
    g_autoptr(GString) dropped = g_string_new(NULL);
    kill(child, SIGTERM);
    while (g_get_monotonic_time() < deadline) {
        if (waitpid(child, NULL, WNOHANG) != 0)
            return true;
        if (read_some(fd, g_string_truncate(dropped, 0), POLL_MS) < 0)
            g_usleep(200);
    }
    return false;
}

typedef struct {
    const Listener *listener;
    size_t told; /* bytes of the output */
} Echo;

static void tell(Echo *echo, const GString *output, bool whole_lines)
{
    if (!echo->listener)
        return;
    size_t end = output->len;
    while (whole_lines && end > echo->told && output->str[end - 1] != '\n')
        end--;
    if (end == echo->told)
        return;
    g_autofree char *text = process_clean_text(output->str + echo->told, end - echo->told);
    echo->listener->hear(text, echo->listener->data);
    echo->told = end;
}

static Outcome watch(pid_t child, int fd, int timeout_s, bool gently, GString *output, Echo *echo)
{
    gint64 deadline = g_get_monotonic_time() + (gint64)timeout_s * G_USEC_PER_SEC;
    size_t cap = (size_t)PROCESS_MAX_OUTPUT_KIB << 10;
    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        if (output->len > cap || g_get_monotonic_time() > deadline) {
            if (!gently || !ask_to_end(child, fd)) {
                kill(child, SIGKILL);
                waitpid(child, NULL, 0);
            }
            return (Outcome){.ending = output->len > cap ? ENDED_FLOOD : ENDED_TIMEOUT};
        }
        if (read_some(fd, output, POLL_MS) < 0)
            g_usleep(200);
        tell(echo, output, true);
    }
    while (output->len <= cap && read_some(fd, output, 0) > 0)
        continue;
    if (output->len > cap)
        return (Outcome){.ending = ENDED_FLOOD};
    if (WIFSIGNALED(status))
        return (Outcome){.ending = ENDED_SIGNAL, .code = WTERMSIG(status)};
    return (Outcome){.ending = ENDED_EXIT, .code = WEXITSTATUS(status)};
}

#ifdef __linux__
/* A descendant that leaves the group, as with setsid, becomes clbook's child when its parent ends.
 */
static void adopt_orphans(void)
{
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

static void end_orphans(void)
{
    g_autofree char *mine = g_strdup_printf("\nPPid:\t%d\n", getpid());
    for (pid_t ended = 0; (ended = waitpid(-1, NULL, WNOHANG)) >= 0;) {
        g_autoptr(GDir) all = ended ? NULL : g_dir_open("/proc", 0, NULL);
        bool found = ended;
        for (const char *name = NULL; all && (name = g_dir_read_name(all));) {
            g_autofree char *path = g_strdup_printf("/proc/%s/status", name), *status = NULL;
            if (g_ascii_isdigit(*name) && g_file_get_contents(path, &status, NULL, NULL) &&
                strstr(status, mine) && kill(atoi(name), SIGKILL) == 0)
                found = waitpid(atoi(name), NULL, 0) > 0;
        }
        if (!found)
            break;
    }
}
#else
static void adopt_orphans(void)
{
}

static void end_orphans(void)
{
}
#endif

static Outcome run(const GPtrArray *argv, int timeout_s, bool gently, const Listener *listener)
{
    Echo echo = {listener, 0};
    g_autofree char **words = g_new0(char *, argv->len + 1);
    memcpy(words, argv->pdata, argv->len * sizeof *words);
    int lifeline = -1;
    adopt_orphans();
    pid_t group = start_guard(&lifeline, gently);

    Outcome outcome = {.ending = ENDED_EXIT, .code = 127};
    g_autoptr(GString) output = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    GPid child = 0;
    int fd = -1;
    if (g_spawn_async_with_pipes(NULL, words, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD,
                                 prepare_child, &group, &child, NULL, &fd, NULL, &error)) {
        outcome = watch(child, fd, timeout_s, gently, output, &echo);
        close(fd);
    } else {
        g_string_printf(output, "%s\n", error->message);
    }
    kill(-group, SIGKILL);
    waitpid(group, NULL, 0);
    end_orphans();
    close(lifeline);
    tell(&echo, output, false);
    outcome.output = process_clean_text(output->str, output->len);
    return outcome;
}

Outcome process_run(const GPtrArray *argv, int timeout_s)
{
    return run(argv, timeout_s, false, NULL);
}

Outcome process_run_gently(const GPtrArray *argv, int timeout_s)
{
    return run(argv, timeout_s, true, NULL);
}

Outcome process_stream(const GPtrArray *argv, int timeout_s, const Listener *listener)
{
    return run(argv, timeout_s, false, listener);
}

bool process_succeeded(const Outcome *outcome)
{
    return outcome->ending == ENDED_EXIT && outcome->code == 0;
}

void process_clear(Outcome *outcome)
{
    g_free(outcome->output);
}

/* After a carriage return, a program writes its line again. */
static void keep_last_of_each_line(char *text)
{
    char *line = text, *out = text;
    for (const char *at = text; *at; at++) {
        if (*at != '\r')
            *out++ = *at;
        else if (at[1] && !strchr("\r\n", at[1]))
            out = line;
        if (*at == '\n')
            line = out;
    }
    *out = '\0';
}

char *process_clean_text(const char *bytes, size_t size)
{
    g_autofree char *valid = g_utf8_make_valid(bytes, (gssize)size);
    keep_last_of_each_line(valid);
    /* Colour and cursor codes, window titles and links, then any other control character, and the
     * two that XML forbids. */
    g_autoptr(GRegex) codes =
        g_regex_new("\\e\\[[0-?]*[ -/]*[@-~]|\\e\\][^\\a\\e\\n]*(?:\\a|\\e\\\\)|\\e[(][A-Z]"
                    "|[\\x01-\\x08\\x0b-\\x1f\\x7f\\x{fffe}\\x{ffff}]",
                    0, 0, NULL);
    char *clean = g_regex_replace_literal(codes, valid, -1, 0, "", 0, NULL);
    return clean ? clean : g_steal_pointer(&valid);
}
