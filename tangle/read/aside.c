/* Quotes that start with a marker: [!NOTE] and its kin become asides, [!IF] and [!ELSE] passages.
 */
#include "read/internal.h"

#include <string.h>

static const char *const kinds[] = {"NOTE",     "TIP",  "IMPORTANT", "WARNING", "CAUTION",
                                    "EXERCISE", "HINT", "SOLUTION",  "CHECKER", "DETAILS",
                                    "IF",       "ELSE", NULL};

/* Removes the marker's line from the quote, and returns what stood on it after the marker. */
static Node *take_first_line(Reader *reader, Node *quote)
{
    Node *paragraph = quote->child;
    Node *title = page_new_node(reader, NODE_GROUP);
    title->child = paragraph->child;
    Node *last = title->child;
    while (last->next && last->next->kind != NODE_SOFT_BREAK)
        last = last->next;
    paragraph->child = last->next ? last->next->next : NULL;
    last->next = NULL;
    if (!paragraph->child)
        quote->child = paragraph->next;
    else if (paragraph->child->kind == NODE_IMAGE && !paragraph->child->next) {
        quote->child = figure_from_image(reader, paragraph->child);
        quote->child->next = paragraph->next;
    }
    if (!*title->child->text)
        title->child = title->child->next;
    return title;
}

static void read_passage(Reader *reader, Node *quote, bool is_else, const char *argument)
{
    quote->kind = NODE_PASSAGE;
    quote->text = is_else ? "else" : "if";
    if (is_else && g_ascii_strncasecmp(argument, "IF ", 3) == 0)
        quote->condition = query_condition(reader, argument + 3);
    else if (!is_else)
        quote->condition = query_condition(reader, argument);
    else if (*argument)
        READER_MISTAKE(reader, "expected [!ELSE] or [!ELSE IF condition]");
    if (!quote->child->child->text[0] &&
        (!quote->child->child->next || quote->child->child->next->kind == NODE_SOFT_BREAK))
        take_first_line(reader, quote);
}

static void read_budgets(Reader *reader, const Tag *tag, Exercise *exercise)
{
    const char *names[BUDGET_COUNT + 1] = {0};
    memcpy(names, judge_budget_names, sizeof judge_budget_names);
    tag_allow(reader, tag, names);
    for (Budget budget = 0; budget < BUDGET_COUNT; budget++) {
        const char *text = tag_get(tag, names[budget]);
        gint64 most = 0;
        if (text && !g_ascii_string_to_signed(text, 10, 0, G_MAXINT64, &most, NULL))
            READER_MISTAKE(reader, "found %s=%s; expected a whole number", names[budget], text);
        exercise->budgets[budget] = (Limit){text != NULL, most};
    }
}

static void read_exercise(Reader *reader, Node *aside, const char *argument)
{
    aside->number = ++reader->exercises;
    page_set_anchor(reader, aside, pool_printf(reader->pool, "exercise-%d", aside->number));
    if (!*argument)
        return;
    Exercise *exercise = aside->exercise = POOL_NEW(reader->pool, Exercise);
    size_t length = strcspn(argument, " ");
    exercise->name = pool_take(reader->pool, g_strndup(argument, length));
    exercise->place = reader_place(reader);
    g_ptr_array_add(reader->page->exercises, exercise);

    Tag tag = tag_parse(reader, pool_printf(reader->pool, "{.exercise %s}", argument + length));
    read_budgets(reader, &tag, exercise);
}

void aside_from_quote(Reader *reader, Node *quote)
{
    Node *first = quote->child && quote->child->kind == NODE_PARAGRAPH ? quote->child->child : NULL;
    if (!first || first->kind != NODE_TEXT || !g_str_has_prefix(first->text, "[!"))
        return;
    reader->line = quote->line;
    while (!strchr(first->text, ']') && first->next && first->next->kind == NODE_TEXT) {
        first->text = pool_printf(reader->pool, "%s%s", first->text, first->next->text);
        first->next = first->next->next;
    }
    const char *end = strchr(first->text, ']');
    if (!end) {
        READER_MISTAKE(reader, "this marker has no closing ] on its line");
        return;
    }
    char *marker =
        pool_take(reader->pool, g_strndup(first->text + 2, (size_t)(end - first->text) - 2));
    size_t length = strcspn(slips_plain_spaces(marker), " ");
    g_autofree char *kind = g_ascii_strup(marker, (gssize)length);
    const char *argument = g_strstrip(marker + length);
    if (!g_strv_contains(kinds, kind)) {
        mistakes_add_unknown(reader->book->mistakes, reader_place(reader), "marker", kind, kinds);
        return;
    }
    first->text = end + 1 + strspn(end + 1, " ");
    if (g_str_equal(kind, "IF") || g_str_equal(kind, "ELSE")) {
        read_passage(reader, quote, *kind == 'E', argument);
        return;
    }
    Node *title = take_first_line(reader, quote);
    title->next = quote->child;
    quote->child = title;
    quote->kind = NODE_ASIDE;
    quote->text = pool_take(reader->pool, g_ascii_strdown(kind, -1));
    if (g_str_equal(kind, "EXERCISE"))
        read_exercise(reader, quote, argument);
    else if (*argument)
        READER_MISTAKE(reader, "a title goes after the marker: [!%s] %s", kind, argument);
}

static bool is_passage(const Node *node, const char *kind)
{
    return node && node->kind == NODE_PASSAGE && g_str_equal(node->text, kind);
}

void aside_gather_choices(Reader *reader, Node *parent)
{
    for (Node **link = &parent->child; *link; link = &(*link)->next) {
        Node *last = *link;
        if (is_passage(last, "else"))
            mistakes_add(reader->book->mistakes, (Place){reader->page->path, last->line},
                         "this [!ELSE] does not follow an [!IF] or an [!ELSE IF]");
        if (!is_passage(last, "if"))
            continue;
        while (is_passage(last->next, "else"))
            last = last->next;
        Node *choice = page_new_node(reader, NODE_CHOICE);
        choice->child = *link;
        choice->next = last->next;
        last->next = NULL;
        *link = choice;
    }
}
