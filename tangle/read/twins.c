/* Code is written once. The nth block with some tag in en.md is the twin of the nth with that tag
 * in zh.md; one of the two is empty, or they differ only in comments and layout. */
#include "read/internal.h"
#include "read/read.h"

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

static void pair(Book *book, Block *en, Block *zh)
{
    en->twin = zh;
    zh->twin = en;
    en->source = zh->source = twins_is_empty(en) && !twins_is_empty(zh) ? zh : en;
    if (!twins_is_empty(en) && !twins_is_empty(zh) && !same_code(en, zh))
        mistakes_add(book->mistakes, zh->place,
                     "this block differs from its twin at %s:%d in more than comments and layout; "
                     "empty one of them, or run: make sync FROM=en (or zh)",
                     en->place.path, en->place.line);
    if (en->run && !twins_same_settings(en->run, zh->run))
        mistakes_add(book->mistakes, zh->place,
                     "this run's attributes differ from its twin's at %s:%d; copy the tag across, "
                     "or run: make sync FROM=en (or zh)",
                     en->place.path, en->place.line);
}

static void report_unpaired(Book *book, const Page *page, const Page *other)
{
    /* A page that could not be read has had its mistake already. */
    if (!*other->source)
        return;
    EACH (Block, block, page->blocks)
        if (!block->twin)
            mistakes_add(book->mistakes, block->place,
                         "this block has no twin in %s; add an empty block with the same tag "
                         "there, or run: make sync FROM=%s",
                         other->path, book_lang_code(page->lang));
}

static void pair_pages(Book *book, const Page *en, const Page *zh)
{
    g_autoptr(GHashTable) waiting =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_queue_free);
    EACH (Block, block, zh->blocks) {
        const char *key = twins_tag_key(book->pool, block);
        if (!g_hash_table_contains(waiting, key))
            g_hash_table_insert(waiting, (char *)key, g_queue_new());
        g_queue_push_tail(g_hash_table_lookup(waiting, key), block);
    }
    EACH (Block, block, en->blocks) {
        GQueue *queue = g_hash_table_lookup(waiting, twins_tag_key(book->pool, block));
        if (queue && !g_queue_is_empty(queue))
            pair(book, block, g_queue_pop_head(queue));
    }
    report_unpaired(book, en, zh);
    report_unpaired(book, zh, en);
}

static void add_run(Book *book, Chapter *chapter, const Block *block, GHashTable *names)
{
    Run *run = block->run;
    if (!run->name)
        run->name = pool_printf(book->pool, "run-%u", chapter->runs->len + 1);
    if (!g_hash_table_add(names, (char *)run->name))
        mistakes_add(book->mistakes, block->place, "this chapter already has a run named \"%s\"",
                     run->name);
    if (twins_is_empty(block) && !block->twin)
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
    if (chapter->pages[LANG_EN] && chapter->pages[LANG_ZH])
        pair_pages(book, chapter->pages[LANG_EN], chapter->pages[LANG_ZH]);
    const Page *leading = book_page(chapter, LANG_EN);
    if (!*leading->source)
        leading = book_page(chapter, LANG_ZH);
    GHashTable *run_names = pool_table(book->pool);
    EACH (Block, block, leading->blocks) {
        if (!block->source)
            block->source = block;
        block->number = (int)block_index + 1;
        if (block->twin)
            block->twin->number = block->number;
        g_ptr_array_add(chapter->blocks, block->source);
        if (block->run)
            add_run(book, chapter, block->source, run_names);
        else if (block->name)
            add_to_fragment(book, chapter, block->source);
    }
}
