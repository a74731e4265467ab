/* A listing's caption, and the links between a fragment's parts and its uses. */
#include "weave/internal.h"

#include <string.h>

void listing_find_users(Site *site)
{
    site->users =
        pool_keep(site->pool, g_hash_table_new(NULL, NULL), (GDestroyNotify)g_hash_table_unref);
    EACH (Chapter, chapter, site->book->chapters) {
        EACH (Block, block, chapter->blocks) {
            for (const char *line = block->text; *line; line += strcspn(line, "\n") + 1) {
                g_autofree char *name = book_fragment_named_by(line, strcspn(line, "\n"));
                GPtrArray *fragment = name ? book_find_fragment(site->book, chapter, name) : NULL;
                if (!fragment)
                    continue;
                GPtrArray *users = g_hash_table_lookup(site->users, fragment);
                if (!users)
                    g_hash_table_insert(site->users, fragment, users = pool_array(site->pool));
                if (users->len == 0 || users->pdata[users->len - 1] != block)
                    g_ptr_array_add(users, block);
            }
        }
    }
}

/* Twins share a number, so these anchors are the same in both languages. */
const char *listing_href(Weaver *weaver, const Block *block)
{
    return site_href(weaver, block->chapter, pool_printf(weaver->pool, "code.%d", block->number));
}

void put_fragment_link(Weaver *weaver, const Block *from, const char *name)
{
    const GPtrArray *fragment = book_find_fragment(weaver->site->book, from->chapter, name);
    PUT(weaver, "fragment-link", "href", fragment ? listing_href(weaver, fragment->pdata[0]) : "",
        "name", name);
}

static GPtrArray *fragment_of(const Block *block)
{
    return block->name ? g_hash_table_lookup(block->chapter->fragments, block->name) : NULL;
}

/* The first file of its own chapter that a block ends up in, or NULL. */
static const TangledFile *file_of(const Site *site, const Block *block)
{
    EACH (TangledFile, file, block->chapter->files)
        if (block->file && g_ptr_array_find(file->blocks, block, NULL))
            return file;
    const GPtrArray *users = g_hash_table_lookup(site->users, fragment_of(block));
    if (users)
        EACH (Block, user, users)
            if (user->chapter == block->chapter)
                return file_of(site, user);
    return NULL;
}

static void put_users(Weaver *weaver, const Block *block)
{
    const GPtrArray *users = g_hash_table_lookup(weaver->site->users, fragment_of(block));
    if (!users)
        return;
    GString *outer = capture_begin(weaver);
    GHashTable *counts = pool_table(weaver->pool);
    EACH (Block, user, users) {
        const char *name = user->name ? user->name : user->file;
        if (user->chapter != block->chapter)
            name = pool_printf(weaver->pool, "%s::%s", user->chapter->slug, name);
        int count = GPOINTER_TO_INT(g_hash_table_lookup(counts, name)) + 1;
        g_hash_table_insert(counts, (char *)name, GINT_TO_POINTER(count));
        if (count > 1)
            name = pool_printf(weaver->pool, "%s (%d)", name, count);
        if (user_index > 0)
            PUT(weaver, "separator", NULL);
        PUT(weaver, "text-link", "href", listing_href(weaver, user), "text", name);
    }
    const char *list = capture_end(weaver, outer);
    PUT(weaver, "listing-users", "users", list);
}

static const char *caption(Weaver *weaver, const Block *block)
{
    const TangledFile *file = file_of(weaver->site, block);
    GPtrArray *parts = block->name ? fragment_of(block) : file->blocks;
    guint index = 0;
    g_ptr_array_find(parts, block, &index);

    GString *outer = capture_begin(weaver);
    if (file)
        PUT(weaver, "listing-file", "href", site_file_href(weaver, file), "path", file->path,
            "name", strchr(strchr(file->path, '/') + 1, '/') + 1);
    if (block->name)
        PUT(weaver, "listing-name", "name", block->name);
    if (block->title)
        PUT(weaver, "listing-title", "title", block->title);
    if (index > 0)
        PUT(weaver, "listing-earlier", "href", listing_href(weaver, parts->pdata[index - 1]));
    if (index + 1 < parts->len)
        PUT(weaver, "listing-later", "href", listing_href(weaver, parts->pdata[index + 1]));
    put_users(weaver, block);
    return capture_end(weaver, outer);
}

void put_listing(Weaver *weaver, const Block *block)
{
    const Block *source = block->source;
    bool is_empty = !block->text[strspn(block->text, " \t\n")];
    /* A block may open with a blank line that only separates it from the last in its file. */
    const char *text = source && is_empty ? source->text : block->text;
    GString *outer = capture_begin(weaver);
    put_code(weaver, text + strspn(text, "\n"), (source ? source : block)->language, source);
    const char *code = capture_end(weaver, outer);
    if (source)
        PUT(weaver, "listing", "number", number_text(weaver, block->number), "playable",
            workbook_class(weaver, source), "caption", caption(weaver, source), "code", code);
    else if (block->title)
        PUT(weaver, "titled-listing", "title", block->title, "code", code);
    else
        PUT(weaver, "plain-listing", "code", code);
}
