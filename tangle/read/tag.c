/* Parses a fence's info string: {.c #name file="a b.c"}, c {#name} or c file=a.c.
 * A Chinese input method's full-width spaces, quotes and signs mean the same as ASCII ones. */
#include "read/internal.h"

#include <string.h>

static gunichar narrow(gunichar c)
{
    if (c == U'“' || c == U'”' || c == U'＂')
        return '"';
    if (c == U'‘' || c == U'’')
        return '\'';
    if (c == U'。')
        return '.';
    if (c >= U'！' && c <= U'～')
        return c - U'！' + '!';
    return g_unichar_isspace(c) ? ' ' : c;
}

/* Splits at spaces and braces outside quotes. Only the same kind of quote closes one, so that
 * match="‘x’" keeps its inner pair. */
static GPtrArray *split_words(Reader *reader, const char *info, bool *braced)
{
    GPtrArray *words = pool_array(reader->pool);
    GString *word = NULL;
    gunichar quote = 0;
    int open_braces = 0;
    for (const char *at = info; *at; at = g_utf8_next_char(at)) {
        gunichar raw = g_utf8_get_char(at);
        gunichar c = narrow(raw);
        if (!quote && (c == ' ' || c == '{' || c == '}')) {
            open_braces += (c == '{') - (c == '}');
            *braced |= c != ' ';
            word = NULL;
            continue;
        }
        if (!word)
            g_ptr_array_add(words, word = pool_string(reader->pool));
        if (quote ? c == quote : c == '"' || c == '\'')
            quote = quote ? 0 : c;
        else
            g_string_append_unichar(word, quote ? raw : c);
    }
    if (quote && *braced)
        READER_MISTAKE(reader, "a quote in this tag is never closed");
    else if (open_braces != 0)
        READER_MISTAKE(reader, "the braces of this tag do not match");
    return words;
}

static void set_attribute(Reader *reader, Tag *tag, char *word)
{
    char *value = strchr(word, '=');
    *value++ = '\0';
    if (!g_hash_table_insert(tag->attributes, word, value))
        READER_MISTAKE(reader, "this tag gives %s= twice", word);
}

static void set_name(Reader *reader, Tag *tag, const char *name)
{
    if (tag->name)
        READER_MISTAKE(reader, "this tag has two names, #%s and #%s", tag->name, name);
    else if (!*name || strpbrk(name, "<>") || strstr(name, "::"))
        READER_MISTAKE(reader, "\"#%s\" is not a name: it is empty, or holds <, > or ::", name);
    else
        tag->name = name;
}

Tag tag_parse(Reader *reader, const char *info)
{
    Tag tag = {
        .language = "", .attributes = pool_table(reader->pool), .loose = pool_array(reader->pool)};
    bool braced = false;
    GPtrArray *words = split_words(reader, info, &braced);
    EACH (GString, string, words) {
        char *word = string->str;
        if (*word == '#')
            set_name(reader, &tag, word + 1);
        else if (strchr(word, '='))
            set_attribute(reader, &tag, word);
        else if (!*tag.language && !g_ascii_isdigit(*word))
            tag.language = pool_take(reader->pool, g_ascii_strdown(word + (*word == '.'), -1));
        else if (braced)
            g_ptr_array_add(tag.loose, word);
    }
    if (g_str_equal(tag.language, "cl"))
        tag.language = "opencl";
    tag.tagged = braced || tag.name || g_hash_table_size(tag.attributes) > 0;
    return tag;
}

const char *tag_get(const Tag *tag, const char *key)
{
    return g_hash_table_lookup(tag->attributes, key);
}

void tag_allow(Reader *reader, const Tag *tag, const char *const *allowed)
{
    EACH (char, word, tag->loose)
        READER_MISTAKE(reader, "unknown attribute \"%s\"; expected #name or key=value", word);
    g_autofree void **keys = g_hash_table_get_keys_as_array(tag->attributes, NULL);
    for (void **key = keys; *key; key++)
        if (!g_strv_contains(allowed, *key))
            mistakes_add_unknown(reader->book->mistakes, reader_place(reader), "attribute", *key,
                                 allowed);
}

int tag_choice(Reader *reader, const Tag *tag, const char *key, const char *const *choices)
{
    const char *value = tag_get(tag, key);
    if (!value)
        return -1;
    for (int i = 0; choices[i]; i++)
        if (g_str_equal(value, choices[i]))
            return i;
    g_autofree char *expected = g_strjoinv(" or ", (char **)choices);
    READER_MISTAKE(reader, "found %s=%s; expected %s", key, value, expected);
    return -1;
}
