/* Starts the server: finds the devices and the sandbox, weaves, listens, and prints the URL. */
#include "base/files.h"
#include "serve/internal.h"

#include <glib-unix.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#define LAST_PORT "build/port"
enum { TOKEN_BYTES = 16 };

/* GLib's random numbers are not meant for secrets. */
static char *new_token(void)
{
    guchar bytes[TOKEN_BYTES];
    FILE *source = fopen("/dev/urandom", "rb");
    if (!source || fread(bytes, sizeof bytes, 1, source) != 1)
        die("cannot read /dev/urandom");
    fclose(source);
    GString *token = g_string_new(NULL);
    for (size_t i = 0; i < sizeof bytes; i++)
        g_string_append_printf(token, "%02x", bytes[i]);
    return g_string_free(token, FALSE);
}

/* A browser keeps unsaved text by port, so "any port" is the last one again while that is free. */
static int listen_on(Server *server, int wanted)
{
    g_autofree char *last = wanted ? NULL : files_read(LAST_PORT, NULL);
    int port = last ? http_listen(server, (int)strtol(last, NULL, 10)) : 0;
    if (!port && !(port = http_listen(server, wanted)))
        die("cannot listen on port %d, which may be in use; choose another with PORT=, or any free "
            "one with PORT=0",
            wanted);
    g_autofree char *text = g_strdup_printf("%d\n", port);
    files_write_text(LAST_PORT, text);
    return port;
}

static void find_devices(Server *server)
{
    g_autoptr(GString) messages = g_string_new(NULL);
    g_autoptr(json_t) found =
        worker_ask(&server->sandbox, NULL, json_pack("{s:s}", "job", "devices"), messages, true);
    if (!found)
        _Exit(EXIT_FAILURE);
    server->devices = json_incref(json_object_get(found, "devices"));
    server->chosen = json_incref(json_object_get(found, "chosen"));
    printf("Device: %s\n", json_get_text(server->chosen, "name"));
}

static void describe_sandbox(const Sandbox *sandbox)
{
    if (sandbox->confinement == CONFINED_BY_NOTHING)
        puts("Sandbox: none, as you asked, so code from the page runs with all your rights");
    else if (sandbox->confinement == CONFINED_BY_BUBBLEWRAP)
        puts("Sandbox: bubblewrap (no network, and only the system and the chapters in sight)");
    else
        printf("Sandbox: not available (%s), so Run and Check are off.\nTo run code from the page "
               "with all your rights: make serve SANDBOX=none\n",
               sandbox->trouble);
}

/* There is nothing to tidy: writes are atomic, and workers end when their input closes. */
static gboolean quit(void *unused)
{
    (void)unused;
    _Exit(EXIT_SUCCESS);
}

void serve_book(const char *program, const RunOptions *options, int port)
{
    static Server server;
    server = (Server){.sandbox = {.program = program, .options = options},
                      .token = new_token(),
                      .tick = g_get_real_time() / 1000,
                      .early_ticks = json_object(),
                      .results_ticks = json_object()};
    signal(SIGPIPE, SIG_IGN);
    find_devices(&server);
    server.sandbox = sandbox_choose(program, options, server.devices);
    describe_sandbox(&server.sandbox);
    watch_chapters(&server);
    builder_start(&server);
    printf("Serving at http://127.0.0.1:%d/?token=%s\n", listen_on(&server, port), server.token);
    puts("Whoever has this address can run code as you. Stop with Ctrl-C.");
    g_unix_signal_add(SIGINT, quit, NULL);
    g_unix_signal_add(SIGTERM, quit, NULL);
    for (;;)
        g_main_context_iteration(NULL, TRUE);
}
