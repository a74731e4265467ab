/* The index of OpenCL calls: each call in the book's tangled code, with the listings that use it.
 */
#include "base/lexer.h"
#include "weave/internal.h"

#include <string.h>

/* Adds the block to each call that its chapter has not used before. */
static void add_calls(Weaver *weaver, GHashTable *calls, const Block *block)
{
    const char *cursor = block->text;
    for (Token token; (token = lexer_next(&cursor, SYNTAX_C)).kind != TOKEN_END;) {
        if (token.kind != TOKEN_WORD || strncmp(token.start, "cl", 2) != 0 ||
            cursor[strspn(cursor, " ")] != '(')
            continue;
        char *name = pool_take(weaver->pool, g_strndup(token.start, token.length));
        if (!highlight_is_api_call(name))
            continue;
        GPtrArray *blocks = g_hash_table_lookup(calls, name);
        if (!blocks)
            g_hash_table_insert(calls, name, blocks = pool_array(weaver->pool));
        if (blocks->len == 0 ||
            ((Block *)blocks->pdata[blocks->len - 1])->chapter != block->chapter)
            g_ptr_array_add(blocks, (Block *)block);
    }
}

static const char *chapter_links(Weaver *weaver, const GPtrArray *blocks)
{
    GString *outer = capture_begin(weaver);
    EACH (Block, block, blocks) {
        if (block_index > 0)
            PUT(weaver, "separator", NULL);
        PUT(weaver, "api-index-link", "href", listing_href(weaver, block), "label",
            block->chapter->label, "title", book_page(block->chapter, weaver->lang)->title);
    }
    return capture_end(weaver, outer);
}

void put_api_index(Weaver *weaver)
{
    GHashTable *calls = pool_table(weaver->pool);
    EACH (Chapter, chapter, weaver->site->book->chapters)
        EACH (Block, block, chapter->blocks)
            add_calls(weaver, calls, block);
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(calls), (GCompareFunc)strcmp);
    GString *outer = capture_begin(weaver);
    for (const GList *name = names; name; name = name->next) {
        GString *rows = capture_begin(weaver);
        PUT(weaver, "api-call", "name", name->data);
        const char *call = capture_end(weaver, rows);
        PUT(weaver, "api-index-row", "call", call, "chapters",
            chapter_links(weaver, g_hash_table_lookup(calls, name->data)));
    }
    const char *rows = capture_end(weaver, outer);
    PUT(weaver, "api-index", "rows", rows);
}
