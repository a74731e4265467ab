/* Bubblewrap around a reader's job. It starts from an empty root and an empty environment, and adds
 * what a lesson needs: the system's programs and drivers, the chapters, and a scratch folder. */
#include "base/files.h"
#include "sandbox/sandbox.h"
#include "work/work.h"

#include <stdlib.h>
#include <string.h>

static const char *const system_paths[] = {
    "/usr", "/bin", "/sbin",      "/lib",        "/lib32",           "/lib64",
    "/opt", "/sys", "/nix/store", "/etc/OpenCL", "/etc/ld.so.cache", "/etc/alternatives",
    NULL};

static const char *const device_files[] = {"dri", "kfd", "dxg", "nvidia*", "mali*", "kgsl*", NULL};

/* Settings whose values are folders that must be seen, and then the rest that are passed on. */
static const char *const search_paths[] = {"LD_LIBRARY_PATH",    "LD_PRELOAD",
                                           "LIBRARY_PATH",       "CPATH",
                                           "C_INCLUDE_PATH",     "OPENCL_LAYERS",
                                           "OCL_ICD_FILENAMES",  "OCL_ICD_VENDORS",
                                           "CPLUS_INCLUDE_PATH", NULL};
static const char *const settings[] = {"PATH",
                                       "LANG",
                                       "LANGUAGE",
                                       "LC_*",
                                       "CC",
                                       "CXX",
                                       "CFLAGS",
                                       "CXXFLAGS",
                                       "CPPFLAGS",
                                       "LDFLAGS",
                                       "LDLIBS",
                                       "OPENCL",
                                       "CLBOOK_*",
                                       "OCL_ICD_*",
                                       "POCL_*",
                                       "RUSTICL_*",
                                       "*_VISIBLE_DEVICES",
                                       "HSA_*",
                                       "G_SLICE",
                                       "?SAN_OPTIONS",
                                       "UBSAN_OPTIONS",
                                       NULL};

static bool matches_any(const char *const *patterns, const char *name)
{
    for (; *patterns; patterns++)
        if (g_pattern_match_simple(*patterns, name))
            return true;
    return false;
}

#define ADD(words, ...) add(words, (const char *[]){__VA_ARGS__, NULL})
static void add(GPtrArray *words, const char *const *more)
{
    for (; *more; more++)
        g_ptr_array_add(words, g_strdup(*more));
}

/* A path inside what is shown already can only be a link out of it, so its target is shown. */
static void show(GPtrArray *words, const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *real = realpath(absolute, NULL);
    const char *places[] = {absolute, real};
    for (size_t i = 0; real && i < G_N_ELEMENTS(places); i++) {
        bool is_shown = false;
        for (guint w = 0; w + 2 < words->len && !is_shown; w++) {
            const char *shown = words->pdata[w + 2];
            is_shown = (g_str_equal(words->pdata[w], "--ro-bind") ||
                        g_str_equal(words->pdata[w], "--symlink")) &&
                       g_str_has_prefix(places[i], shown) && strchr("/", places[i][strlen(shown)]);
        }
        if (!is_shown)
            ADD(words, "--ro-bind", real, places[i]);
    }
}

/* Where /lib leads into /usr it must stay a link, for a driver finds its files by "/lib/../share".
 */
static void show_system_path(GPtrArray *words, const char *path)
{
    g_autofree char *real = realpath(path, NULL);
    if (real && !g_str_equal(real, path) && g_str_has_prefix(real, "/usr/"))
        ADD(words, "--symlink", real, path);
    else
        show(words, path);
}

static void show_search_path(GPtrArray *words, const char *value)
{
    g_auto(GStrv) paths = g_strsplit(value ? value : "", ":", -1);
    for (char **path = paths; *path; path++) {
        /* A driver that is installed under a prefix of its own needs the rest of that prefix. */
        char *vendors = strstr(*path, "/etc/OpenCL/vendors");
        if (vendors)
            *vendors = '\0';
        g_autofree char *folder = g_canonicalize_filename(*path, NULL);
        if (g_path_is_absolute(*path) && !g_str_has_prefix(g_get_home_dir(), folder))
            show(words, folder);
    }
}

/* SANDBOX_ALSO holds paths, and the names of settings. */
static GStrv extras(void)
{
    GStrv words = NULL;
    const char *text = g_getenv("SANDBOX_ALSO");
    return text && g_shell_parse_argv(text, NULL, &words, NULL) ? words : g_new0(char *, 1);
}

static void add_environment(GPtrArray *words, char **also)
{
    ADD(words, "env", "-i", "HOME=/nonexistent");
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name; name++)
        if (matches_any(settings, *name) || matches_any(search_paths, *name) ||
            g_strv_contains((const char *const *)also, *name))
            g_ptr_array_add(words, g_strconcat(*name, "=", g_getenv(*name), NULL));
}

static void add_devices(GPtrArray *words)
{
    ADD(words, "--proc", "/proc", "--dev", "/dev");
    g_autoptr(GPtrArray) names = files_list("/dev");
    EACH (char, name, names) {
        g_autofree char *path = g_build_filename("/dev", name, NULL);
        if (matches_any(device_files, name))
            ADD(words, "--dev-bind", path, path);
    }
}

GPtrArray *sandbox_words(const Sandbox *sandbox, const json_t *uses)
{
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    if (sandbox->confinement == CONFINED_BY_NOTHING)
        return words;
    g_auto(GStrv) also = extras();
    add_environment(words, also);
    ADD(words, "bwrap", "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL");
    for (const char *const *path = system_paths; *path; path++)
        show_system_path(words, *path);
    add_devices(words);
    for (const char *const *name = search_paths; *name; name++)
        show_search_path(words, g_getenv(*name));
    for (char **extra = also; *extra; extra++)
        if (strchr(*extra, '/'))
            show(words, *extra);
    show(words, sandbox->program);
    show(words, sandbox->options->kit);
    show(words, "chapters");
    g_autoptr(GPtrArray) inside = g_ptr_array_new_with_free_func(g_free);
    files_walk_data("chapters", inside);
    EACH (char, path, inside)
        show(words, path);
    for (size_t i = 0; i < json_array_size(uses); i++)
        show(words, json_string_value(json_array_get(uses, i)));
    g_autofree char *root = g_get_current_dir();
    g_autofree char *scratch = g_build_filename(root, WORK_SCRATCH, NULL);
    ADD(words, "--bind", scratch, scratch, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir",
        root, "--");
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

Sandbox sandbox_choose(const char *program, const RunOptions *options, const json_t *devices)
{
    Pool *pool = pool_lasting();
    Sandbox sandbox = {pool_take(pool, g_find_program_in_path(program)), options,
                       CONFINED_BY_NOTHING, NULL, caps_choose()};
    const char *wanted = g_getenv("SANDBOX");
    if (g_strcmp0(wanted, "none") == 0)
        return sandbox;
    if (wanted && *wanted)
        die("found SANDBOX=%s; expected none, or nothing", wanted);
    sandbox.confinement = CONFINED_BY_BUBBLEWRAP;
    g_autoptr(GPtrArray) words = sandbox_words(&sandbox, NULL);
    GString *messages = pool_string(pool);
    g_autoptr(json_t) inside =
        worker_ask(&sandbox, words, json_pack("{s:s}", "job", "scratch"), messages, false);
    if (inside && (!devices || same_names(devices, json_object_get(inside, "devices"))))
        return sandbox;
    sandbox.confinement = CONFINED_BY_REFUSING;
    g_autofree char *bwrap = g_find_program_in_path("bwrap");
    g_string_truncate(messages, strcspn(messages->str, "\n"));
    sandbox.trouble = !bwrap ? "bubblewrap is not installed"
                      : inside
                          ? "a device cannot be used inside it; SANDBOX_ALSO= can name its files"
                          : messages->str;
    return sandbox;
}
