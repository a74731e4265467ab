/* Gathers blocks into files and expands their fragments, remembering where each line came from.
 * A tangled file holds nothing that moves with the prose, so editing prose compiles nothing. */
#include "base/lexer.h"
#include "extract/internal.h"

#include <string.h>

typedef struct {
    Book *book;
    TangledFile *file;
    GArray *seams;
    const char *guard; /* or NULL */
} Expansion;

static GArray *new_array(Pool *pool, guint item_size)
{
    return pool_keep(pool, g_array_new(FALSE, TRUE, item_size), (GDestroyNotify)g_array_unref);
}

static void add_block(Book *book, Chapter *chapter, Block *block)
{
    const char *path = pool_printf(book->pool, "%s/%s/%s",
                                   g_str_equal(block->language, "opencl") ? "kernels" : "src",
                                   chapter->slug, block->file);
    TangledFile *file = g_hash_table_lookup(book->files, path);
    if (!file) {
        file = POOL_NEW(book->pool, TangledFile);
        *file = (TangledFile){.path = path,
                              .language = block->language,
                              .blocks = pool_array(book->pool),
                              .text = pool_string(book->pool),
                              .origins = new_array(book->pool, sizeof(Origin)),
                              .added = new_array(book->pool, sizeof(bool)),
                              .named = pool_keep(book->pool, g_ptr_array_new_with_free_func(g_free),
                                                 (GDestroyNotify)g_ptr_array_unref),
                              .chapter = chapter};
        g_hash_table_insert(book->files, (char *)path, file);
        g_ptr_array_add(chapter->files, file);
    }
    g_ptr_array_add(file->blocks, block);
}

static void check_not_inside_a_file(Book *book, const TangledFile *file)
{
    g_autofree char *folder = g_strdup(file->path);
    for (char *slash = NULL; (slash = strrchr(folder, '/'));) {
        *slash = '\0';
        if (g_hash_table_contains(book->files, folder))
            mistakes_add(book->mistakes, ((Block *)file->blocks->pdata[0])->place,
                         "%s is tangled as a file, so it cannot be a folder too", folder);
    }
}

char *extract_heading(const TangledFile *file)
{
    const Block *first = file->blocks->pdata[0];
    Syntax syntax = lexer_syntax(file->language);
    if (syntax == SYNTAX_PLAIN || g_str_has_prefix(first->text, "#!"))
        return NULL;
    return g_strdup_printf("%s Tangled from the chapter \"%s\"; edit it there.",
                           syntax == SYNTAX_C ? "//" : "#", file->chapter->slug);
}

static void add_heading(TangledFile *file)
{
    g_autofree char *heading = extract_heading(file);
    if (!heading)
        return;
    g_string_append_printf(file->text, "%s\n", heading);
    g_array_append_vals(file->origins, (&(Origin){file->blocks->pdata[0], 0}), 1);
}

static void add_seam(const Expansion *expansion, const Block *block)
{
    Seam seam = {.block = block, .line = expansion->file->origins->len};
    g_array_append_val(expansion->seams, seam);
}

static void expand(const Expansion *expansion, const GPtrArray *blocks, const char *indent);

static void expand_fragment(const Expansion *expansion, const GPtrArray *blocks, const char *indent)
{
    guint first = expansion->seams->len;
    expand(expansion, blocks, indent);
    Seam *seam = &g_array_index(expansion->seams, Seam, first);
    seam->indent = indent;
    seam->end = expansion->file->origins->len;
}

static void expand(const Expansion *expansion, const GPtrArray *blocks, const char *indent)
{
    Book *book = expansion->book;
    TangledFile *file = expansion->file;
    EACH (Block, block, blocks) {
        Origin origin = {block, 0};
        add_seam(expansion, block);
        for (const char *line = book_block_text(book, block); *line;
             line += strcspn(line, "\n") + 1) {
            origin.row++;
            size_t length = strcspn(line, "\n");
            g_autofree char *name = book_fragment_named_by(line, length);
            if (name) {
                expand_fragment(
                    expansion, book_find_fragment(book, block->chapter, name),
                    pool_printf(book->pool, "%s%.*s", indent, (int)strspn(line, " \t"), line));
                add_seam(expansion, block);
                continue;
            }
            if (length > 0)
                g_string_append(file->text, indent);
            g_string_append_len(file->text, line, (gssize)length + 1);
            g_array_append_val(file->origins, origin);
        }
    }
}

/* Java and Kotlin have strings of many lines, which the lexer does not know. */
static bool can_be_laid_out(const TangledFile *file)
{
    return lexer_syntax(file->language) == SYNTAX_C && g_str_has_prefix(file->text->str, "//") &&
           !strstr(file->text->str, "\"\"\"");
}

static void lay_out(Book *book, guint index, void *expansions)
{
    const Expansion *expansion = ((GPtrArray *)expansions)->pdata[index];
    layout_file(book, expansion->file, expansion->seams, expansion->guard);
}

static void expand_files(Book *book)
{
    GPtrArray *expansions = pool_array(book->pool);
    EACH (Chapter, chapter, book->chapters) {
        EACH (TangledFile, file, chapter->files) {
            Expansion *expansion = POOL_NEW(book->pool, Expansion);
            *expansion = (Expansion){book, file, .seams = new_array(book->pool, sizeof(Seam))};
            add_heading(file);
            expand(expansion, file->blocks, "");
            g_array_set_size(file->added, file->origins->len);
            if (can_be_laid_out(file))
                g_ptr_array_add(expansions, expansion);
        }
    }
    GHashTable *guards = guards_choose(book);
    EACH (Expansion, expansion, expansions)
        expansion->guard = g_hash_table_lookup(guards, expansion->file->path);
    book_in_parallel(book, expansions->len, lay_out, expansions);
}

void extract_expand(Book *book)
{
    EACH (Chapter, chapter, book->chapters) {
        EACH (Block, block, chapter->blocks)
            if (block->file)
                add_block(book, chapter, block);
        EACH (TangledFile, file, chapter->files)
            check_not_inside_a_file(book, file);
    }
    programs_resolve(book, book->landing);
    EACH (Chapter, chapter, book->chapters)
        programs_resolve(book, chapter);
    if (!fragments_check(book))
        return;
    expand_files(book);
    book_each_chapter(book, uses_find_named);
    book_each_chapter(book, uses_collect);
}
