/* Code is written once. The nth block with some tag in one language's page is the twin of the nth
 * with that tag in each of the others. Twins that are not empty differ only in comments and layout.
 */
#include "read/internal.h"

#include <string.h>

const char *twins_tag_key(Pool *pool, const Block *block)
{
    const char *kind = block->run ? "run" : g_str_equal(block->language, "opencl") ? "cl" : "code";
    return pool_printf(pool, "%s #%s file=%s", kind, block->name ? block->name : "",
                       block->file ? block->file : "");
}

bool twins_is_empty(const Block *block)
{
    return !block->text[strspn(block->text, " \t\n")];
}

bool twins_same_settings(const Run *a, const Run *b)
{
    bool same_env = a->env && b->env
                        ? g_strv_equal((const char *const *)a->env, (const char *const *)b->env)
                        : a->env == b->env;
    return same_env && a->timeout_s == b->timeout_s && a->expect == b->expect &&
           a->under == b->under && g_strcmp0(a->match, b->match) == 0 && trace_same_settings(a, b);
}

Syntax twins_syntax(const Block *block)
{
    return block->run ? SYNTAX_SCRIPT : lexer_syntax(block->language);
}

static bool same_code(const Block *a, const Block *b)
{
    Syntax syntax = twins_syntax(a);
    g_autofree char *a_essence = lexer_essence(a->text, syntax);
    g_autofree char *b_essence = lexer_essence(b->text, syntax);
    return g_str_equal(a_essence, b_essence);
}

static void compare(Book *book, const Block *block, const Block *source)
{
    const char *cure = pool_printf(book->pool, "or run: make sync FROM=%s (or %s)",
                                   source->lang->code, block->lang->code);
    if (!twins_is_empty(block) && !same_code(source, block))
        mistakes_add(book->mistakes, block->place,
                     "this block differs from its twin at %s:%d in more than comments and layout; "
                     "empty one of them, %s",
                     source->place.path, source->place.line, cure);
    if (block->run && !twins_same_settings(source->run, block->run))
        mistakes_add(
            book->mistakes, block->place,
            "this run's attributes differ from its twin's at %s:%d; copy the tag across, %s",
            source->place.path, source->place.line, cure);
}

static void gather_twins(Pool *pool, const Chapter *chapter)
{
    GHashTable *sets = pool_table(pool);
    EACH (Page, page, chapter->pages) {
        GHashTable *counts = pool_table(pool);
        EACH (Block, block, page->blocks) {
            const char *tag = twins_tag_key(pool, block);
            int count = GPOINTER_TO_INT(g_hash_table_lookup(counts, tag)) + 1;
            g_hash_table_insert(counts, (char *)tag, GINT_TO_POINTER(count));
            char *key = pool_printf(pool, "%d %s", count, tag);
            if (!g_hash_table_contains(sets, key))
                g_hash_table_insert(sets, key, block->twins);
            block->twins = g_hash_table_lookup(sets, key);
            g_ptr_array_add(block->twins, block);
        }
    }
}

static void settle(Book *book, Block *block)
{
    EACH (Block, twin, block->twins)
        if (!block->source || (twins_is_empty(block->source) && !twins_is_empty(twin)))
            block->source = twin;
    if (block != block->source)
        compare(book, block, block->source);
    /* A page that could not be read has had its mistake already. */
    EACH (Page, other, block->chapter->pages)
        if (*other->source && !book_twin(block, other->lang))
            mistakes_add(book->mistakes, block->place,
                         "this block has no twin in %s; add an empty block with the same tag "
                         "there, or run: make sync FROM=%s",
                         other->path, block->lang->code);
}

static void add_run(Book *book, Chapter *chapter, const Block *block, GHashTable *names)
{
    Run *run = block->run;
    if (!run->name)
        run->name = pool_printf(book->pool, "run-%u", chapter->runs->len + 1);
    if (!g_hash_table_add(names, (char *)run->name))
        mistakes_add(book->mistakes, block->place, "this chapter already has a run named \"%s\"",
                     run->name);
    if (twins_is_empty(block) && block->twins->len == 1)
        mistakes_add(book->mistakes, block->place,
                     "this run names no program; an empty block shows its twin, but the other "
                     "language has none. Was that file, with the code, deleted?");
    else if (twins_is_empty(block) || (run->steps->len == 0 && !strpbrk(block->text, "\"'\\")))
        mistakes_add(book->mistakes, block->place, "this run names no program");
    g_ptr_array_add(chapter->runs, run);
}

static void add_to_fragment(Book *book, Chapter *chapter, Block *block)
{
    GPtrArray *blocks = g_hash_table_lookup(chapter->fragments, block->name);
    if (!blocks)
        g_hash_table_insert(chapter->fragments, (char *)block->name,
                            blocks = pool_array(book->pool));
    g_ptr_array_add(blocks, block);
}

void twins_pair(Book *book, Chapter *chapter)
{
    gather_twins(book->pool, chapter);
    const Page *leading = book_first_page(chapter);
    EACH (Page, page, chapter->pages) {
        if (!*leading->source)
            leading = page;
        EACH (Block, block, page->blocks)
            settle(book, block);
    }
    GHashTable *run_names = pool_table(book->pool);
    EACH (Block, block, leading->blocks) {
        EACH (Block, twin, block->twins)
            twin->number = (int)block_index + 1;
        g_ptr_array_add(chapter->blocks, block->source);
        if (block->run)
            add_run(book, chapter, block->source, run_names);
        else if (block->name)
            add_to_fragment(book, chapter, block->source);
    }
}
