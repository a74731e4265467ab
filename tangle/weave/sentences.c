/* Results inside the text: references, and passages that depend on conditions. */
#include "weave/internal.h"

#include <math.h>

typedef enum { HOLDS_NOT, HOLDS, HOLDS_UNKNOWN } Truth;

static const char *verdict(Weaver *weaver, double speedup)
{
    if (speedup == 1)
        return WORDS(weaver, "verdict-same", NULL);
    return WORDS(weaver, speedup > 1 ? "verdict-faster" : "verdict-slower", "ratio",
                 value_format_ratio(weaver, speedup > 1 ? speedup : 1 / speedup));
}

/* The expression as one quantity: a ratio, a percentage or a speed-up if it has two sides. */
static Quantity evaluate(Weaver *weaver, Source source, const Expression *expression)
{
    Quantity left = value_find(weaver, source, expression->left);
    if (expression->join == JOIN_NONE)
        return left;
    Quantity right = value_find(weaver, source, expression->right);
    double value = left.value / right.value * (expression->join == JOIN_PERCENT ? 100 : 1);
    if (left.found && right.found && expression->join == JOIN_VERSUS)
        value = value_speedup(left, right);
    return (Quantity){.found = left.found && right.found && !isnan(value),
                      .value = value,
                      .low = value,
                      .high = value,
                      .unit = ""};
}

static const char *phrase(Weaver *weaver, Join join, Quantity quantity)
{
    double value = quantity.value;
    switch (join) {
    case JOIN_RATIO:
        return WORDS(weaver, "ratio", "ratio", value_format_ratio(weaver, value));
    case JOIN_PERCENT:
        if (!isfinite(value))
            return pool_printf(weaver->pool, "%s%%", value_format_number(weaver->pool, value));
        return pool_printf(weaver->pool, "%.*f%%", value < 9.95, value);
    case JOIN_VERSUS:
        return verdict(weaver, value);
    default: {
        GString *text = pool_string(weaver->pool);
        put_escaped(text, value_format(weaver->pool, quantity), -1);
        return text->str;
    }
    }
}

/* The device that ran the first result among `operands`, which must hold one. */
static const char *device_of(Source source, Operand *const *operands)
{
    while (!*operands || (*operands)->kind != OPERAND_RESULT)
        operands++;
    return view_lesson(source.results, (*operands)->chapter)->device.name;
}

/* A paragraph names its first lender once. Any other is named each time, and has no mark. */
static void put_lender_mark(Weaver *weaver, int view, const char *device)
{
    const char **named = &weaver->named_lenders[view];
    bool is_named = *named && g_str_equal(*named, device);
    if (!*named || is_named) {
        *named = device;
        PUT(weaver, "borrowed-mark", NULL);
    }
    if (!is_named)
        PUT(weaver, "borrowed-value", "device", device);
}

static void write_reference(Weaver *weaver, int view, const void *subject)
{
    const Expression *expression = subject;
    Operand *operands[] = {expression->left, expression->right};
    Source source = view_source(weaver, view, operands, G_N_ELEMENTS(operands));
    Quantity quantity = evaluate(weaver, source, expression);
    if (!quantity.found) {
        PUT(weaver, "not-measured", NULL);
        return;
    }
    bool is_inconclusive = expression->join == JOIN_VERSUS &&
                           value_is_inconclusive(value_find(weaver, source, expression->left),
                                                 value_find(weaver, source, expression->right));
    PUT(weaver, quantity.text || expression->join == JOIN_VERSUS ? "value-words" : "value", "value",
        is_inconclusive ? WORDS(weaver, "verdict-noisy", NULL)
                        : phrase(weaver, expression->join, quantity));
    if (source.borrowed)
        put_lender_mark(weaver, view, device_of(source, operands));
}

void put_reference(Weaver *weaver, const Node *node)
{
    put_for_each_view(weaver, "view-inline", write_reference, node->expression);
}

/* Sets `lender` to the device of a recording that had to stand in for the view's own results. */
static Truth compare(Weaver *weaver, int view, const Condition *condition, const char **lender)
{
    Operand *operands[] = {condition->left.left, condition->left.right, condition->right.left,
                           condition->right.right};
    Source source = view_source(weaver, view, operands, G_N_ELEMENTS(operands));
    Quantity left = evaluate(weaver, source, &condition->left);
    Quantity right = evaluate(weaver, source, &condition->right);
    if (!left.found || !right.found)
        return HOLDS_UNKNOWN;
    if (source.borrowed)
        *lender = device_of(source, operands);
    switch (condition->test) {
    case TEST_FASTER:
        return value_speedup(left, right) > 1;
    case TEST_SLOWER:
        return value_speedup(left, right) < 1;
    case TEST_SAME:
        return value_speedup(left, right) == 1 && !value_is_inconclusive(left, right);
    case TEST_LESS:
        return left.value < right.value;
    case TEST_MORE:
        return left.value > right.value;
    default:
        return left.value == right.value;
    }
}

static Truth test(Weaver *weaver, int view, const Condition *condition, const char **lender)
{
    if (condition->test == TEST_RAN)
        return !view_source(weaver, view, &condition->left.left, 1).borrowed;
    if (condition->test != TEST_GPU && condition->test != TEST_CPU)
        return compare(weaver, view, condition, lender);
    const Device *device = view_device(weaver, view, weaver->page->chapter);
    if (!device)
        return HOLDS_UNKNOWN;
    return device->kind == (condition->test == TEST_GPU ? DEVICE_GPU : DEVICE_CPU);
}

/* Stops at the first test that fails, so a later one may name what only some devices report. */
static Truth holds(Weaver *weaver, int view, const Condition *condition, const char **lender)
{
    for (; condition; condition = condition->and_also) {
        Truth truth = test(weaver, view, condition, lender);
        if (truth == HOLDS_UNKNOWN)
            return truth;
        if ((truth == HOLDS) == condition->negated)
            return HOLDS_NOT;
    }
    return HOLDS;
}

static void put_passage(Weaver *weaver, const Node *passage, ViewSet views)
{
    ViewSet around = weaver->views;
    weaver->views = views;
    GString *outer = capture_begin(weaver);
    if (passage)
        put_children(weaver, passage);
    else
        PUT(weaver, "passage-not-measured", NULL);
    const char *markup = capture_end(weaver, outer);
    weaver->views = around;
    put_in_views(weaver, "view-block", views, markup);
}

/* A passage that another device's recording chose must not pass for this device's outcome. */
static void put_lenders(Weaver *weaver, ViewSet views, const char *const *lenders)
{
    for (int view = 0; view < MAX_VIEWS; view++) {
        if (!(views >> view & 1) || !lenders[view])
            continue;
        GString *outer = capture_begin(weaver);
        PUT(weaver, "passage-borrowed", "device", lenders[view]);
        put_in_views(weaver, "view-block", (ViewSet)1 << view, capture_end(weaver, outer));
    }
}

void put_choice(Weaver *weaver, const Node *node)
{
    ViewSet undecided = weaver->views;
    ViewSet unknown = 0;
    const char *lenders[MAX_VIEWS] = {0};
    for (const Node *passage = node->child; passage; passage = passage->next) {
        ViewSet shown = 0;
        for (int view = 0; view < MAX_VIEWS; view++) {
            Truth truth = undecided >> view & 1
                              ? holds(weaver, view, passage->condition, &lenders[view])
                              : HOLDS_NOT;
            shown |= (ViewSet)(truth == HOLDS) << view;
            unknown |= (ViewSet)(truth == HOLDS_UNKNOWN) << view;
        }
        undecided &= ~(shown | unknown);
        put_lenders(weaver, shown, lenders);
        if (shown)
            put_passage(weaver, passage, shown);
    }
    if (unknown)
        put_passage(weaver, NULL, unknown);
}
