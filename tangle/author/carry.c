/* Traces an edit in a tangled file back to the blocks that the file was made from.
 *
 * The file is expanded again, noting the home of each line and every place in a block that lies
 * between two lines. A changed line goes to its home. An added line needs exactly one such place.
 */
#include "author/internal.h"
#include "extract/extract.h"

#include <string.h>

/* One expansion of a block. */
typedef struct {
    const Block *block;
    const char *indent;
    GPtrArray *slots; /* GString: what each of its lines becomes, and then what follows the last */
    guint first_line;
} Use;

typedef struct {
    Use *use;
    guint slot;
} Slot;

typedef struct {
    Book *book;
    const TangledFile *file;
    const GPtrArray *old, *new; /* lines */
    const GPtrArray *numbers;   /* of the new lines, in the edited file */
    GPtrArray *uses;
    GPtrArray *homes; /* Slot, for each old line */
    GPtrArray *gaps;  /* an array of Slot before each old line, and one after the last */
} Carrier;

/* The lines of `text` without the file's heading. `numbers`, if given, gets the number of each. */
static GPtrArray *body_lines(Pool *pool, const TangledFile *file, const char *text,
                             GPtrArray *numbers)
{
    GPtrArray *lines = diff_lines(pool, g_str_has_prefix(text, BOM) ? text + strlen(BOM) : text);
    g_autofree char *heading = extract_heading(file);
    guint at = lines->len;
    if (heading && g_ptr_array_find_with_equal_func(lines, heading, g_str_equal, &at))
        g_ptr_array_remove_index(lines, at);
    for (guint i = 0; numbers && i < lines->len; i++)
        g_ptr_array_add(numbers, GUINT_TO_POINTER(i + 1 + (i >= at)));
    return lines;
}

/* Leaves out the heading and the lines that only lay the file out, where the edit kept them.
 * `numbers` gets the number in `text` of each line that is left. */
static GPtrArray *own_lines(Pool *pool, const TangledFile *file, const char *text,
                            GPtrArray *numbers)
{
    GPtrArray *old_numbers = pool_array(pool), *new_numbers = pool_array(pool);
    const GPtrArray *old = body_lines(pool, file, file->text->str, old_numbers);
    const GPtrArray *new = body_lines(pool, file, text, new_numbers);
    const GPtrArray *hunks = diff_hunks(pool, old, new);
    GPtrArray *own = pool_array(pool);
    for (guint i = 0, was = 0, next = 0; i < new->len; i++) {
        const Hunk *hunk = NULL;
        while ((hunk = next < hunks->len ? hunks->pdata[next] : NULL) && hunk->new_end <= i) {
            was = hunk->old_end;
            next++;
        }
        if (!hunk || i < hunk->new_start) {
            guint number = GPOINTER_TO_UINT(old_numbers->pdata[was++]);
            if (number <= file->added->len && g_array_index(file->added, bool, number - 1))
                continue;
        }
        g_ptr_array_add(own, new->pdata[i]);
        g_ptr_array_add(numbers, new_numbers->pdata[i]);
    }
    return own;
}

GPtrArray *carry_lines(Pool *pool, const TangledFile *file, const char *text)
{
    return own_lines(pool, file, text, pool_array(pool));
}

static Slot *add_gap(Carrier *carrier, Use *use, const char *line)
{
    Pool *pool = carrier->book->pool;
    Slot *slot = POOL_NEW(pool, Slot);
    *slot = (Slot){use, use->slots->len};
    g_ptr_array_add(use->slots,
                    g_string_append_len(pool_string(pool), line, (gssize)diff_line_length(line)));
    g_ptr_array_add(carrier->gaps->pdata[carrier->homes->len], slot);
    return slot;
}

static void trace(Carrier *carrier, const GPtrArray *blocks, const char *indent)
{
    Pool *pool = carrier->book->pool;
    EACH (Block, block, blocks) {
        Use *use = POOL_NEW(pool, Use);
        *use = (Use){block, indent, pool_array(pool), carrier->homes->len};
        g_ptr_array_add(carrier->uses, use);
        for (const char *line = block->text; *line; line += diff_line_length(line)) {
            Slot *slot = add_gap(carrier, use, line);
            g_autofree char *name = book_fragment_named_by(line, strcspn(line, "\n"));
            if (name) {
                trace(carrier, book_find_fragment(carrier->book, block->chapter, name),
                      pool_printf(pool, "%s%.*s", indent, (int)strspn(line, " \t"), line));
            } else {
                g_ptr_array_add(carrier->homes, slot);
                g_ptr_array_add(carrier->gaps, pool_array(pool));
            }
        }
        add_gap(carrier, use, "");
    }
}

static Place edited_place(const Carrier *carrier, guint line)
{
    const GPtrArray *numbers = carrier->numbers;
    int number = numbers->len ? GPOINTER_TO_INT(numbers->pdata[MIN(line, numbers->len - 1)]) : 1;
    return (Place){carrier->file->path, number};
}

static const char *name_slot(const Carrier *carrier, const Slot *slot)
{
    Place place = slot->use->block->place;
    return pool_printf(carrier->book->pool, "%s:%u", place.path, place.line + slot->slot + 1);
}

static void refuse_between(Carrier *carrier, const Hunk *hunk, const Slot *a, const Slot *b)
{
    mistakes_add(carrier->book->mistakes, edited_place(carrier, hunk->new_start),
                 "this edit is ambiguous: it could belong at %s or at %s; make it in the chapter",
                 name_slot(carrier, a), name_slot(carrier, b));
}

/* The first of the new lines [start, end) that lacks the slot's indent, or `end`. */
static guint first_misfit(const Carrier *carrier, const Slot *slot, guint start, guint end)
{
    for (; start < end; start++) {
        const char *line = carrier->new->pdata[start];
        if (*line && !g_str_has_prefix(line, slot->use->indent))
            break;
    }
    return start;
}

static GString *slot_of(const Slot *slot)
{
    return slot->use->slots->pdata[slot->slot];
}

static void put_lines(Carrier *carrier, const Slot *slot, guint start, guint end)
{
    guint misfit = first_misfit(carrier, slot, start, end);
    if (misfit < end) {
        mistakes_add(carrier->book->mistakes, edited_place(carrier, misfit),
                     "this line belongs at %s, but lacks the indent that its fragment has here; "
                     "indent it like its neighbours",
                     name_slot(carrier, slot));
        return;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = start; i < end; i++) {
        const char *line = carrier->new->pdata[i];
        g_string_append_printf(text, "%s\n", *line ? line + strlen(slot->use->indent) : "");
    }
    g_string_prepend(slot_of(slot), text->str);
}

static void carry_insertion(Carrier *carrier, const Hunk *hunk)
{
    const GPtrArray *slots = carrier->gaps->pdata[hunk->old_start];
    const Slot *found = NULL;
    EACH (Slot, slot, slots) {
        if (first_misfit(carrier, slot, hunk->new_start, hunk->new_end) < hunk->new_end)
            continue;
        if (found) {
            refuse_between(carrier, hunk, found, slot);
            return;
        }
        found = slot;
    }
    put_lines(carrier, found ? found : slots->pdata[0], hunk->new_start, hunk->new_end);
}

/* Whether the old lines [start, end) stand one after another in a single block. */
static bool is_one_stretch(const Carrier *carrier, guint start, guint end)
{
    for (guint i = start + 1; i < end; i++)
        if (((GPtrArray *)carrier->gaps->pdata[i])->len > 1)
            return false;
    return true;
}

static void remove_lines(Carrier *carrier, guint start, guint end)
{
    for (guint i = start; i < end; i++)
        g_string_truncate(slot_of(carrier->homes->pdata[i]), 0);
}

/* Where lines repeat, the same deletion can be read as starting elsewhere between `low` and `high`.
 * A reading that stays inside one block is the one meant. */
static void carry_deletion(Carrier *carrier, const Hunk *hunk, guint low, guint high)
{
    void **old = carrier->old->pdata;
    guint count = hunk->old_end - hunk->old_start;
    guint start = hunk->old_start;
    while (start > low && g_str_equal(old[start - 1], old[start - 1 + count]))
        start--;
    guint chosen = hunk->old_start;
    const Slot *found = NULL;
    for (;; start++) {
        const Slot *slot = carrier->homes->pdata[start];
        if (is_one_stretch(carrier, start, start + count)) {
            if (found && found->use != slot->use && *(char *)old[start]) {
                refuse_between(carrier, hunk, found, slot);
                return;
            }
            found = slot;
            chosen = start;
        }
        if (start + count >= high || !g_str_equal(old[start], old[start + count]))
            break;
    }
    remove_lines(carrier, chosen, chosen + count);
}

static void carry_change(Carrier *carrier, const Hunk *hunk)
{
    Slot **homes = (Slot **)carrier->homes->pdata + hunk->old_start;
    guint count = hunk->old_end - hunk->old_start;
    remove_lines(carrier, hunk->old_start, hunk->old_end);
    if (count == hunk->new_end - hunk->new_start)
        for (guint i = 0; i < count; i++)
            put_lines(carrier, homes[i], hunk->new_start + i, hunk->new_start + i + 1);
    else if (is_one_stretch(carrier, hunk->old_start, hunk->old_end))
        put_lines(carrier, homes[0], hunk->new_start, hunk->new_end);
    else
        refuse_between(carrier, hunk, homes[0], homes[count - 1]);
}

static void carry_hunks(Carrier *carrier)
{
    const GPtrArray *hunks = diff_hunks(carrier->book->pool, carrier->old, carrier->new);
    EACH (Hunk, hunk, hunks) {
        const Hunk *previous = hunk_index > 0 ? hunks->pdata[hunk_index - 1] : NULL;
        const Hunk *next = hunk_index + 1 < hunks->len ? hunks->pdata[hunk_index + 1] : NULL;
        if (hunk->old_start == hunk->old_end)
            carry_insertion(carrier, hunk);
        else if (hunk->new_start == hunk->new_end)
            carry_deletion(carrier, hunk, previous ? previous->old_end + 1 : 0,
                           next ? next->old_start - 1 : carrier->old->len);
        else
            carry_change(carrier, hunk);
    }
}

GPtrArray *carry_edits(Book *book, const TangledFile *file, const char *edited)
{
    Pool *pool = book->pool;
    GPtrArray *numbers = pool_array(pool);
    Carrier carrier = {.book = book,
                       .file = file,
                       .old = carry_lines(pool, file, file->text->str),
                       .new = own_lines(pool, file, edited, numbers),
                       .numbers = numbers,
                       .uses = pool_array(pool),
                       .homes = pool_array(pool),
                       .gaps = pool_array(pool)};
    g_ptr_array_add(carrier.gaps, pool_array(pool));
    trace(&carrier, file->blocks, "");
    carry_hunks(&carrier);

    GPtrArray *all = pool_array(pool);
    EACH (Use, use, carrier.uses) {
        GString *text = pool_string(pool);
        EACH (GString, slot, use->slots)
            g_string_append(text, slot->str);
        Carried *carried = POOL_NEW(pool, Carried);
        *carried = (Carried){use->block, text->str, edited_place(&carrier, use->first_line)};
        g_ptr_array_add(all, carried);
    }
    return all;
}
