/* Bubblewrap around a reader's job: no network, no other process in sight, and nothing writable but
 * the scratch copy. It is used only if the same devices are found inside it. */
#include "base/files.h"
#include "serve/internal.h"
#include "work/work.h"

#include <stdio.h>
#include <string.h>

static void add(GPtrArray *words, const char *const *more)
{
    for (; *more; more++)
        g_ptr_array_add(words, g_strdup(*more));
}

static void add_device_files(GPtrArray *words)
{
    static const char *const patterns[] = {"dri", "kfd", "dxg", "nvidia*", "mali*", "kgsl*"};
    g_autoptr(GPtrArray) names = files_list("/dev");
    EACH (char, name, names) {
        g_autofree char *path = g_build_filename("/dev", name, NULL);
        for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++)
            if (g_pattern_match_simple(patterns[i], name))
                add(words, (const char *[]){"--dev-bind", path, path, NULL});
    }
}

static GPtrArray *bubblewrap_words(void)
{
    g_autofree char *root = g_canonicalize_filename(".", NULL);
    g_autofree char *scratch = g_build_filename(root, WORK_SCRATCH, NULL);
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    add(words, (const char *[]){"bwrap", "--unshare-all", "--die-with-parent", "--new-session",
                                "--cap-drop", "ALL", NULL});
    /* Sockets can be used through a read-only mount, and the system's are in /run. */
    add(words, (const char *[]){"--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc",
                                "--tmpfs", "/run", NULL});
    add_device_files(words);
    add(words, (const char *[]){"--ro-bind", root, root, "--bind", scratch, scratch, "--chdir",
                                root, "--", NULL});
    return words;
}

/* A CPU driver's other figures may change with what it can see of the system. */
static bool same_names(const json_t *devices, const json_t *others)
{
    bool same = json_array_size(devices) == json_array_size(others);
    for (size_t i = 0; same && i < json_array_size(devices); i++)
        same = g_str_equal(json_get_text(json_array_get(devices, i), "name"),
                           json_get_text(json_array_get(others, i), "name"));
    return same;
}

void sandbox_choose(Server *server)
{
    g_autoptr(GPtrArray) words = bubblewrap_words();
    g_autoptr(GString) messages = g_string_new(NULL);
    g_autoptr(json_t) inside =
        worker_ask(server, words, json_pack("{s:s}", "job", "scratch"), messages, false);
    if (same_names(server->devices, json_object_get(inside, "devices"))) {
        server->sandbox = g_steal_pointer(&words);
        puts("Sandbox: bubblewrap (no network, read-only system)");
        return;
    }
    g_autofree char *bwrap = g_find_program_in_path("bwrap");
    g_string_truncate(messages, strcspn(messages->str, "\n"));
    printf("Sandbox: none, so code from the page runs with all your rights (%s)\n",
           !bwrap   ? "bubblewrap is not installed"
           : inside ? "a device cannot be used inside bubblewrap"
                    : messages->str);
}
