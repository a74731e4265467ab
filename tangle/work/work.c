/* The worker's line to the server, and its scratch copy of the book. */
#include "work/work.h"
#include "base/files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define KIT_LINK ".kit"

/* The server holds the other end of the input, so this ends a worker whose server has died. */
static void *wait_for_hang_up(void *unused)
{
    (void)unused;
    char byte = 0;
    while (read(STDIN_FILENO, &byte, 1) > 0)
        continue;
    _Exit(EXIT_FAILURE);
}

json_t *work_receive(void)
{
    json_t *job = json_loadf(stdin, JSON_DISABLE_EOF_CHECK, NULL);
    if (!job)
        die("\"work\" is for the server's own use; try: make serve");
    g_thread_unref(g_thread_new("lifeline", wait_for_hang_up, NULL));
    return job;
}

void work_send(json_t *event)
{
    json_dumpf(event, stdout, JSON_COMPACT);
    putchar('\n');
    json_decref(event);
}

static void link_to(const char *root, const char *path, const char *name)
{
    g_autofree char *target = g_canonicalize_filename(path, root);
    files_link(target, name);
}

/* Compilers and drivers need somewhere to write. */
static void move_folder_setting(const char *variable, const char *folder)
{
    g_autofree char *path = g_canonicalize_filename(folder, NULL);
    files_make_folder(path);
    g_setenv(variable, path, TRUE);
}

RunOptions work_enter_scratch(const RunOptions *options, const Book *book)
{
    static const char *const own[] = {"src", "kernels", "build", "book", "answers", NULL};
    g_autofree char *root = g_get_current_dir();
    g_autoptr(GPtrArray) names = files_list(".");
    if (chdir(WORK_SCRATCH) != 0)
        die("cannot enter " WORK_SCRATCH ": %s", g_strerror(errno));
    files_lock_book();
    EACH (char, name, names)
        if (!g_strv_contains(own, name) && !files_is_litter(name))
            link_to(root, name, name);
    link_to(root, options->kit, KIT_LINK);
    files_remove("build/tmp");
    move_folder_setting("TMPDIR", "build/tmp");
    move_folder_setting("XDG_CACHE_HOME", "build/cache");
    move_folder_setting("POCL_CACHE_DIR", "build/cache/pocl");
    move_folder_setting("CUDA_CACHE_PATH", "build/cache/cuda");
    if (book) {
        EACH (Chapter, chapter, book->chapters)
            EACH (TangledFile, file, chapter->files)
                files_write(file->path, file->text->str, file->text->len);
    }
    return (RunOptions){.kit = KIT_LINK};
}
