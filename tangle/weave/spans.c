/* WeasyPrint knows no MathML. For the PDF a formula becomes nested spans, each with its element's
 * name and role as classes, which theme/export/formulas.css lays out. */
#include "weave/internal.h"

#include <string.h>

typedef struct Term {
    const char *name;
    const char *role; /* if its attributes settle that; or NULL */
    GString *text;    /* of all that it holds */
    GPtrArray *terms;
    struct Term *parent;
    bool is_tall, has_table;
} Term;

typedef struct {
    Pool *pool;
    Term *open;
} Parser;

static bool is(const Term *term, const char *name)
{
    return g_str_equal(term->name, name);
}

static Term *add_term(Pool *pool, Term *parent, const char *name)
{
    Term *term = POOL_NEW(pool, Term);
    *term = (Term){.name = pool_copy(pool, name),
                   .text = pool_string(pool),
                   .terms = pool_array(pool),
                   .parent = parent};
    if (parent)
        g_ptr_array_add(parent->terms, term);
    return term;
}

static void open_term(GMarkupParseContext *context, const char *name, const char **keys,
                      const char **values, void *data, GError **error)
{
    (void)context, (void)error;
    Parser *parser = data;
    Term *term = parser->open = add_term(parser->pool, parser->open, name);
    for (; *keys; keys++, values++) {
        if (is(term, "math") && g_str_equal(*values, "block"))
            term->role = "displayed";
        else if (is(term, "mspace") && g_str_equal(*keys, "width"))
            term->role = g_ascii_strtod(*values, NULL) < 1 ? "thin" : "wide";
        else if (is(term, "mi") && g_str_equal(*keys, "mathvariant"))
            term->role = "";
    }
}

static void close_term(GMarkupParseContext *context, const char *name, void *data, GError **error)
{
    (void)context, (void)error;
    Parser *parser = data;
    const Term *term = parser->open;
    Term *parent = parser->open = term->parent;
    g_string_append(parent->text, term->text->str);
    parent->is_tall |= term->is_tall || is(term, "mfrac") || g_str_has_prefix(name, "munder");
    parent->has_table |= term->has_table || is(term, "mtable");
}

static void add_text(GMarkupParseContext *context, const char *text, gsize length, void *data,
                     GError **error)
{
    (void)context, (void)error;
    g_string_append_len(((Parser *)data)->open->text, text, (gssize)length);
}

static bool is_among(const char *symbols, const char *text)
{
    return g_utf8_strlen(text, -1) == 1 && strstr(symbols, text);
}

/* TeX's spacing: a sign with nothing to its left, or an operator there, belongs to its number. */
static const char *operator_role(const Term *symbol, const Term *left)
{
    const char *text = symbol->text->str;
    const Term *row = symbol->parent;
    if (is_among("∑∏∫⋃⋂", text))
        return "large";
    if (is_among(",;", text))
        return "comma";
    if (is_among("()[]{}⌊⌋⌈⌉⟨⟩|∥‖", text))
        return row->has_table ? "matrix-fence" : row->is_tall ? "tall-fence" : "";
    if (g_ascii_isalpha(*text))
        return left && !is(left, "mo") ? "infix-name" : "function";
    bool is_unary = !left || (is(left, "mo") && !is_among(")]}|", left->text->str));
    return is_among("/′.!", text) || (is_unary && is_among("+−±*", text)) ? "" : "infix";
}

static const char *role_of(const Term *term, const Term *left)
{
    if (is(term, "mo"))
        return operator_role(term, left);
    gunichar first = g_utf8_get_char(term->text->str);
    bool is_letter = g_unichar_isalpha(first) && first < 0x2100;
    return is(term, "mi") && is_letter && g_utf8_strlen(term->text->str, -1) == 1 ? "variable" : "";
}

/* MathML puts the base first, but a stack is written from its top. */
static void order_stack(Pool *pool, Term *term)
{
    GPtrArray *parts = term->terms;
    if (is(term, "mover") || is(term, "munderover") || is(term, "mroot"))
        g_ptr_array_insert(parts, 0, g_ptr_array_steal_index(parts, parts->len - 1));
    if (is(term, "msubsup")) {
        Term *scripts = add_term(pool, term, "scripts");
        g_ptr_array_add(scripts->terms, g_ptr_array_steal_index(parts, 2));
        g_ptr_array_add(scripts->terms, g_ptr_array_steal_index(parts, 1));
    }
}

static void put_term(Weaver *weaver, Term *term)
{
    /* That is the TeX which the formula came from. */
    if (is(term, "annotation"))
        return;
    EACH (Term, inner, term->terms)
        if (!inner->role)
            inner->role = role_of(inner, inner_index ? term->terms->pdata[inner_index - 1] : NULL);
    order_stack(weaver->pool, term);
    g_string_append_printf(weaver->out, "<span class=\"%s %s\">", term->name,
                           term->role ? term->role : "");
    if (term->terms->len == 0)
        put_escaped(weaver->out, term->text->str, -1);
    EACH (Term, inner, term->terms)
        put_term(weaver, inner);
    g_string_append(weaver->out, "</span>");
}

const char *spans_from_mathml(Weaver *weaver, const char *mathml)
{
    static const GMarkupParser handlers = {open_term, close_term, add_text, NULL, NULL};
    Term *root = add_term(weaver->pool, NULL, "");
    Parser parser = {weaver->pool, root};
    g_autoptr(GMarkupParseContext) context =
        g_markup_parse_context_new(&handlers, 0, &parser, NULL);
    g_autoptr(GError) error = NULL;
    if (!g_markup_parse_context_parse(context, mathml, -1, &error))
        die("Pandoc's MathML cannot be read: %s", error->message);
    GString *outer = capture_begin(weaver);
    EACH (Term, term, root->terms)
        put_term(weaver, term);
    return capture_end(weaver, outer);
}
