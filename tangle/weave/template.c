/* Fills in the theme's markup. All text reaches a page through put_escaped. */
#include "base/fill.h"
#include "base/kit.h"
#include "weave/internal.h"

#include <string.h>

void put_escaped(GString *out, const char *text, gssize length)
{
    static const char *const entities[] = {
        ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;"};
    const char *end = text + (length < 0 ? strlen(text) : (size_t)length);
    for (const char *at = text; at < end; at++) {
        guchar c = (guchar)*at;
        if (c < G_N_ELEMENTS(entities) && entities[c]) {
            g_string_append_len(out, text, at - text);
            g_string_append(out, entities[c]);
            text = at + 1;
        }
    }
    g_string_append_len(out, text, end - text);
}

/* A line "<!-- name -->" starts each part. */
static GHashTable *load_parts(void)
{
    GHashTable *parts = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *text = kit_join("theme/parts");
    g_auto(GStrv) pieces = g_regex_split_simple("^<!-- ", text, G_REGEX_MULTILINE, 0);
    for (char **piece = pieces + 1; *piece; piece++) {
        const char *end = strstr(*piece, " -->\n");
        g_hash_table_insert(parts, g_strndup(*piece, (size_t)(end - *piece)),
                            g_strchomp(g_strdup(end + strlen(" -->\n"))));
    }
    return parts;
}

static const char *argument(const char *const *arguments, const char *name)
{
    for (; arguments[0]; arguments += 2)
        if (g_str_equal(arguments[0], name))
            return arguments[1];
    die("the theme uses {{%s}}, which is not given", name);
}

static const char *words_pattern(const Weaver *weaver, const char *key)
{
    const char *pattern = words_find(weaver->lang, key);
    if (!pattern)
        die("theme/words/ lacks \"%s\"", key);
    return pattern;
}

/* Words may come from a book, so <code> is the only markup in them. */
static void put_literal(GString *out, const FillPiece *piece, bool is_words)
{
    if (!is_words) {
        g_string_append_len(out, piece->text, (gssize)piece->length);
        return;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    put_escaped(text, piece->text, (gssize)piece->length);
    g_string_replace(text, "&lt;code&gt;", "<code>", 0);
    g_string_replace(text, "&lt;/code&gt;", "</code>", 0);
    g_string_append(out, text->str);
}

static void fill(Weaver *weaver, const char *pattern, const char *const *arguments, bool is_words)
{
    for (FillPiece piece; fill_next(&pattern, &piece);) {
        const char *name = piece.name;
        put_literal(weaver->out, &piece, is_words);
        if (*name == '@')
            fill(weaver, words_pattern(weaver, name + 1), arguments, true);
        else if (*name == '&')
            g_string_append(weaver->out, argument(arguments, name + 1));
        else if (*name)
            put_escaped(weaver->out, argument(arguments, name), -1);
    }
}

void put_part(Weaver *weaver, const char *part, const char *const *arguments)
{
    static GHashTable *parts;
    if (!parts)
        parts = load_parts();
    const char *pattern = g_hash_table_lookup(parts, part);
    if (!pattern)
        die("theme/parts/ lacks the part \"%s\"", part);
    fill(weaver, pattern, arguments, false);
}

const char *words_markup(Weaver *weaver, const char *key, const char *const *arguments)
{
    GString *outer = capture_begin(weaver);
    fill(weaver, words_pattern(weaver, key), arguments, true);
    return capture_end(weaver, outer);
}

GString *capture_begin(Weaver *weaver)
{
    GString *outer = weaver->out;
    weaver->out = pool_string(weaver->pool);
    return outer;
}

const char *capture_end(Weaver *weaver, GString *outer)
{
    const char *captured = weaver->out->str;
    weaver->out = outer;
    return captured;
}

const char *shared_markup(Weaver *weaver, const char *name, void (*write)(Weaver *weaver))
{
    Site *site = weaver->site;
    const char *key = pool_printf(weaver->pool, "%s %s %s %s", name, weaver->edition_lang->code,
                                  weaver->lang->code, weaver->root);
    if (!g_hash_table_contains(site->shared, key)) {
        GString *outer = capture_begin(weaver);
        write(weaver);
        g_hash_table_insert(site->shared, pool_copy(site->pool, key),
                            pool_copy(site->pool, capture_end(weaver, outer)));
    }
    return g_hash_table_lookup(site->shared, key);
}

const char *optional_attribute(Weaver *weaver, const char *name, const char *value)
{
    GString *outer = capture_begin(weaver);
    if (value)
        PUT(weaver, "attribute", "name", name, "value", value);
    return capture_end(weaver, outer);
}

const char *number_text(Weaver *weaver, int number)
{
    return pool_printf(weaver->pool, "%d", number);
}
