/* The kit: the theme, lesson runtime, Make rules and starter book, which are linked into clbook so
 * that the program works from wherever it is copied. Names are paths under tangle/, or start with
 * docs/. */
#ifndef CLBOOK_KIT_H
#define CLBOOK_KIT_H

#include <glib.h>

/* The caller drops the reference. */
GBytes *kit_bytes(const char *name);
void kit_copy_file(const char *name, const char *destination);

/* A text file of the kit, valid for ever. */
const char *kit_text(const char *name);

/* The files of a folder of the kit, joined in order of name. The caller frees the text. */
char *kit_join(const char *folder);

/* Copies a folder of the kit, such as "runtime", to `destination`. */
void kit_copy(const char *folder, const char *destination);

#endif
