/* Finds the lines of a book's sources that belong to solutions, and takes them out. */
#include "handout/handout.h"
#include "read/read.h"

#include <string.h>

/* A file's lines, from 1. A line that is taken out has something else `instead`. */
typedef struct {
    GPtrArray *lines;
    const char **instead;
} Sheet;

static Sheet new_sheet(Pool *pool, const char *text)
{
    Sheet sheet = {pool_array(pool), NULL};
    for (; *text; text += strcspn(text, "\n") + 1)
        g_ptr_array_add(sheet.lines, pool_take(pool, g_strndup(text, strcspn(text, "\n"))));
    sheet.instead = pool_keep(pool, g_new0(char *, sheet.lines->len + 1), g_free);
    return sheet;
}

static void replace(const Sheet *sheet, int first, int last, const char *instead)
{
    for (int line = first; line <= MIN(last, (int)sheet->lines->len); line++)
        sheet->instead[line] = instead;
}

/* Leaves the marks of the quotes and the list item around it. */
static void take_out(Pool *pool, const Sheet *sheet, int first, int last, bool is_quote)
{
    const char *line = sheet->lines->pdata[first - 1];
    char *marks = pool_take(pool, g_strndup(line, strspn(line, " \t>-*+.)" G_CSET_DIGITS)));
    if (is_quote && strchr(marks, '>'))
        *strrchr(marks, '>') = '\0';
    if (!sheet->instead[first])
        replace(sheet, first, last, g_strchomp(marks));
}

static char *join(Pool *pool, const Sheet *sheet, bool keeps_places)
{
    GString *text = pool_string(pool);
    EACH (char, line, sheet->lines) {
        const char *instead = sheet->instead[line_index + 1];
        if (!instead || keeps_places || instead != sheet->instead[line_index])
            g_string_append_printf(text, "%s\n", instead ? instead : line);
    }
    return text->str;
}

static int count_lines(const char *text)
{
    int count = 0;
    for (; *text; text++)
        count += *text == '\n';
    return count;
}

typedef struct {
    Withheld *withheld;
    Sheet sheet;
    GHashTable *notes; /* numbers of the footnotes that what is left refers to */
    GPtrArray *kept;   /* Block: every listing outside a solution */
} Walk;

static void withhold(Withheld *withheld, const Block *block)
{
    g_hash_table_add(withheld->blocks, (Block *)block);
    EACH (Block, twin, block->twins)
        g_hash_table_add(withheld->blocks, twin);
}

/* Footnotes come last in a page, and so after their marks. */
static void walk_nodes(const Walk *walk, const Node *node, bool is_hidden)
{
    Pool *pool = walk->withheld->book->pool;
    bool is_solution = node->kind == NODE_ASIDE && g_str_equal(node->text, "solution");
    if (is_solution ||
        (node->kind == NODE_FOOTNOTE &&
         !g_hash_table_contains(walk->notes, pool_printf(pool, "%d", node->number)))) {
        take_out(pool, &walk->sheet, node->line, node->last_line, is_solution);
        is_hidden = true;
    }
    if (node->kind == NODE_FOOTNOTE_MARK && !is_hidden)
        g_hash_table_add(walk->notes, (char *)node->text);
    if (node->kind == NODE_LISTING && is_hidden)
        withhold(walk->withheld, node->block);
    else if (node->kind == NODE_LISTING)
        g_ptr_array_add(walk->kept, node->block);
    for (const Node *child = node->child; child; child = child->next)
        walk_nodes(walk, child, is_hidden);
}

/* An author may have commented a solution out. */
static char *without_comments(Pool *pool, const char *text)
{
    g_autoptr(GRegex) comment =
        g_regex_new("^[ >]*\\K<!--(?:(?!-->).)*?(?:\\[!SOLUTION|\\.solution\\.c).*?-->",
                    G_REGEX_DOTALL | G_REGEX_MULTILINE | G_REGEX_CASELESS, 0, NULL);
    return pool_take(pool, g_regex_replace_literal(comment, text, -1, 0, "", 0, NULL));
}

static void add_fragments(const Book *book, const Block *block, GHashTable *reached)
{
    for (const char *line = block->text; *line; line += strcspn(line, "\n") + 1) {
        g_autofree char *name = book_fragment_named_by(line, strcspn(line, "\n"));
        const GPtrArray *fragment = name ? book_find_fragment(book, block->chapter, name) : NULL;
        if (fragment)
            EACH (Block, part, fragment)
                if (g_hash_table_add(reached, part))
                    add_fragments(book, part, reached);
    }
}

/* A solution's code need not stand in its aside. */
static void withhold_solutions_code(Withheld *withheld)
{
    const Book *book = withheld->book;
    g_autoptr(GHashTable) by_solutions = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) by_the_rest = g_hash_table_new(NULL, NULL);
    EACH (Chapter, chapter, book->chapters) {
        EACH (Block, block, chapter->blocks) {
            if (block->file && (g_str_has_suffix(block->file, ".solution.cl") ||
                                g_str_has_suffix(block->file, ".solution.c")))
                withhold(withheld, block);
            if (block->file)
                add_fragments(book, block,
                              g_hash_table_contains(withheld->blocks, block) ? by_solutions
                                                                             : by_the_rest);
        }
    }
    EACH (Chapter, chapter, book->chapters)
        EACH (Block, block, chapter->blocks)
            if (!block->file && g_hash_table_contains(by_solutions, block) &&
                !g_hash_table_contains(by_the_rest, block))
                withhold(withheld, block);
}

/* Lines of an included file become blank, so that another block's lines= still holds. */
static void mark_included(Book *book, GHashTable *sheets, const Block *block, const char *instead)
{
    const char *path = block->before_text.path;
    Sheet *sheet = g_hash_table_lookup(sheets, path);
    if (!book_is_included(block) || (!sheet && !instead))
        return;
    if (!sheet) {
        g_hash_table_insert(sheets, (char *)path, sheet = POOL_NEW(book->pool, Sheet));
        *sheet = new_sheet(book->pool, source_load_plain(book, path));
    }
    int before = block->before_text.line;
    replace(sheet, before + 1, before + count_lines(block->text), instead);
}

static void cut_included_files(Withheld *withheld, const GPtrArray *walks)
{
    Book *book = withheld->book;
    GHashTable *sheets = pool_table(book->pool);
    g_autoptr(GList) blocks = g_hash_table_get_keys(withheld->blocks);
    for (const GList *block = blocks; block; block = block->next)
        mark_included(book, sheets, block->data, "");
    EACH (Walk, walk, walks)
        EACH (Block, block, walk->kept)
            if (!g_hash_table_contains(withheld->blocks, block))
                mark_included(book, sheets, block, NULL);
    g_autoptr(GList) paths = g_hash_table_get_keys(sheets);
    for (const GList *path = paths; path; path = path->next) {
        char *text = join(book->pool, g_hash_table_lookup(sheets, path->data), true);
        g_hash_table_insert(withheld->texts, path->data, text);
        g_hash_table_insert(withheld->spaced, path->data, text);
    }
}

Withheld handout_withhold(Book *book)
{
    Pool *pool = book->pool;
    Withheld withheld = {
        book, pool_keep(pool, g_hash_table_new(NULL, NULL), (GDestroyNotify)g_hash_table_unref),
        pool_table(pool), pool_table(pool)};
    const GPtrArray *pages = book_all_pages(book);
    GPtrArray *walks = pool_array(pool);
    EACH (Page, page, pages) {
        Walk *walk = POOL_NEW(pool, Walk);
        *walk =
            (Walk){&withheld, new_sheet(pool, page->source), pool_table(pool), pool_array(pool)};
        walk_nodes(walk, page->root, false);
        g_ptr_array_add(walks, walk);
    }
    withhold_solutions_code(&withheld);
    EACH (Walk, walk, walks) {
        char *path = (char *)((const Page *)pages->pdata[walk_index])->path;
        EACH (Block, block, walk->kept)
            if (g_hash_table_contains(withheld.blocks, block))
                take_out(pool, &walk->sheet, block->place.line,
                         block->place.line + count_lines(block->written) + 1, false);
        g_hash_table_insert(withheld.texts, path,
                            without_comments(pool, join(pool, &walk->sheet, false)));
        g_hash_table_insert(withheld.spaced, path, join(pool, &walk->sheet, true));
    }
    cut_included_files(&withheld, walks);
    return withheld;
}
