/* What the reader keeps in answers/. docs/workbook.md describes the files.
 *
 * The server calls these too, so trouble is a GError and never fatal. Writes are atomic. */
#ifndef CLBOOK_ANSWERS_H
#define CLBOOK_ANSWERS_H

#include "book.h"
#include "results.h"

enum { ANSWERS_FORMAT = 1, ANSWERS_MAX_KIB = 256, ANSWERS_MAX_BUNDLE_MIB = 16 };

/* answers/SLUG/NAME.cl, or NAME for host code. The caller frees it. */
char *answers_path(const char *slug, const char *name);

/* The answer without a BOM and with plain line ends, for the caller to free. NULL with no error
 * means that there is none yet. */
char *answers_read(const char *slug, const char *name, GError **error);
char *answers_read_file(const char *path, GError **error);
bool answers_write(const char *slug, const char *name, const char *text, GError **error);

/* What an answer starts as, with its comments in that language. It belongs to the book. */
const char *answers_starter(const Exercise *exercise, Lang lang);

/* The record in answers/SLUG/STEM.json, empty if it is missing. One that is damaged or in a newer
 * format is an error, and NULL. The caller drops the reference. */
json_t *answers_load_record(const char *slug, const char *stem, GError **error);
bool answers_save_record(const char *slug, const char *stem, json_t *record, GError **error);

/* The one file of answers that the published page saves, for the caller to drop. Every entry of its
 * "answers" and "edits" has a "text". */
json_t *answers_load_bundle(const char *path, GError **error);

/* The edit of a listing, for the caller to free, or NULL. */
char *answers_read_edit(const char *slug, const char *key, GError **error);
/* NULL text removes it. `sum` is that of the listing that it began from. */
bool answers_write_edit(const char *slug, const char *key, const char *text, const char *sum,
                        GError **error);

typedef struct {
    Status status;
    bool is_simulated;
    const char *checker; /* the exercise's sum */
} Grade;

/* Remembers the grade that `answer` got, unless the record there cannot be read. */
bool answers_save_grade(const char *slug, const char *name, const char *answer, Grade grade,
                        GError **error);

/* "new" with no answer, "passed" if it passed as it and its checker now stand, and otherwise
 * "started". A grade that names no checker is taken to be of this one. */
const char *answers_state(const char *slug, const char *name, const char *checker, GError **error);

#endif
