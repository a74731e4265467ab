/* Fills in the theme's markup. All text reaches a page through put_escaped. */
#include "base/fill.h"
#include "base/kit.h"
#include "weave/internal.h"

#include <pthread.h>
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

static GHashTable *screen_parts, *paper_parts;

/* A line "<!-- name -->" starts each part. */
static void add_parts(GHashTable *parts, const char *folder)
{
    g_autofree char *text = kit_join(folder);
    g_auto(GStrv) pieces = g_regex_split_simple("^<!-- ", text, G_REGEX_MULTILINE, 0);
    for (char **piece = pieces + 1; *piece; piece++) {
        char *end = strstr(*piece, " -->\n");
        *end = '\0';
        g_hash_table_insert(parts, g_strdup(*piece), g_strchomp(g_strdup(end + strlen(" -->\n"))));
    }
}

/* On paper every paragraph that has a class is a division, for Pandoc to keep that class. */
static void make_division(void *name, void *pattern, void *parts)
{
    if (!g_str_has_prefix(pattern, "<p class=") || !g_str_has_suffix(pattern, "</p>"))
        return;
    int length = (int)(strlen(pattern) - strlen("<p</p>"));
    g_hash_table_insert(parts, g_strdup(name),
                        g_strdup_printf("<div%.*s</div>", length, (char *)pattern + strlen("<p")));
}

static void load_parts(void)
{
    screen_parts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    paper_parts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    add_parts(screen_parts, "theme/parts");
    g_hash_table_foreach(screen_parts, make_division, paper_parts);
    add_parts(paper_parts, "theme/paper");
}

static const char *find_part(const char *name, bool on_paper)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_parts);
    const char *part = on_paper ? g_hash_table_lookup(paper_parts, name) : NULL;
    return part ? part : g_hash_table_lookup(screen_parts, name);
}

static const char *argument(const char *const *arguments, const char *name)
{
    for (; arguments[0]; arguments += 2)
        if (*arguments[0] == *name && g_str_equal(arguments[0], name))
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
    if (!memchr(piece->text, '<', piece->length)) {
        put_escaped(out, piece->text, (gssize)piece->length);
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

/* What is kept under the key. If nothing is, that becomes a copy of `markup`, which may be NULL. */
static const char *share(GHashTable *shared, const char *key, const char *markup)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    char *kept = g_hash_table_lookup(shared, key);
    if (!kept && markup)
        g_hash_table_insert(shared, g_strdup(key), kept = g_strdup(markup));
    pthread_mutex_unlock(&lock);
    return kept;
}

const char *shared_markup(Weaver *weaver, const char *name, void (*write)(Weaver *weaver))
{
    Site *site = weaver->site;
    const char *key = pool_printf(weaver->pool, "%s %s %s %s", name, weaver->edition_lang->code,
                                  weaver->lang->code, weaver->root);
    const char *kept = share(site->shared, key, NULL);
    if (kept)
        return kept;
    /* It must not depend on which page asks first. */
    Weaver neutral = *weaver;
    neutral.page = book_page(site->book->landing, weaver->lang);
    neutral.out = pool_string(weaver->pool);
    write(&neutral);
    return share(site->shared, key, neutral.out->str);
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
