/* Finds where in another language's page a new block's twin belongs. A translation usually has
 * the same sections, paragraphs and asides, so the twin goes where they put it; when they differ,
 * it still keeps its order among the blocks. */
#include "author/internal.h"

#include <string.h>

static int line_of(const Node *node)
{
    return node->kind == NODE_CHOICE ? node->child->line : node->line;
}

/* The first line of the outermost quote or list that holds a block, or else the block's own. */
static int outer_line(const Page *page, const Block *block)
{
    int found = 1;
    for (const Node *node = page->root->child; node; node = node->next)
        if (line_of(node) <= block->place.line)
            found = MAX(found, line_of(node));
    return found;
}

/* The headings so far, and the paragraphs and asides since the last of them. */
typedef struct {
    int headings, passages;
} Position;

static bool advance(Position *position, const Node *node)
{
    if (node->kind == NODE_HEADING)
        *position = (Position){position->headings + 1, 0};
    else if (node->kind == NODE_PARAGRAPH || node->kind == NODE_ASIDE)
        position->passages++;
    else
        return false;
    return true;
}

/* The line of `to` where the text that follows `block` in `from` starts, or G_MAXINT. */
static int line_after_same_text(const Page *from, const Page *to, const Block *block)
{
    Position wanted = {0};
    for (const Node *node = from->root->child; node; node = node->next)
        if (node->line <= block->place.line)
            advance(&wanted, node);
    Position at = {0};
    for (const Node *node = to->root->child; node; node = node->next)
        if (advance(&at, node) &&
            (at.headings > wanted.headings ||
             (at.headings == wanted.headings && at.passages > wanted.passages)))
            return node->line;
    return G_MAXINT;
}

/* Gathers the asides that stand in no list, in order. */
static void find_asides(const Node *parent, GPtrArray *asides)
{
    for (Node *node = parent->child; node; node = node->next) {
        if (node->kind == NODE_ASIDE) {
            g_ptr_array_add(asides, node);
            find_asides(node, asides);
        }
    }
}

static bool holds(const Node *aside, const Block *block)
{
    for (const Node *node = aside->child; node; node = node->next)
        if (node->kind == NODE_LISTING && node->block == block)
            return true;
    return false;
}

/* The aside of `to` that matches the one which holds `block`, or NULL. */
static const Node *twin_aside(const Page *from, const Page *to, const Block *block)
{
    g_autoptr(GPtrArray) ours = g_ptr_array_new();
    g_autoptr(GPtrArray) theirs = g_ptr_array_new();
    find_asides(from->root, ours);
    find_asides(to->root, theirs);
    for (guint i = 0; ours->len == theirs->len && i < ours->len; i++) {
        const Node *aside = ours->pdata[i];
        const Node *twin = theirs->pdata[i];
        if (holds(aside, block) && g_str_equal(aside->text, twin->text))
            return twin;
    }
    return NULL;
}

static int quote_depth(const char *line)
{
    int depth = 0;
    for (; *line == '>' || *line == ' '; line++)
        depth += *line == '>';
    return depth;
}

/* The last line of an aside's opening text, before any fence or inner quote. */
static int end_of_opening(Pool *pool, const Page *page, const Node *aside)
{
    const GPtrArray *lines = diff_lines(pool, page->source);
    int last = aside->line;
    int depth = quote_depth(lines->pdata[last - 1]);
    for (int i = last; i < (int)lines->len; i++) {
        const char *line = lines->pdata[i];
        const char *text = line + strspn(line, "> ");
        bool continues_lazily = *text && i == last && quote_depth(line) < depth;
        if ((quote_depth(line) != depth && !continues_lazily) || strstr(text, "```") ||
            strstr(text, "~~~"))
            break;
        if (*text)
            last = i + 1;
    }
    return last;
}

void placing_add_twin(Pool *pool, Edits *edits, const Block *block, const Page *to, Twins before,
                      Twins after)
{
    const Block *previous = before.twin;
    const Block *next = after.twin;
    const Page *from = book_page(block->chapter, block->lang);
    int earliest = previous ? previous->place.line : 0;
    const Node *aside = twin_aside(from, to, block);
    if (aside && aside->line > earliest && (!next || aside->line < next->place.line)) {
        edits_add_twin_in_quote(edits, block, (Place){to->path, aside->line},
                                end_of_opening(pool, to, aside));
        return;
    }
    int line = next ? outer_line(to, next) : G_MAXINT;
    if (sections_headings(pool, from)->len == sections_headings(pool, to)->len)
        line = MIN(line, line_after_same_text(from, to, block));
    if (previous && (line <= earliest || outer_line(from, before.block) == outer_line(from, block)))
        edits_add_twin_after(edits, block, previous);
    else
        edits_add_twin_before(edits, block, (Place){to->path, line});
}
