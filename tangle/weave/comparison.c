/* Sets a reader's results beside the book's. A figure gains a row for each, whose operand names the
 * edition's trial, so the ordinary code draws both on one scale. */
#include "weave/internal.h"

static bool trial_fills(const Weaver *weaver, const Figure *figure, const Operand *operand)
{
    if (operand->kind != OPERAND_RESULT || operand->chapter != weaver->page->chapter)
        return false;
    const RunRecord *run = results_run(weaver->site->edition->trial, operand->run);
    return results_are_whole(weaver->site->edition->trial, operand->run) ||
           (run && figure->kind == FIGURE_PICTURES && run->pictures->len);
}

static GPtrArray *rows_with_trials(Weaver *weaver, const Figure *figure)
{
    GPtrArray *rows = pool_array(weaver->pool);
    EACH (Row, row, figure->rows) {
        g_ptr_array_add(rows, row);
        if (!trial_fills(weaver, figure, row->operand))
            continue;
        Row *trial = POOL_NEW(weaver->pool, Row);
        *trial = (Row){
            POOL_NEW(weaver->pool, Operand),
            pool_take(weaver->pool, WORDS_TEXT(weaver->lang, "trial-row", "label", row->label))};
        *trial->operand = *row->operand;
        trial->operand->of_trial = true;
        g_ptr_array_add(rows, trial);
    }
    return rows;
}

static void add_patch(Weaver *weaver, const char *anchor, GPtrArray *patches)
{
    Patch *patch = POOL_NEW(weaver->pool, Patch);
    *patch = (Patch){anchor, weaver->out->str};
    g_ptr_array_add(patches, patch);
    weaver->out = pool_string(weaver->pool);
}

static void compare(Weaver *weaver, const Node *node, GPtrArray *patches)
{
    for (const Node *child = node->child; child; child = child->next)
        compare(weaver, child, patches);
    if (node->kind != NODE_FIGURE || node->figure->kind == FIGURE_IMAGE)
        return;
    Figure figure = *node->figure;
    figure.rows = rows_with_trials(weaver, node->figure);
    if (figure.rows->len == node->figure->rows->len)
        return;
    Node copy = *node;
    copy.figure = &figure;
    put_figure(weaver, &copy);
    add_patch(weaver, node->anchor, patches);
}

static Weaver new_weaver(Book *book, const Edition *edition, const Page *page)
{
    Pool *pool = book->pool;
    Site *site = POOL_NEW(pool, Site);
    *site = (Site){.book = book, .pool = pool, .edition = edition, .output = pool_table(pool)};
    return (Weaver){.site = site,
                    .pool = pool,
                    .page = page,
                    .edition_lang = page->lang,
                    .lang = page->lang,
                    .root = "",
                    .out = pool_string(pool),
                    .views = G_MAXUINT64 >> (MAX_VIEWS - MAX(edition->views->len, 1))};
}

GPtrArray *weave_comparisons(Book *book, const Edition *edition, const Page *page)
{
    Weaver weaver = new_weaver(book, edition, page);
    GPtrArray *patches = pool_array(book->pool);
    compare(&weaver, page->root, patches);
    return patches;
}
