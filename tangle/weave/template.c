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
static void add_parts(GHashTable *parts, const char *folder)
{
    g_autofree char *text = kit_join(folder);
    g_auto(GStrv) pieces = g_regex_split_simple("^<!-- ", text, G_REGEX_MULTILINE, 0);
    for (char **piece = pieces + 1; *piece; piece++) {
        char *end = strstr(*piece, " -->\n");
        *end = '\0';
        g_hash_table_insert(parts, pool_copy(pool_lasting(), *piece),
                            g_strchomp(pool_copy(pool_lasting(), end + strlen(" -->\n"))));
    }
}

/* On paper every paragraph that has a class is a division, for Pandoc to keep that class. */
static void make_division(void *name, void *pattern, void *parts)
{
    if (!g_str_has_prefix(pattern, "<p class=") || !g_str_has_suffix(pattern, "</p>"))
        return;
    int length = (int)(strlen(pattern) - strlen("<p</p>"));
    g_hash_table_insert(
        parts, name,
        pool_printf(pool_lasting(), "<div%.*s</div>", length, (char *)pattern + strlen("<p")));
}

static const char *find_part(const char *name, bool on_paper)
{
    static GHashTable *screen, *paper;
    if (!screen)
        add_parts(screen = pool_table(pool_lasting()), "theme/parts");
    if (on_paper && !paper) {
        g_hash_table_foreach(screen, make_division, paper = pool_table(pool_lasting()));
        add_parts(paper, "theme/paper");
    }
    return g_hash_table_lookup(on_paper && g_hash_table_contains(paper, name) ? paper : screen,
                               name);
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
        else if (g_str_equal(name, "page"))
            g_string_append_printf(weaver->out, "%s..", weaver->page->chapter->slug);
        else if (*name)
            put_escaped(weaver->out, argument(arguments, name), -1);
    }
}

void put_part(Weaver *weaver, const char *part, const char *const *arguments)
{
    const char *pattern = find_part(part, weaver->site->edition->paper);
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
