/* Look-ups in a Book that more than one stage needs. */
#include "book.h"

#include <string.h>

Book *book_new(void)
{
    Pool *pool = pool_new();
    Book *book = POOL_NEW(pool, Book);
    book->pool = pool;
    book->mistakes = pool_keep(pool, mistakes_new(), (GDestroyNotify)mistakes_free);
    book->chapters = pool_array(pool);
    book->by_slug = pool_table(pool);
    book->files = pool_table(pool);
    book->drafts = pool_table(pool);
    return book;
}

void book_free(Book *book)
{
    pool_free(book->pool);
}

const char *book_lang_code(Lang lang)
{
    return lang == LANG_ZH ? "zh" : "en";
}

Page *book_page(const Chapter *chapter, Lang lang)
{
    return chapter->pages[lang] ? chapter->pages[lang] : chapter->pages[!lang];
}

const char *book_block_text(const Book *book, const Block *block)
{
    const char *edit = book->edits ? g_hash_table_lookup(book->edits, block) : NULL;
    return edit ? edit : block->text;
}

const char *book_shown_text(const Block *block, Lang lang)
{
    const Block *twin = block->twin;
    bool has_twin = lang == LANG_ZH && twin && twin->text[strspn(twin->text, " \t\n")];
    const char *text = has_twin ? twin->text : block->text;
    return text + strspn(text, "\n");
}

char *book_listing_key(const Block *block)
{
    int ordinal = 0;
    EACH (Block, other, block->chapter->blocks)
        ordinal += !other->run && other->number <= block->number &&
                   g_strcmp0(other->name, block->name) == 0 &&
                   g_strcmp0(other->file, block->file) == 0;
    return g_strdup_printf("%s%s%s %d", block->file ? block->file : "", block->name ? "#" : "",
                           block->name ? block->name : "", ordinal);
}

Run *book_find_run(const Chapter *chapter, const char *name)
{
    EACH (Run, run, chapter->runs)
        if (g_str_equal(run->name, name))
            return run;
    return NULL;
}

void book_append_plain_text(GString *out, const Node *node)
{
    if (node->kind == NODE_TEXT || node->kind == NODE_CODE || node->kind == NODE_MATH)
        g_string_append(out, node->text);
    else if (node->kind == NODE_SOFT_BREAK && *node->text)
        g_string_append_c(out, ' ');
    else if (node->kind == NODE_REFERENCE)
        g_string_append(out, "…");
    for (const Node *child = node->child; child; child = child->next) {
        book_append_plain_text(out, child);
        if (child->kind < NODE_TEXT && out->len > 0 && out->str[out->len - 1] != ' ')
            g_string_append_c(out, ' ');
    }
}

char *book_fragment_named_by(const char *line, size_t length)
{
    size_t indent = strspn(line, " \t");
    if (length < indent + 5 || memcmp(line + indent, "<<", 2) != 0 ||
        memcmp(line + length - 2, ">>", 2) != 0)
        return NULL;
    char *name = g_strstrip(g_strndup(line + indent + 2, length - indent - 4));
    if (!*name || strpbrk(name, "<>"))
        g_clear_pointer(&name, g_free);
    return name;
}

GPtrArray *book_find_fragment(const Book *book, const Chapter *chapter, const char *name)
{
    const char *colons = strstr(name, "::");
    if (colons) {
        g_autofree char *slug = g_strndup(name, (size_t)(colons - name));
        chapter = g_hash_table_lookup(book->by_slug, slug);
        name = colons + 2;
    }
    return chapter ? g_hash_table_lookup(chapter->fragments, name) : NULL;
}
