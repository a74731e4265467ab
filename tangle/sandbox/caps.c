/* Holds a reader's job to its share of memory, disk and processes. The kernel's own limits are for
 * one process or one file, and those on address space break drivers, so this adds up what the whole
 * job uses, several times a second. */
#include "sandbox/sandbox.h"
#include "work/work.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_MEMORY_MIB = 8192, DISK_MIB = 1024, MAX_PROCESSES = 256, MAX_FILES = 100000 };

static gint64 mib_setting(const char *name, gint64 otherwise)
{
    const char *text = g_getenv(name);
    if (text && *text && !g_ascii_string_to_signed(text, 10, 1, G_MAXINT, &otherwise, NULL))
        die("found %s=%s; expected a whole number of MiB", name, text);
    return otherwise;
}

Caps caps_choose(void)
{
    gint64 half = (gint64)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) >> 21;
    return (Caps){mib_setting("SANDBOX_MEMORY", MIN(half, MOST_MEMORY_MIB)),
                  mib_setting("SANDBOX_DISK", DISK_MIB)};
}

typedef struct {
    int pid, parent;
    gint64 pages;
} Process;

static GArray *list_processes(void)
{
    GArray *all = g_array_new(FALSE, FALSE, sizeof(Process));
    g_autoptr(GDir) folder = g_dir_open("/proc", 0, NULL);
    for (const char *name = NULL; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *path = g_strdup_printf("/proc/%s/stat", name);
        g_autofree char *text = NULL;
        if (!g_ascii_isdigit(*name) || !g_file_get_contents(path, &text, NULL, NULL) ||
            !strrchr(text, ')'))
            continue;
        /* proc(5) numbers these from 1, and the name in brackets is the second. */
        enum { FIRST = 2, PARENT = 4, RESIDENT = 24 };
        g_auto(GStrv) fields = g_strsplit(strrchr(text, ')'), " ", -1);
        if (g_strv_length(fields) <= RESIDENT - FIRST)
            continue;
        Process process = {(int)strtol(name, NULL, 10),
                           (int)strtol(fields[PARENT - FIRST], NULL, 10),
                           strtoll(fields[RESIDENT - FIRST], NULL, 10)};
        g_array_append_val(all, process);
    }
    return all;
}

/* Adds up a process's descendants, and stops once there are too many. */
static void add_family(const GArray *all, int parent, gint64 *count, gint64 *pages)
{
    for (guint i = 0; i < all->len && *count <= MAX_PROCESSES; i++) {
        const Process *process = &g_array_index(all, Process, i);
        if (process->parent != parent)
            continue;
        ++*count;
        *pages += process->pages;
        add_family(all, process->pid, count, pages);
    }
}

/* One job runs at a time, and nftw has no argument for its visitor. */
static gint64 scratch_bytes, scratch_files;

static int add_file(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)path, (void)place;
    scratch_bytes += kind == FTW_NS ? 0 : (gint64)status->st_blocks * 512;
    return kind == FTW_DNR || ++scratch_files > MAX_FILES;
}

const char *caps_exceeded(const Caps *caps, int worker_pid, gint64 *limit)
{
    g_autoptr(GArray) all = list_processes();
    gint64 count = 0, pages = 0;
    add_family(all, worker_pid, &count, &pages);
    if (count > (*limit = MAX_PROCESSES))
        return "processes";
    if (pages * sysconf(_SC_PAGESIZE) >> 20 > (*limit = caps->memory_mib))
        return "memory";
    scratch_bytes = scratch_files = 0;
    bool is_uncountable = nftw(WORK_SCRATCH, add_file, 16, FTW_PHYS) > 0;
    return scratch_bytes >> 20 >= (*limit = caps->disk_mib) || is_uncountable ? "disk" : NULL;
}

void caps_empty_scratch(void)
{
    g_spawn_command_line_sync("chmod -R u+rwX " WORK_SCRATCH, NULL, NULL, NULL, NULL);
    g_spawn_command_line_sync("rm -rf " WORK_SCRATCH, NULL, NULL, NULL, NULL);
}
