/* Checks fragments before anything is expanded. Each fragment is measured once, so a chain that
 * doubles at every level is refused at once instead of filling memory. */
#include "extract/internal.h"

#include <string.h>

enum { MAX_DEPTH = 64, MAX_BOOK_MIB = 128 };

/* Sizes are doubles because they may be astronomical. */
typedef struct {
    double bytes, lines;
    int depth;
    bool done;
} Extent;

typedef struct {
    Book *book;
    GHashTable *extents; /* a fragment's array of blocks to its Extent */
    GPtrArray *path;     /* the fragments being measured, outermost first */
    bool safe;
    double room; /* bytes that the book may still tangle */
} Checker;

static Extent measure(Checker *checker, GPtrArray *blocks);

static const char *name_of(const GPtrArray *fragment)
{
    return ((const Block *)fragment->pdata[0])->name;
}

static void report_undefined(Checker *checker, const Block *block, Place place, const char *name)
{
    Book *book = checker->book;
    const Chapter *chapter = block->chapter;
    const char *colons = strstr(name, "::");
    if (colons) {
        g_autofree char *slug = g_strndup(name, (size_t)(colons - name));
        chapter = g_hash_table_lookup(book->by_slug, slug);
        if (!chapter)
            mistakes_add_unknown_key(book->mistakes, place, "chapter", slug, book->by_slug);
    }
    if (chapter)
        mistakes_add_unknown_key(book->mistakes, place, "fragment", colons ? colons + 2 : name,
                                 chapter->fragments);
}

static void report_cycle(Checker *checker, Place place, GPtrArray *fragment)
{
    guint start = 0;
    g_ptr_array_find(checker->path, fragment, &start);
    g_autoptr(GString) cycle = g_string_new(NULL);
    for (guint i = start; i < checker->path->len; i++)
        g_string_append_printf(cycle, "%s -> ", name_of(checker->path->pdata[i]));
    mistakes_add(checker->book->mistakes, place, "these fragments form a cycle: %s%s", cycle->str,
                 name_of(fragment));
}

static Extent measure_fragment(Checker *checker, GPtrArray *fragment, Place place)
{
    Extent *extent = g_hash_table_lookup(checker->extents, fragment);
    if (extent && !extent->done) {
        report_cycle(checker, place, fragment);
        checker->safe = false;
        return (Extent){0};
    }
    if (!extent && checker->path->len < MAX_DEPTH) {
        g_hash_table_insert(checker->extents, fragment, extent = g_new0(Extent, 1));
        g_ptr_array_add(checker->path, fragment);
        *extent = measure(checker, fragment);
        g_ptr_array_set_size(checker->path, (int)checker->path->len - 1);
        extent->depth++;
        extent->done = true;
    }
    if (extent && extent->depth <= MAX_DEPTH)
        return *extent;
    mistakes_add(checker->book->mistakes, place, "fragments are nested deeper than the limit of %d",
                 MAX_DEPTH);
    checker->safe = false;
    return (Extent){0};
}

static Extent measure(Checker *checker, GPtrArray *blocks)
{
    Extent total = {0};
    EACH (Block, block, blocks) {
        /* A reader's edit lies in a listing, and in no file. */
        Place place = checker->book->edits && g_hash_table_contains(checker->book->edits, block)
                          ? (Place){pool_printf(checker->book->pool, "#code.%d", block->number), 0}
                          : block->before_text;
        for (const char *line = book_block_text(checker->book, block); *line;
             line += strcspn(line, "\n") + 1) {
            place.line++;
            size_t length = strcspn(line, "\n");
            total.bytes += (double)length + 1;
            total.lines++;
            g_autofree char *name = book_fragment_named_by(line, length);
            if (!name)
                continue;
            GPtrArray *fragment = book_find_fragment(checker->book, block->chapter, name);
            if (!fragment) {
                report_undefined(checker, block, place, name);
                checker->safe = false;
                continue;
            }
            Extent inner = measure_fragment(checker, fragment, place);
            total.bytes += inner.bytes + inner.lines * (double)strspn(line, " \t");
            total.lines += inner.lines;
            total.depth = MAX(total.depth, inner.depth);
        }
    }
    return total;
}

static void check_files(Checker *checker, const Chapter *chapter)
{
    EACH (TangledFile, file, chapter->files) {
        Place place = ((Block *)file->blocks->pdata[0])->place;
        double bytes = measure(checker, file->blocks).bytes;
        if (bytes > MAX_TANGLED_MIB << 20)
            mistakes_add(checker->book->mistakes, place, "%s would be over the limit of %d MiB",
                         file->path, MAX_TANGLED_MIB);
        else if (checker->room >= 0 && (checker->room -= bytes) < 0)
            mistakes_add(checker->book->mistakes, place,
                         "with %s, the book's tangled files would be over the limit of %d MiB",
                         file->path, MAX_BOOK_MIB);
        else
            continue;
        checker->safe = false;
    }
}

/* Any word may be a language, so `{.runn #a}` reads as a fragment. One that no file uses is
 * more likely a misspelt fence. */
static void check_unused(Checker *checker, const Block *block)
{
    GPtrArray *fragment = g_hash_table_lookup(block->chapter->fragments, block->name);
    if (block->file || g_hash_table_contains(checker->extents, fragment))
        return;
    measure_fragment(checker, fragment, block->place);
    const char *const fences[] = {"run", "chart", "table", "picture", NULL};
    for (const char *const *fence = fences; *fence; fence++)
        if (mistakes_resembles(block->language, *fence))
            mistakes_add_unknown(checker->book->mistakes, block->place, "fence", block->language,
                                 fences);
}

bool fragments_check(Book *book)
{
    g_autoptr(GHashTable) extents = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GPtrArray) path = g_ptr_array_new();
    Checker checker = {book, extents, path, true, MAX_BOOK_MIB << 20};
    EACH (Chapter, chapter, book->chapters)
        check_files(&checker, chapter);
    EACH (Chapter, chapter, book->chapters)
        EACH (Block, block, chapter->blocks)
            if (block->name && !block->run)
                check_unused(&checker, block);
    return checker.safe;
}
