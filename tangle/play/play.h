/* The play stage: what lets a published page run kernels with nothing installed. It has Make
 * compile the engine and the lessons' programs to WebAssembly, and packs them into scripts, since a
 * page opened from disk may load a script but not fetch a file. */
#ifndef CLBOOK_PLAY_H
#define CLBOOK_PLAY_H

#include "run/run.h"

/* All in the book's pool. */
typedef struct {
    GHashTable *files;    /* a path inside the edition, to its GString */
    GHashTable *playable; /* each Run, Exercise and Block that the page can run */
} Play;

/* Without the tools it says what to install, and there are no files. */
Play play_prepare(Book *book, const RunOptions *options);

/* What the page needs to know of a run. */
json_t *play_run_to_json(const Book *book, const Run *run);

/* manifest.c: {"listings", "starters", "uses"}. */
json_t *play_describe_chapter(const Book *book, const Chapter *chapter);

/* archive.c: a gzipped tar of these files and folders under the folder `name`, in the pool. Equal
 * contents give equal bytes. */
GString *play_archive(Pool *pool, const char *name, char **paths);

/* ---- modules.c ---- */

#define PLAY_ENGINE "build/modules/engine/engine.wasm"

/* Builds what is out of date. Returns false if the tools are missing. */
bool modules_build(const Book *book, const RunOptions *options);

/* Where the module for a program's binary is, if it could be built. The caller frees it. */
char *modules_path(const char *binary);

#endif
