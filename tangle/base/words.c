#include "base/words.h"
#include "base/files.h"
#include "base/fill.h"
#include "base/kit.h"
#include "base/mistakes.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

enum { MOST_NAMED = 8 };

static GKeyFile *theme_words(void)
{
    static GKeyFile *file;
    if (!file) {
        g_autoptr(GError) error = NULL;
        g_autofree char *text = kit_join("theme/words");
        if (!g_key_file_load_from_data(file = g_key_file_new(), text, (gsize)-1, 0, &error))
            die("theme/words/: %s", error->message);
    }
    return file;
}

Language *words_new_language(Pool *pool, const char *code)
{
    Language *language = POOL_NEW(pool, Language);
    *language = (Language){pool_copy(pool, code), pool_table(pool)};
    /* The theme's Chinese is in simplified characters. */
    bool is_traditional = g_regex_match_simple("^zh-(Hant|TW|HK|MO)", code, 0, 0);
    g_autofree char *group = g_strndup(code, is_traditional ? strlen(code) : strcspn(code, "-"));
    char **keys = pool_keep(pool, g_key_file_get_keys(theme_words(), group, NULL, NULL),
                            (GDestroyNotify)g_strfreev);
    for (; keys && *keys; keys++)
        g_hash_table_insert(
            language->words, *keys,
            pool_take(pool, g_key_file_get_string(theme_words(), group, *keys, NULL)));
    return language;
}

static Lang english_words;

static void load_english(void)
{
    english_words = words_new_language(pool_lasting(), "en");
}

Lang words_english(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_english);
    return english_words;
}

bool words_is_language(Lang lang, const char *subtag)
{
    return g_str_has_prefix(lang->code, subtag) && strchr("-", lang->code[strlen(subtag)]);
}

const char *words_language_name(Lang lang, Lang named)
{
    g_autofree char *key = g_strconcat("name-", named->code, NULL);
    const char *name = words_find(lang, key);
    if (!name)
        name = words_find(named, key);
    return name ? name : named->code;
}

const char *words_find(Lang lang, const char *key)
{
    const char *text = g_hash_table_lookup(lang->words, key);
    return text ? text : g_hash_table_lookup(words_english()->words, key);
}

char *words_text(Lang lang, const char *key, const char *const *arguments)
{
    const char *pattern = words_find(lang, key);
    if (!pattern)
        die("theme/words/ lacks \"%s\"", key);
    return fill_text(pattern, arguments);
}

static const char *look_up(void *lang, const char *key)
{
    return words_find(lang, key);
}

Reporter words_reporter(Lang lang)
{
    return (Reporter){.word = look_up, .words = (Language *)lang};
}

Lang words_user_lang(const GPtrArray *languages)
{
    Pool *pool = pool_lasting();
    for (const char *const *name = g_get_language_names(); *name; name++) {
        const char *code = g_strdelimit(pool_copy(pool, *name), "_", '-');
        EACH (const Language, lang, languages)
            if (words_is_language(lang, code))
                return lang;
        if (g_key_file_has_group(theme_words(), code))
            return words_new_language(pool, code);
    }
    return words_english();
}

void words_report_missing(Lang lang)
{
    g_autoptr(GString) names = g_string_new(NULL);
    g_autoptr(GString) list = g_string_new(NULL);
    g_auto(GStrv) keys = g_key_file_get_keys(theme_words(), "en", NULL, NULL);
    g_autofree char *own_name = g_strconcat("name-", lang->code, NULL);
    if (!g_hash_table_contains(lang->words, own_name))
        g_string_append_printf(list, "%s=%s\n", own_name, lang->code);
    int count = 0;
    for (char **key = keys; *key; key++) {
        if (g_hash_table_contains(lang->words, *key))
            continue;
        g_autofree char *english = g_key_file_get_value(theme_words(), "en", *key, NULL);
        g_string_append_printf(list, "%s=%s\n", *key, english);
        if (count++ < MOST_NAMED)
            g_string_append_printf(names, "%s%s", count > 1 ? ", " : "", *key);
    }
    g_autofree char *path = g_strdup_printf("build/words.%s.ini", lang->code);
    if (count == 0) {
        files_remove(path);
        return;
    }
    files_write_text(path, list->str);
    printf("chapters/words.%s.ini lacks %d of the theme's words, which are shown in English: %s%s\n"
           "  They are listed in %s, ready to translate.\n",
           lang->code, count, names->str, count > MOST_NAMED ? ", ..." : "", path);
}

char *words_reason(Lang lang, const char *reason, const char *detail)
{
    g_autofree char *key = g_strconcat("reason-", reason, NULL);
    const char *pattern = words_find(lang, key);
    return pattern ? FILL_TEXT(pattern, "detail", detail) : g_strdup(reason);
}
