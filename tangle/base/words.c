#include "base/words.h"
#include "base/fill.h"
#include "base/kit.h"

static GHashTable *load(Lang lang)
{
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_autoptr(GError) error = NULL;
    g_autofree char *text = kit_join("theme/words");
    if (!g_key_file_load_from_data(file, text, (gsize)-1, 0, &error))
        die("theme/words/: %s", error->message);
    GHashTable *words = g_hash_table_new(g_str_hash, g_str_equal);
    const char *group = book_lang_code(lang);
    g_autofree char **keys = g_key_file_get_keys(file, group, NULL, NULL);
    for (char **key = keys; *key; key++)
        g_hash_table_insert(words, *key, g_key_file_get_string(file, group, *key, NULL));
    return words;
}

GHashTable *words_all(Lang lang)
{
    static GHashTable *words[LANG_COUNT];
    if (!words[lang])
        words[lang] = load(lang);
    return words[lang];
}

const char *words_find(Lang lang, const char *key)
{
    return g_hash_table_lookup(words_all(lang), key);
}

char *words_text(Lang lang, const char *key, const char *const *arguments)
{
    const char *pattern = words_find(lang, key);
    if (!pattern)
        die("theme/words/ lacks \"%s\" for %s", key, book_lang_code(lang));
    return fill_text(pattern, arguments);
}

static const char *look_up(void *words, const char *key)
{
    return g_hash_table_lookup(words, key);
}

Reporter words_reporter(Lang lang)
{
    return (Reporter){.word = look_up, .words = words_all(lang)};
}

Lang words_user_lang(void)
{
    return g_str_has_prefix(g_get_language_names()[0], "zh") ? LANG_ZH : LANG_EN;
}

char *words_reason(Lang lang, const char *reason, const char *detail)
{
    g_autofree char *key = g_strconcat("reason-", reason, NULL);
    const char *pattern = words_find(lang, key);
    return pattern ? FILL_TEXT(pattern, "detail", detail) : g_strdup(reason);
}
