/* Makes the other languages' blocks follow one's: their code, their tags, and which there are.
 * Code that only a following language holds is never removed. */
#include "author/internal.h"
#include "base/lexer.h"
#include "read/read.h"

#include <stdio.h>

enum { MAX_UNPAIRED = 1000 };

typedef struct Entry {
    const Block *block;
    const char *tag, *code;
    guint section;
    struct Entry *partner;
} Entry;

typedef struct {
    Lang lang;
    GPtrArray *entries;
    GPtrArray *loose; /* those whose tag the other page has more or less often */
} Side;

static Side describe(Pool *pool, const Page *page, const Page *other)
{
    const GPtrArray *headings = sections_headings(pool, page);
    Side side = {page->lang, pool_array(pool), pool_array(pool)};
    GHashTable *uneven = pool_table(pool);
    const Page *both[] = {page, other};
    for (size_t i = 0; i < G_N_ELEMENTS(both); i++)
        EACH (Block, block, both[i]->blocks)
            if (!book_twin(block, both[!i]->lang))
                g_hash_table_add(uneven, (char *)twins_tag_key(pool, block));
    EACH (Block, block, page->blocks) {
        Entry *entry = POOL_NEW(pool, Entry);
        *entry = (Entry){.block = block,
                         .tag = twins_tag_key(pool, block),
                         .code = pool_take(pool, lexer_essence(block->text, twins_syntax(block))),
                         .section = sections_count_before(headings, block->place.line)};
        g_ptr_array_add(side.entries, entry);
        if (g_hash_table_contains(uneven, entry->tag))
            g_ptr_array_add(side.loose, entry);
    }
    return side;
}

/* How strongly two blocks look like twins; 0 if they cannot be. With different tags they are one
 * block renamed, provided that this loses no code. */
static double affinity(const Entry *from, const Entry *to)
{
    bool near = from->section == to->section;
    bool held_there = twins_is_empty(from->block) && !twins_is_empty(to->block);
    double alike = held_there ? 1 : diff_likeness(from->code, to->code);
    if (g_str_equal(from->tag, to->tag))
        return 4 + near + 4 * alike;
    bool lossless = twins_is_empty(to->block) || alike == 1;
    return near && lossless && !from->block->run == !to->block->run ? 1 + alike : 0;
}

/* Pairs the loose blocks, in order, for the greatest total affinity. */
static void align(Pool *pool, const GPtrArray *from, const GPtrArray *to)
{
    size_t width = to->len + 1;
    double *best = pool_keep(pool, g_new0(double, (from->len + 1) * width), g_free);
    for (guint i = from->len; i-- > 0;) {
        for (guint j = to->len; j-- > 0;) {
            double *cell = &best[i * width + j];
            double paired = affinity(from->pdata[i], to->pdata[j]) + cell[width + 1];
            *cell = MAX(paired, MAX(cell[1], cell[width]));
        }
    }
    for (guint i = 0, j = 0; i < from->len && j < to->len;) {
        const double *cell = &best[i * width + j];
        Entry *a = from->pdata[i];
        Entry *b = to->pdata[j];
        if (affinity(a, b) > 0 && affinity(a, b) + cell[width + 1] >= MAX(cell[1], cell[width])) {
            a->partner = b;
            b->partner = a;
            i++, j++;
        } else if (cell[1] >= cell[width]) {
            j++;
        } else {
            i++;
        }
    }
}

static void pair(Pool *pool, const Side *from, const Side *to)
{
    g_autoptr(GHashTable) settled = g_hash_table_new(NULL, NULL);
    EACH (Entry, entry, to->entries)
        g_hash_table_insert(settled, (Block *)entry->block, entry);
    EACH (Entry, entry, to->loose)
        g_hash_table_remove(settled, entry->block);
    EACH (Entry, entry, from->entries)
        if ((entry->partner = g_hash_table_lookup(settled, book_twin(entry->block, to->lang))))
            entry->partner->partner = entry;
    align(pool, from->loose, to->loose);
}

static void follow(Pool *pool, Edits *edits, const Entry *entry)
{
    const Block *block = entry->block;
    const Block *twin = entry->partner->block;
    if (!g_str_equal(entry->tag, entry->partner->tag) ||
        !g_str_equal(block->language, twin->language) ||
        (block->run && !twins_same_settings(block->run, twin->run)))
        edits_copy_tag(edits, block, twin);
    if (!twins_is_empty(block) && !twins_is_empty(twin) && !book_is_included(twin) &&
        !g_str_equal(entry->code, entry->partner->code))
        edits_set_code(edits, twin, follow_code(pool, twin->text, block->text, NULL, block));
}

/* The nearest block that has a partner, looking from `index` in the direction of `step`. */
static Twins paired_neighbour(const Side *side, guint index, int step)
{
    for (index += step; index < side->entries->len; index += step) {
        const Entry *entry = side->entries->pdata[index];
        if (entry->partner)
            return (Twins){entry->block, entry->partner->block};
    }
    return (Twins){0};
}

static void sync_page(Book *book, Edits *edits, const Page *leader, const Page *other)
{
    Side from = describe(book->pool, leader, other);
    Side to = describe(book->pool, other, leader);
    if (MAX(from.loose->len, to.loose->len) > MAX_UNPAIRED)
        die("%s has too many blocks to pair up; the limit is %d", other->path, MAX_UNPAIRED);
    pair(book->pool, &from, &to);

    EACH (Entry, entry, to.entries)
        if (!entry->partner && twins_is_empty(entry->block))
            edits_remove_block(edits, entry->block);
    EACH (Entry, entry, from.entries) {
        if (entry->partner) {
            follow(book->pool, edits, entry);
            continue;
        }
        placing_add_twin(book->pool, edits, entry->block, other,
                         paired_neighbour(&from, entry_index, -1),
                         paired_neighbour(&from, entry_index, 1));
        printf("%s:%d: gave this block an empty twin in %s\n", leader->path,
               entry->block->place.line, other->path);
    }
}

void author_sync(Book *book, Chapter *chapter, Lang from)
{
    const Page *leader = book_own_page(chapter, from);
    if (!leader || !chapter->well_formed)
        return;
    Edits *edits = edits_new(book->pool);
    EACH (Page, other, chapter->pages)
        if (other != leader)
            sync_page(book, edits, leader, other);
    edits_save(edits);
}
