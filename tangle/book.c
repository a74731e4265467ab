/* Look-ups in a Book that more than one stage needs. */
#include "book.h"
#include "base/parallel.h"

#include <string.h>

Book *book_new(void)
{
    Pool *pool = pool_new();
    Book *book = POOL_NEW(pool, Book);
    book->pool = pool;
    book->mistakes = pool_keep(pool, mistakes_new(), (GDestroyNotify)mistakes_free);
    book->languages = pool_array(pool);
    book->look = (Look){.authors = pool_array(pool), .footers = pool_table(pool)};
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

typedef struct {
    Book *copies;
    BookJob *job;
    void *data;
} Jobs;

static void run_on_copy(guint index, void *data)
{
    const Jobs *jobs = data;
    Book *copy = &jobs->copies[index];
    copy->pool = pool_new();
    copy->mistakes = pool_keep(copy->pool, mistakes_new(), (GDestroyNotify)mistakes_free);
    jobs->job(copy, index, jobs->data);
}

void book_in_parallel(Book *book, guint count, BookJob *job, void *data)
{
    g_autofree Book *copies = g_new(Book, count);
    for (guint i = 0; i < count; i++)
        copies[i] = *book;
    parallel_for(count, run_on_copy, &(Jobs){copies, job, data});
    for (guint i = 0; i < count; i++) {
        pool_keep(book->pool, copies[i].pool, (GDestroyNotify)pool_free);
        mistakes_take(book->mistakes, copies[i].mistakes);
    }
}

static void run_on_chapter(Book *book, guint index, void *data)
{
    void (**job)(Book *, Chapter *) = data;
    (*job)(book, book->chapters->pdata[index]);
}

void book_each_chapter(Book *book, void (*job)(Book *book, Chapter *chapter))
{
    book_in_parallel(book, book->chapters->len, run_on_chapter, (void *)&job);
}

Lang book_find_language(const Book *book, const char *code)
{
    EACH (const Language, lang, book->languages)
        if (g_ascii_strcasecmp(lang->code, code) == 0)
            return lang;
    return NULL;
}

Page *book_own_page(const Chapter *chapter, Lang lang)
{
    EACH (Page, page, chapter->pages)
        if (page->lang == lang)
            return page;
    return NULL;
}

Page *book_page(const Chapter *chapter, Lang lang)
{
    Page *own = book_own_page(chapter, lang);
    return own ? own : book_first_page(chapter);
}

Page *book_first_page(const Chapter *chapter)
{
    return chapter->pages->pdata[0];
}

GPtrArray *book_all_pages(const Book *book)
{
    GPtrArray *pages = pool_array(book->pool);
    g_ptr_array_extend(pages, book->landing->pages, NULL, NULL);
    EACH (Chapter, chapter, book->chapters)
        g_ptr_array_extend(pages, chapter->pages, NULL, NULL);
    return pages;
}

Block *book_twin(const Block *block, Lang lang)
{
    EACH (Block, twin, block->twins)
        if (twin->lang == lang)
            return twin;
    return NULL;
}

/* Headings of two languages correspond by position. */
const Node *book_link_target(const Link *link, Lang lang)
{
    const Page *shown = link->target ? book_page(link->chapter, lang) : NULL;
    guint index = 0;
    if (!shown || shown == link->page)
        return link->target;
    if (!g_ptr_array_find(link->page->headings, link->target, &index))
        return g_hash_table_lookup(shown->anchors, link->target->anchor);
    return link->page->headings->len == shown->headings->len ? shown->headings->pdata[index] : NULL;
}

const Page *book_footer(const Book *book, Lang lang)
{
    const Page *own = g_hash_table_lookup(book->look.footers, lang->code);
    return own ? own : g_hash_table_lookup(book->look.footers, "");
}

bool book_is_included(const Block *block)
{
    return block->text != block->written;
}

const char *book_block_text(const Book *book, const Block *block)
{
    const char *edit = book->edits ? g_hash_table_lookup(book->edits, block) : NULL;
    return edit ? edit : block->text;
}

const char *book_shown_text(const Block *block, Lang lang)
{
    const Block *twin = book_twin(block, lang);
    bool has_twin = twin && twin->text[strspn(twin->text, " \t\n")];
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

char *book_path_from(const char *folder, const char *path)
{
    g_autofree char *base = g_build_filename("/book-root", folder, NULL);
    g_autofree char *full = g_canonicalize_filename(path, base);
    return g_str_has_prefix(full, "/book-root/") ? g_strdup(full + strlen("/book-root/")) : NULL;
}

Run *book_find_run(const Chapter *chapter, const char *name)
{
    EACH (Run, run, chapter->runs)
        if (g_str_equal(run->name, name))
            return run;
    return NULL;
}

Exercise *book_find_exercise(const Chapter *chapter, const char *name)
{
    if (chapter)
        EACH (Exercise, exercise, chapter->exercises)
            if (g_str_equal(exercise->name, name))
                return exercise;
    return NULL;
}

bool book_asks_for_host_code(const char *name)
{
    return g_str_has_suffix(name, ".c");
}

char *book_answer_file(const char *slug, const char *name)
{
    return g_strconcat(slug, "/", name, book_asks_for_host_code(name) ? "" : ".cl", NULL);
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
