/* Defines and expands macros. An expansion is pushed back before the tokens that follow it, with a
 * mark at its end; until that is passed, the macro's own name is not expanded again. */
#include "compiler.h"

struct Macro {
    LIST(Name *) parameters;
    Tokens body;
    bool takes_arguments, is_variadic;
};

typedef struct {
    Tokens written, expanded;
    bool is_expanded;
} Argument;

typedef LIST(Argument) Arguments;

enum { MAX_SPELLING = 1 << 16 };

static int parameter_index(const Macro *macro, const Token *token)
{
    for (uint32_t i = 0; i < macro->parameters.count; i++)
        if (macro->parameters.items[i] == token->name)
            return (int)i;
    return -1;
}

/* Returns the index of the body's first token. */
static uint32_t read_parameters(Compiler *c, Macro *macro, Tokens line)
{
    macro->takes_arguments = true;
    if (line.count > 2 && is(&line.items[2], ")"))
        return 3;
    for (uint32_t i = 2; i + 1 < line.count && macro->parameters.count < SIM_MAX_PARAMETERS;) {
        const Token *token = &line.items[i++];
        macro->is_variadic = is(token, "...");
        if (!macro->is_variadic && token->kind != TOKEN_WORD)
            break;
        Name *name = macro->is_variadic ? name_of(c, "__VA_ARGS__") : token->name;
        PUSH(c->arena, macro->parameters, name);
        if (is(&line.items[i], ")"))
            return i + 1;
        if (macro->is_variadic || !is(&line.items[i++], ","))
            break;
    }
    fail(c, &line.items[1], "expected the macro's parameters, as in (a, b)");
    return line.count;
}

void macro_define(Compiler *c, Tokens line, const Token *directive)
{
    if (line.count == 0 || line.items[0].kind != TOKEN_WORD) {
        fail(c, directive, "expected a name after #define");
        return;
    }
    Macro *macro = NEW(c->arena, Macro);
    bool has_parameters = line.count > 1 && is(&line.items[1], "(") && !line.items[1].after_space;
    uint32_t first = has_parameters ? read_parameters(c, macro, line) : 1;
    macro->body = (Tokens){line.items + first, line.count - first, 0};
    if (first < line.count &&
        (is(&line.items[first], "##") || is(&line.items[line.count - 1], "##")))
        fail(c, &line.items[0], "## needs something on both sides");
    line.items[0].name->macro = macro;
}

static Token next_unexpanded(Expander *expander)
{
    Compiler *c = expander->c;
    Token token = {.kind = TOKEN_MACRO_END};
    while (token.kind == TOKEN_MACRO_END) {
        if (expander->pending.count > 0)
            token = expander->pending.items[--expander->pending.count];
        else
            token = expander->read ? expander->read(expander->data) : c->end;
        if (token.kind == TOKEN_MACRO_END)
            token.name->is_expanding = false;
    }
    token.is_painted |= token.name->is_expanding;
    if (++c->tokens_made > MAX_TOKENS)
        fail(c, &token, "with its macros expanded, this program is over the limit of %d tokens",
             MAX_TOKENS);
    return failed(c) ? c->end : token;
}

static void push_back(Expander *expander, Tokens tokens)
{
    for (uint32_t i = tokens.count; i-- > 0;)
        PUSH(expander->c->arena, expander->pending, tokens.items[i]);
}

static Arguments read_arguments(Expander *expander, const Macro *macro, const Token *name)
{
    Compiler *c = expander->c;
    Arguments arguments = {0};
    uint32_t wanted = macro->parameters.count;
    PUSH(c->arena, arguments, (Argument){0});
    for (int depth = 0;;) {
        Token token = next_unexpanded(expander);
        depth += is(&token, "(") - is(&token, ")");
        if (token.kind == TOKEN_END)
            fail(c, name, "the arguments of '%s' are never closed with ')'", name->name->text);
        if (depth < 0 || failed(c))
            break;
        if (depth == 0 && is(&token, ",") && !(macro->is_variadic && arguments.count == wanted))
            PUSH(c->arena, arguments, (Argument){0});
        else
            PUSH(c->arena, arguments.items[arguments.count - 1].written, token);
    }
    if (macro->is_variadic && arguments.count + 1 == wanted)
        PUSH(c->arena, arguments, (Argument){0});
    if (wanted == 0 && arguments.count == 1 && arguments.items[0].written.count == 0)
        arguments.count = 0;
    if (arguments.count != wanted)
        fail(c, name, "the macro '%s' takes %u argument%s, but is given %u", name->name->text,
             wanted, wanted == 1 ? "" : "s", arguments.count);
    return arguments;
}

/* The one token that `text` spells, at the place of `at`. */
static Token respell(Compiler *c, const Token *at, const char *text)
{
    Token token = *at;
    c->tokens_made += strlen(text) / sizeof token;
    Cursor cursor = lex_begin(c, at->line->file, strlen(text) < MAX_SPELLING ? text : "");
    cursor.line->number = at->line->number;
    Token read = lex(c, &cursor, true);
    if (*cursor.at || read.kind == TOKEN_END)
        fail(c, at, "the macro makes '%.40s', which is not one token", text);
    token.kind = read.kind;
    token.name = read.name;
    token.is_painted = false;
    return token;
}

static Token stringify(Compiler *c, const Token *at, Tokens tokens)
{
    Text text = {0};
    text_add(&text, "\"", 1);
    for (uint32_t i = 0; i < tokens.count && text.length < MAX_SPELLING; i++) {
        if (i > 0 && tokens.items[i].after_space)
            text_add(&text, " ", 1);
        for (const char *part = tokens.items[i].name->text; *part; part++)
            text_printf(&text, "%s%c", *part == '"' || *part == '\\' ? "\\" : "", *part);
    }
    text_add(&text, "\"", 1);
    Token token = respell(c, at, text.bytes);
    free(text.bytes);
    return token;
}

// NOLINTBEGIN(clang-analyzer-core.NullDereference): a macro's arguments were counted on reading

static Tokens argument_tokens(Compiler *c, Argument *argument, bool as_written)
{
    if (!as_written && !argument->is_expanded) {
        argument->expanded = macro_expand_all(c, argument->written);
        argument->is_expanded = true;
    }
    return as_written ? argument->written : argument->expanded;
}

static void append(Compiler *c, Tokens *out, Tokens piece, bool pastes)
{
    c->tokens_made += piece.count;
    for (uint32_t i = 0; i < piece.count && c->tokens_made <= MAX_TOKENS; i++) {
        if (i > 0 || !pastes) {
            PUSH(c->arena, *out, piece.items[i]);
            continue;
        }
        Token *last = &out->items[out->count - 1];
        const char *joined =
            arena_printf(c->arena, "%s%s", last->name->text, piece.items[0].name->text);
        *last = respell(c, last, joined);
    }
}

static Tokens substitute(Compiler *c, const Macro *macro, const Token *name, Arguments arguments)
{
    Tokens out = {0};
    const Token *body = macro->body.items;
    uint32_t chain = 0; /* where the operands of a run of ## began in `out` */
    for (uint32_t i = 0; i < macro->body.count && !failed(c); i++) {
        bool pastes = is(&body[i], "##");
        i += pastes;
        bool is_last = i + 1 == macro->body.count;
        Token token = body[i];
        token.line = name->line;
        token.column = name->column;
        Tokens piece = {&token, 1, 0};
        int index = parameter_index(macro, &token);
        if (is(&token, "#") && !is_last && (index = parameter_index(macro, &body[i + 1])) >= 0) {
            token = stringify(c, &token, arguments.items[index].written);
            i++;
        } else if (index >= 0) {
            piece = argument_tokens(c, &arguments.items[index],
                                    pastes || (!is_last && is(&body[i + 1], "##")));
        }
        if (!pastes)
            chain = out.count;
        pastes = pastes && out.count > chain;
        /* ", ## __VA_ARGS__" drops the comma if nothing follows it. */
        if (pastes && is(&body[i], "__VA_ARGS__") && is(&out.items[out.count - 1], ",")) {
            out.count -= piece.count == 0;
            pastes = false;
        }
        uint32_t first = out.count;
        append(c, &out, piece, pastes);
        if (!pastes && first < out.count)
            out.items[first].after_space = first ? token.after_space : name->after_space;
    }
    return out;
}

// NOLINTEND(clang-analyzer-core.NullDereference)

Token macro_next(Expander *expander)
{
    Compiler *c = expander->c;
    for (;;) {
        Token name = next_unexpanded(expander);
        if (is(&name, "__LINE__"))
            return respell(c, &name, arena_printf(c->arena, "%d", name.line->number));
        if (is(&name, "__FILE__"))
            return respell(c, &name, arena_printf(c->arena, "\"%s\"", name.line->file));
        const Macro *macro = name.name->macro;
        if (!macro || name.is_painted)
            return name;
        Arguments arguments = {0};
        if (macro->takes_arguments) {
            Token after = next_unexpanded(expander);
            if (!is(&after, "(")) {
                push_back(expander, (Tokens){&after, 1, 0});
                return name;
            }
            arguments = read_arguments(expander, macro, &name);
        }
        Tokens body = substitute(c, macro, &name, arguments);
        PUSH(c->arena, expander->pending, (Token){.kind = TOKEN_MACRO_END, .name = name.name});
        push_back(expander, body);
        name.name->is_expanding = true;
    }
}

Tokens macro_expand_all(Compiler *c, Tokens tokens)
{
    Tokens out = {0};
    Expander expander = {.c = c};
    push_back(&expander, tokens);
    if (descend(c, tokens.count ? tokens.items : &c->end))
        for (Token token; (token = macro_next(&expander)).kind != TOKEN_END;)
            PUSH(c->arena, out, token);
    ascend(c);
    return out;
}
