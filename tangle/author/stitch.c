/* Carries edits made in src/ and kernels/ back into the chapters.
 *
 * Nothing is saved until the edited chapters have been tangled in memory and every edited file has
 * come out as its author left it. */
#include "author/internal.h"
#include "base/files.h"
#include "extract/extract.h"
#include "read/read.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const TangledFile *file;
    const char *text;
} Edited;

/* Whether `file` has the lines of `text`, which is an edit of `edited`. */
static bool same_lines(Pool *pool, const TangledFile *file, const TangledFile *edited,
                       const char *text)
{
    const GPtrArray *lines = carry_lines(pool, file, file->text->str);
    return diff_hunks(pool, lines, carry_lines(pool, edited, text))->len == 0;
}

/* Whether the file's blocks are as they were at the last tangling, however it laid them out. */
static bool has_same_blocks(const TangledFile *file)
{
    g_autofree char *plain = extract_plain_text(file);
    return extract_was_tangled(file, file->text->str, file->text->len) ||
           extract_was_tangled(file, plain, strlen(plain));
}

static void add_if_edited(Book *book, const TangledFile *file, GPtrArray *all)
{
    size_t size = 0;
    const char *text = pool_take(book->pool, files_read(file->path, &size));
    if (!text || extract_was_tangled(file, text, size))
        return;
    Place place = {file->path, 1};
    if (size > MAX_TANGLED_MIB << 20) {
        mistakes_add(book->mistakes, place, "this file is over the limit of %d MiB",
                     MAX_TANGLED_MIB);
    } else if (!g_utf8_validate_len(text, size, NULL)) {
        mistakes_add(book->mistakes, place, "this is not UTF-8 text; save the file as UTF-8");
    } else if (!has_same_blocks(file) && !same_lines(book->pool, file, file, text)) {
        mistakes_add(book->mistakes, place,
                     "both this file and its blocks in %s have changed since it was tangled; make "
                     "the file's edit in the chapter, and delete the file",
                     file->chapter->folder);
    } else {
        Edited *edited = POOL_NEW(book->pool, Edited);
        *edited = (Edited){file, text};
        g_ptr_array_add(all, edited);
    }
}

static void change_block(Book *book, Edits *edits, const Block *block, const char *text)
{
    if (g_str_equal(text, block->text))
        return;
    EACH (Block, twin, block->twins)
        if (book_is_included(twin)) {
            mistakes_add(
                book->mistakes, twin->place,
                "this block's code lies in %s; make the edit there, and delete the tangled file",
                twin->before_text.path);
            return;
        }
    edits_set_code(edits, block, text);
    EACH (Block, copy, block->twins)
        if (copy != block && !twins_is_empty(copy))
            edits_set_code(edits, copy,
                           follow_code(book->pool, copy->text, text, block->text, block));
}

static Edits *plan(Book *book, const GPtrArray *all)
{
    Edits *edits = edits_new(book->pool);
    g_autoptr(GHashTable) first_use = g_hash_table_new(NULL, NULL);
    EACH (Edited, edited, all) {
        const GPtrArray *uses = carry_edits(book, edited->file, edited->text);
        EACH (Carried, use, uses) {
            const Carried *first = g_hash_table_lookup(first_use, use->block);
            if (!first) {
                g_hash_table_insert(first_use, (Block *)use->block, use);
                change_block(book, edits, use->block, use->text);
            } else if (!g_str_equal(first->text, use->text)) {
                mistakes_add(book->mistakes, use->place,
                             "this edit is ambiguous: the block at %s:%d is also tangled at %s:%d, "
                             "and the two now differ; edit both alike, or edit the chapter",
                             use->block->place.path, use->block->place.line, first->place.path,
                             first->place.line);
            }
        }
    }
    return edits;
}

static void check_outcome(Book *book, const Book *after, const GPtrArray *all)
{
    g_autofree char *trouble = mistakes_text(after->mistakes);
    trouble[strcspn(trouble, "\n")] = '\0';
    EACH (Edited, edited, all) {
        const TangledFile *file = g_hash_table_lookup(after->files, edited->file->path);
        Place place = {edited->file->path, 1};
        if (file && !*trouble && same_lines(book->pool, file, edited->file, edited->text))
            continue;
        mistakes_add(
            book->mistakes, place,
            "this edit would not come back from the chapter as it is, so make it there: %s",
            *trouble ? trouble : "a line of it would be read as a fence or a <<fragment>>");
    }
}

void author_stitch(Book *book)
{
    GPtrArray *all = pool_array(book->pool);
    EACH (Chapter, chapter, book->chapters)
        EACH (TangledFile, file, chapter->files)
            add_if_edited(book, file, all);
    const Edits *edits = plan(book, all);
    if (mistakes_any(book->mistakes))
        return;
    g_autoptr(Book) after = edits_preview(edits);
    check_outcome(book, after, all);
    if (mistakes_any(book->mistakes))
        return;

    edits_save(edits);
    EACH (Edited, edited, all) {
        const TangledFile *file = g_hash_table_lookup(after->files, edited->file->path);
        files_write_text(file->path, file->text->str);
        printf("Stitched %s\n", file->path);
    }
    if (all->len == 0)
        puts("No tangled file was edited.");
}
