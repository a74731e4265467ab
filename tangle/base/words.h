/* The book's own words in each language, from theme/words/. */
#ifndef CLBOOK_WORDS_H
#define CLBOOK_WORDS_H

#include "book.h"
#include "judge/judge.h"

/* The text for `key`, valid for ever, or NULL. It may hold {{placeholders}}. */
const char *words_find(Lang lang, const char *key);

/* Every key, to its text. */
GHashTable *words_all(Lang lang);

/* The text for `key` as plain text, given pairs of placeholder and value. The caller frees it. */
#define WORDS_TEXT(lang, key, ...) words_text(lang, key, (const char *[]){__VA_ARGS__, NULL})
char *words_text(Lang lang, const char *key, const char *const *arguments);

/* Gives the judge these words. Its `locate` is NULL. */
Reporter words_reporter(Lang lang);

/* The language of the user's locale. */
Lang words_user_lang(void);

/* Why a run failed or was skipped, as plain text. The caller frees it. */
char *words_reason(Lang lang, const char *reason, const char *detail);

#endif
