/* A book's languages are those that it has pages for. chapters/words.TAG.ini gives the theme's
 * words in one of them. */
#include "base/files.h"
#include "base/fill.h"
#include "read/internal.h"

#include <string.h>

enum { MAX_LANGUAGES = 64 };

static const char iso_639_1[] =
    " aa ab ae af ak am an ar as av ay az ba be bg bi bm bn bo br bs ca ce ch co cr cs cu cv cy da"
    " de dv dz ee el en eo es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu hy"
    " hz ia id ie ig ii ik io is it iu ja jv ka kg ki kj kk kl km kn ko kr ks ku kv kw ky la lb lg"
    " li ln lo lt lu lv mg mh mi mk ml mn mr ms mt my na nb nd ne ng nl nn no nr nv ny oc oj om or"
    " os pa pi pl ps pt qu rm rn ro ru rw sa sc sd se sg si sk sl sm sn so sq sr ss st su sv sw ta"
    " te tg th ti tk tl tn to tr ts tt tw ty ug uk ur uz ve vi vo wa wo xh yi yo za zh zu ";

/* The tag that a file called PREFIX + TAG + ".md" is meant to have, in any spelling; or NULL. Since
 * "faq.md" is no page, only the landing page can bring in a tag of three letters. */
static const char *tag_meant(Pool *pool, const char *name, const char *prefix)
{
    static GRegex *pattern;
    if (!pattern)
        pattern = g_regex_new("^(?!old|bak|new|tmp)([a-z]{2,3})(?:[-_]([a-z]{4}))?"
                              "(?:[-_]([a-z]{2}|[0-9]{3}))?\\.md(?:\\.txt)?$",
                              G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (g_ascii_strncasecmp(name, prefix, strlen(prefix)) != 0 ||
        !g_regex_match(pattern, name + strlen(prefix), 0, &match))
        return NULL;
    GString *tag = pool_string(pool);
    for (int group = 1; group <= 3; group++) {
        g_autofree char *part = g_match_info_fetch(match, group);
        if (group > 1 && part && *part)
            g_string_append_c(tag, '-');
        for (const char *at = part; at && *at; at++) {
            bool is_upper = group == 3 || (group == 2 && at == part);
            g_string_append_c(tag, is_upper ? g_ascii_toupper(*at) : g_ascii_tolower(*at));
        }
    }
    if (strcspn(tag->str, "-") == 3)
        return *prefix ? tag->str : NULL;
    return strstr(iso_639_1, (char[]){' ', tag->str[0], tag->str[1], ' ', '\0'}) ? tag->str : NULL;
}

static void find_in(Book *book, const char *folder, const char *prefix)
{
    Pool *pool = book->pool;
    g_autoptr(GPtrArray) names = files_list(folder);
    EACH (char, name, names) {
        const char *tag = tag_meant(pool, name, prefix);
        if (!tag)
            continue;
        const char *wanted = pool_printf(pool, "%s%s.md", prefix, tag);
        const char *plain = pool_printf(pool, "%s%.*s.md", prefix, (int)strcspn(tag, "-"), tag);
        if (g_str_equal(name, wanted)) {
            if (!book_find_language(book, tag))
                g_ptr_array_add(book->languages, words_new_language(pool, tag));
        } else if (!g_ptr_array_find_with_equal_func(names, wanted, g_str_equal, NULL) &&
                   !g_ptr_array_find_with_equal_func(names, plain, g_str_equal, NULL)) {
            mistakes_add(book->mistakes, (Place){pool_printf(pool, "%s/%s", folder, name), 1},
                         "this file is not read; rename it to %s", wanted);
        }
    }
}

static int english_first(const void *left, const void *right)
{
    Lang a = *(const Lang *)left, b = *(const Lang *)right;
    int order = words_is_language(b, "en") - words_is_language(a, "en");
    return order ? order : strcmp(a->code, b->code);
}

static void add_word(Book *book, const Language *language, const Setting *word)
{
    GHashTable *known = words_english()->words;
    const char *english =
        g_str_has_prefix(word->key, "name-") ? "" : g_hash_table_lookup(known, word->key);
    if (!english) {
        mistakes_add_unknown_key(book->mistakes, word->place, "word", word->key, known);
        return;
    }
    const char *cursor = word->value;
    for (FillPiece piece; fill_next(&cursor, &piece);) {
        if (!*piece.name || strstr(english, pool_printf(book->pool, "{{%s}}", piece.name)))
            continue;
        mistakes_add(book->mistakes, word->place, "{{%s}} has no value here; the English is: %s",
                     piece.name, english);
        return;
    }
    if (*word->value)
        g_hash_table_insert(language->words, (char *)word->key, (char *)word->value);
}

void languages_find(Book *book)
{
    find_in(book, "chapters", "book.");
    g_autoptr(GPtrArray) names = files_list("chapters");
    EACH (char, name, names)
        if (folders_slug(name))
            find_in(book, pool_printf(book->pool, "chapters/%s", name), "");
    if (book->languages->len > MAX_LANGUAGES)
        die("this book has pages in %u languages; the limit is %d", book->languages->len,
            MAX_LANGUAGES);
    g_ptr_array_sort(book->languages, english_first);
    EACH (Language, language, book->languages) {
        const GPtrArray *words =
            settings_load(book, pool_printf(book->pool, "chapters/words.%s.ini", language->code));
        EACH (Setting, word, words)
            add_word(book, language, word);
    }
}
