/* Files and folders. A write that fails is fatal, and leaves the old file whole. */
#ifndef CLBOOK_FILES_H
#define CLBOOK_FILES_H

#include <glib.h>
#include <stdbool.h>

/* The contents, which the caller frees, or NULL if there is no such file. One that is there and
 * cannot be read is fatal, as it is for a folder. `size` may be NULL. */
char *files_read(const char *path, size_t *size);

/* The same for a file that must be there: failing to read it is fatal. */
char *files_must_read(const char *path, size_t *size);

/* Replaces the file in one step, making its folders. An equal file is left untouched, so that Make
 * sees no change. */
void files_write(const char *path, const char *data, size_t size);
void files_write_text(const char *path, const char *text);

/* Replaces several text files, and none of them unless the disk has room for all. */
void files_write_together(const GPtrArray *paths, const GPtrArray *texts);

/* Whether the file exists with exactly these bytes. */
bool files_hold(const char *path, const char *data, size_t size);

/* Renames a file within one file system, making the new name's folders. */
void files_move(const char *from, const char *to);

/* Makes `name` a symbolic link, in place of whatever it was. */
void files_link(const char *target, const char *name);

void files_make_folder(const char *path);

/* The sorted names in a folder; none if it is missing. The caller unrefs the array. */
GPtrArray *files_list(const char *folder);

/* Appends the path of every file at or under `path`, in sorted order, for the array to free. */
void files_walk(const char *path, GPtrArray *paths);

/* The same, but it follows links to folders, and leaves out litter. */
void files_walk_data(const char *path, GPtrArray *paths);

/* Removes a file or a whole folder, without following links. */
void files_remove(const char *path);

/* Removes a file, and then each folder above it that this leaves empty. */
void files_remove_and_prune(const char *path);

/* Whether this is a file that an editor or a desktop leaves beside the author's own. */
bool files_is_litter(const char *path);

/* Waits until no other clbook works in this book, and removes the half-written files of one that
 * was killed. The lock lasts until the process ends. */
void files_lock_book(void);

const char *files_media_type(const char *path);

/* Orders an array of strings, for g_ptr_array_sort. */
int files_compare_names(const void *left, const void *right);

#endif
