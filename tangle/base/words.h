/* Languages, and the theme's words in each: those of theme/words/, and those that a book adds. */
#ifndef CLBOOK_WORDS_H
#define CLBOOK_WORDS_H

#include "base/pool.h"
#include "judge/judge.h"

typedef struct {
    const char *code;  /* its BCP 47 tag, as in its files' names */
    GHashTable *words; /* key to text; English stands in for those that it lacks */
} Language;

typedef const Language *Lang;

/* A language with the theme's words for it, if there are any. */
Language *words_new_language(Pool *pool, const char *code);

/* The language of clbook's own messages. */
Lang words_english(void);

/* Whether its tag starts with this subtag, such as "zh". */
bool words_is_language(Lang lang, const char *subtag);

/* What readers of `lang` call `named`. */
const char *words_language_name(Lang lang, Lang named);

/* The text for `key`, or NULL. It may hold {{placeholders}}. */
const char *words_find(Lang lang, const char *key);

/* The text for `key` as plain text, given pairs of placeholder and value. The caller frees it. */
#define WORDS_TEXT(lang, key, ...) words_text(lang, key, (const char *[]){__VA_ARGS__, NULL})
char *words_text(Lang lang, const char *key, const char *const *arguments);

/* Gives the judge these words. Its `locate` is NULL. */
Reporter words_reporter(Lang lang);

/* The first of the user's locales that is among `languages` or the theme's; or else English. */
Lang words_user_lang(const GPtrArray *languages);

/* Names the words that the language lacks, and lists them in build/ for a translator. */
void words_report_missing(Lang lang);

/* Why a run failed or was skipped, as plain text. The caller frees it. */
char *words_reason(Lang lang, const char *reason, const char *detail);

#endif
