/* The search index: every section's plain text. It is a script rather than JSON because a page
 * opened from disk may load scripts but not fetch files. Matching is by substring, which needs no
 * word breaks and so serves Chinese as it does English. */
#include "base/lexer.h"
#include "weave/internal.h"

#include <stdlib.h>

enum { MIN_NAME_BYTES = 4 };

typedef struct {
    json_t *sections;
    const char *path;
    const Page *page;
    const Node *heading;
    GString *text;
    GString *names; /* from its listings */
    GString *terms; /* that it has in bold, and calls that it is the first to show */
    GHashTable *seen, *calls;
} Indexer;

static void end_section(Indexer *indexer)
{
    g_autoptr(GString) heading = g_string_new(NULL);
    if (indexer->heading)
        book_append_plain_text(heading, indexer->heading);
    g_autofree char *href = g_strconcat(indexer->path, indexer->heading ? "#" : NULL,
                                        indexer->heading ? indexer->heading->anchor : NULL, NULL);
    if (indexer->heading || indexer->text->len > 0 || indexer->names->len > 0)
        json_array_append_new(indexer->sections,
                              json_pack("[s, s, s, s, s, s]", href, indexer->page->title,
                                        heading->str, indexer->text->str, indexer->names->str,
                                        indexer->terms->str));
    g_string_truncate(indexer->terms, 0);
    g_string_truncate(indexer->text, 0);
    g_string_truncate(indexer->names, 0);
    g_hash_table_remove_all(indexer->seen);
}

static void add_names(Indexer *indexer, const Node *node, bool is_aside)
{
    for (const Node *child = node->child; child; child = child->next)
        add_names(indexer, child, is_aside || node->kind == NODE_ASIDE);
    if (node->kind == NODE_STRONG) {
        book_append_plain_text(indexer->terms, node);
        g_string_append_c(indexer->terms, '\n');
    }
    if (node->kind != NODE_LISTING)
        return;
    const char *cursor = (node->block->source ? node->block->source : node->block)->text;
    for (Token token; (token = lexer_next(&cursor, SYNTAX_C)).kind != TOKEN_END;) {
        if (token.kind != TOKEN_WORD || token.length < MIN_NAME_BYTES)
            continue;
        char *name = g_strndup(token.start, token.length);
        if (!is_aside && highlight_is_api_call(name) &&
            g_hash_table_add(indexer->calls, g_strdup(name)))
            g_string_append_printf(indexer->terms, "%s\n", name);
        if (g_hash_table_add(indexer->seen, name)) {
            g_string_append_c(indexer->names, ' ');
            g_string_append(indexer->names, name);
        }
    }
}

static void index_page(Indexer *indexer)
{
    indexer->heading = NULL;
    for (const Node *node = indexer->page->root->child; node; node = node->next) {
        if (node->kind == NODE_HEADING) {
            end_section(indexer);
            indexer->heading = node;
            continue;
        }
        book_append_plain_text(indexer->text, node);
        g_string_append_c(indexer->text, ' ');
        add_names(indexer, node, false);
    }
    end_section(indexer);
}

void search_write_index(Site *site, Lang lang)
{
    g_autoptr(Pool) pool = pool_new();
    g_autoptr(json_t) sections = json_array();
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) calls = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Indexer indexer = {.sections = sections,
                       .text = pool_string(pool),
                       .names = pool_string(pool),
                       .terms = pool_string(pool),
                       .seen = seen,
                       .calls = calls};
    EACH (Chapter, chapter, site->book->chapters) {
        indexer.page = book_page(chapter, lang);
        indexer.path = site_page_path(pool, site->book, chapter, lang);
        index_page(&indexer);
    }
    char *json = json_dumps(sections, JSON_COMPACT);
    GString *out = site_new_file(site, pool_printf(pool, "assets/index-%s.js", lang->code));
    g_string_append(out, "window.clbookIndex = ");
    g_string_append(out, json);
    g_string_append(out, ";\n");
    free(json);
}
