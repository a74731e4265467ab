/* An author's mistakes, collected so that one build can report them all. */
#ifndef CLBOOK_MISTAKES_H
#define CLBOOK_MISTAKES_H

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *path;
    int line;
} Place;

typedef struct Mistakes Mistakes;

Mistakes *mistakes_new(void);
void mistakes_free(Mistakes *mistakes);

/* The same message at the same place counts once. */
void mistakes_add(Mistakes *mistakes, Place place, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Moves all of `others` into `mistakes`. */
void mistakes_take(Mistakes *mistakes, Mistakes *others);

/* Adds: unknown WHAT "NAME"; did you mean "NEAREST"? `known` ends with NULL. */
void mistakes_add_unknown(Mistakes *mistakes, Place place, const char *what, const char *name,
                          const char *const *known);

/* The same, where the known names are the keys of a table. */
void mistakes_add_unknown_key(Mistakes *mistakes, Place place, const char *what, const char *name,
                              GHashTable *known);

/* One "file:line: cause" line for each, in order of place. The caller frees it. */
char *mistakes_text(const Mistakes *mistakes);

/* Whether `name` could be a slip for `word`: two letters are swapped, or at most one in three is
 * off. */
bool mistakes_resembles(const char *name, const char *word);

bool mistakes_any(const Mistakes *mistakes);
guint mistakes_count(const Mistakes *mistakes);

/* Prints them, and returns whether there were any. */
bool mistakes_report(const Mistakes *mistakes);

/* For trouble that is not the author's, such as a full disk: prints it and exits with status 1.
 * If several parallel jobs meet trouble, that of the earliest is the one printed. */
G_GNUC_NORETURN void die(const char *format, ...) G_GNUC_PRINTF(1, 2);

#endif
