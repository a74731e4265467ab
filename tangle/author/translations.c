/* Finds the sections whose translation is missing or has not followed a change.
 *
 * A chapter's file .translated has a line for each pair of sections that were marked as agreeing:
 * their two hashes, and their two anchors. That is for English and Chinese; any other two languages
 * have .translated.FIRST.SECOND. The names start with a dot, so they are not lesson data. */
#include "author/internal.h"
#include "base/files.h"
#include "base/lexer.h"
#include "read/read.h"

#include <stdio.h>
#include <string.h>

enum { HASH_DIGITS = 12 };

typedef enum { LEADING, FOLLOWING, SIDES } Side;

typedef struct {
    const Chapter *chapter;
    Lang langs[SIDES];
    bool is_one_of_many;
} Comparison;

typedef struct {
    const char *hashes[SIDES], *anchors[SIDES];
} Mark;

typedef struct {
    Place place;
    const char *title, *anchor, *hash;
    int level;
    const Mark *mark; /* the one with its anchor, or NULL */
} Section;

/* Either may be NULL. */
typedef struct {
    const Section *in[SIDES];
} Pair;

static const char *marks_path(Pool *pool, const Comparison *comparison)
{
    const char *suffix = pool_printf(pool, ".%s.%s", comparison->langs[LEADING]->code,
                                     comparison->langs[FOLLOWING]->code);
    return pool_printf(pool, "%s/.translated%s", comparison->chapter->folder,
                       g_str_equal(suffix, ".en.zh") ? "" : suffix);
}

/* A line that is not a mark, such as a merge's, is skipped; its section is then listed. */
static GPtrArray *load_marks(Pool *pool, const Comparison *comparison)
{
    const char *text = pool_take(pool, files_read(marks_path(pool, comparison), NULL));
    const GPtrArray *lines = diff_lines(pool, text ? text : "");
    GPtrArray *marks = pool_array(pool);
    EACH (char, line, lines) {
        char **words = pool_keep(pool, g_strsplit(line, " ", -1), (GDestroyNotify)g_strfreev);
        if (g_strv_length(words) != 2 * SIDES)
            continue;
        Mark *mark = POOL_NEW(pool, Mark);
        *mark = (Mark){{words[0], words[1]}, {words[2], words[3]}};
        g_ptr_array_add(marks, mark);
    }
    return marks;
}

/* The page's lines, with only the comments left of a tagged block that has a translated copy, and
 * nothing of any other: the build already holds the two languages to the same code. */
static GPtrArray *lines_to_translate(Pool *pool, const Page *page, Lang other)
{
    GPtrArray *lines = diff_lines(pool, page->source);
    EACH (Block, block, page->blocks) {
        guint first = (guint)block->place.line - 1;
        guint end = MIN(first + diff_lines(pool, block->written)->len + 2, lines->len);
        for (guint i = first; i < end; i++)
            lines->pdata[i] = "";
        GString *comments = pool_string(pool);
        const Block *twin = book_twin(block, other);
        const char *cursor = twin && !twins_is_empty(twin) ? block->written : "";
        for (Token token; (token = lexer_next(&cursor, twins_syntax(block))).kind != TOKEN_END;)
            if (token.kind == TOKEN_COMMENT)
                g_string_append_len(comments, token.start, (gssize)token.length);
        lines->pdata[first] = comments->str;
    }
    return lines;
}

/* Spaces and quote marks are left out, so that wrapping a paragraph anew changes nothing. */
static const char *hash_lines(Pool *pool, const GPtrArray *lines, guint start, guint end)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = start; i < end; i++) {
        const char *line = lines->pdata[i];
        for (line += strspn(line, "> \t"); *line; line = g_utf8_next_char(line))
            if (!g_unichar_isspace(g_utf8_get_char(line)))
                g_string_append_unichar(text, g_utf8_get_char(line));
    }
    char *hash = pool_take(pool, g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, -1));
    hash[HASH_DIGITS] = '\0';
    return hash;
}

/* Text before the first heading belongs to the first section. */
static GPtrArray *read_sections(Pool *pool, const Comparison *comparison, Side side,
                                const GPtrArray *marks)
{
    const Page *page = book_own_page(comparison->chapter, comparison->langs[side]);
    GPtrArray *sections = pool_array(pool);
    if (!page)
        return sections;
    GHashTable *by_anchor = pool_table(pool);
    EACH (Mark, mark, marks)
        g_hash_table_insert(by_anchor, (char *)mark->anchors[side], mark);
    const GPtrArray *lines = lines_to_translate(pool, page, comparison->langs[!side]);
    GPtrArray *headings = sections_headings(pool, page);
    Node untitled = {.kind = NODE_TEXT, .line = 1, .text = page->title, .anchor = "section"};
    if (headings->len == 0)
        g_ptr_array_add(headings, &untitled);
    EACH (Node, heading, headings) {
        guint next = heading_index + 1;
        guint start = heading_index > 0 ? (guint)heading->line - 1 : 0;
        guint end = next < headings->len ? ((Node *)headings->pdata[next])->line - 1u : lines->len;
        GString *title = pool_string(pool);
        book_append_plain_text(title, heading);
        Section *section = POOL_NEW(pool, Section);
        *section = (Section){.place = {page->path, heading->line},
                             .title = title->str,
                             .anchor = heading->anchor,
                             .hash = hash_lines(pool, lines, start, end),
                             .level = heading->number,
                             .mark = g_hash_table_lookup(by_anchor, heading->anchor)};
        g_ptr_array_add(sections, section);
    }
    return sections;
}

/* Sections that share a mark are twins; between those, new ones pair up in order. */
static GPtrArray *keys_of(Pool *pool, const GPtrArray *sections)
{
    GPtrArray *keys = pool_array(pool);
    EACH (Section, section, sections)
        g_ptr_array_add(keys, section->mark ? (char *)section->mark->anchors[LEADING]
                                            : pool_printf(pool, "#%d", section->level));
    return keys;
}

static GPtrArray *pair_sections(Pool *pool, const Comparison *comparison)
{
    const GPtrArray *marks = load_marks(pool, comparison);
    const GPtrArray *leading = read_sections(pool, comparison, LEADING, marks);
    const GPtrArray *following = read_sections(pool, comparison, FOLLOWING, marks);
    GPtrArray *hunks = diff_hunks(pool, keys_of(pool, leading), keys_of(pool, following));
    Hunk rest = {leading->len, leading->len, following->len, following->len};
    g_ptr_array_add(hunks, &rest);
    GPtrArray *pairs = pool_array(pool);
    guint i = 0;
    guint j = 0;
    EACH (Hunk, hunk, hunks) {
        while (i < hunk->old_end || j < hunk->new_end) {
            Pair *pair = POOL_NEW(pool, Pair);
            pair->in[LEADING] = i < hunk->old_end ? leading->pdata[i++] : NULL;
            pair->in[FOLLOWING] = j < hunk->new_end ? following->pdata[j++] : NULL;
            g_ptr_array_add(pairs, pair);
        }
    }
    return pairs;
}

static const Mark *mark_of(const Pair *pair)
{
    for (Side side = 0; side < SIDES; side++)
        if (pair->in[side] && pair->in[side]->mark)
            return pair->in[side]->mark;
    return NULL;
}

static bool list_pair(const Comparison *comparison, const Pair *pair)
{
    const Mark *mark = mark_of(pair);
    bool changed[SIDES];
    for (Side side = 0; side < SIDES; side++)
        changed[side] =
            pair->in[side] && (!mark || !g_str_equal(mark->hashes[side], pair->in[side]->hash));
    Side side =
        !pair->in[LEADING] || (changed[FOLLOWING] && !changed[LEADING]) ? FOLLOWING : LEADING;
    const Section *section = pair->in[side];
    const Section *twin = pair->in[!side];
    if (!section || (twin && !changed[side]))
        return false;
    printf("%s:%d: \"%s\" ", section->place.path, section->place.line, section->title);
    if (!twin)
        printf("has no twin in %s\n",
               words_language_name(words_english(), comparison->langs[!side]));
    else
        printf("%s %s:%d (MARK=%s:%s%s%s)\n",
               !mark            ? "was never marked as agreeing with"
               : changed[!side] ? "has changed, and so has its twin; compare it with"
                                : "has changed, but not its twin at",
               twin->place.path, twin->place.line, comparison->chapter->slug, section->anchor,
               comparison->is_one_of_many ? " IN=" : "",
               comparison->is_one_of_many ? comparison->langs[FOLLOWING]->code : "");
    return true;
}

static int mark_pairs(Pool *pool, const Comparison *comparison, const char *anchor)
{
    const GPtrArray *pairs = pair_sections(pool, comparison);
    g_autoptr(GString) text = g_string_new("# Sections that agree in both languages. Written by: "
                                           "make translations MARK=...\n");
    int count = 0;
    EACH (Pair, pair, pairs) {
        const Section *leading = pair->in[LEADING];
        const Section *following = pair->in[FOLLOWING];
        const Mark *mark = mark_of(pair);
        Mark fresh;
        if (leading && following &&
            (!anchor || g_str_equal(anchor, leading->anchor) ||
             g_str_equal(anchor, following->anchor))) {
            fresh = (Mark){{leading->hash, following->hash}, {leading->anchor, following->anchor}};
            mark = &fresh;
            count++;
        }
        if (mark)
            g_string_append_printf(text, "%s %s %s %s\n", mark->hashes[LEADING],
                                   mark->hashes[FOLLOWING], mark->anchors[LEADING],
                                   mark->anchors[FOLLOWING]);
    }
    if (count > 0)
        files_write_text(marks_path(pool, comparison), text->str);
    return count;
}

static GPtrArray *comparisons_of(const Book *book, const Chapter *chapter, Lang only)
{
    GPtrArray *comparisons = pool_array(book->pool);
    EACH (const Language, lang, book->languages) {
        if (lang_index == 0 || (only && lang != only))
            continue;
        Comparison *comparison = POOL_NEW(book->pool, Comparison);
        *comparison =
            (Comparison){chapter, {book->languages->pdata[0], lang}, book->languages->len > SIDES};
        g_ptr_array_add(comparisons, comparison);
    }
    return comparisons;
}

int author_list_translations(Book *book, const Chapter *chapter, Lang only)
{
    const GPtrArray *comparisons = comparisons_of(book, chapter, only);
    int count = 0;
    EACH (Comparison, comparison, comparisons) {
        const GPtrArray *pairs = pair_sections(book->pool, comparison);
        EACH (Pair, pair, pairs)
            count += list_pair(comparison, pair);
    }
    return count;
}

int author_mark_translations(Book *book, const Chapter *chapter, Lang only, const char *anchor)
{
    const GPtrArray *comparisons = comparisons_of(book, chapter, only);
    int count = 0;
    EACH (Comparison, comparison, comparisons)
        count += mark_pairs(book->pool, comparison, anchor);
    return count;
}
