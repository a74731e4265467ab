/* What every part of the parser does: read tokens, and keep scopes. */
#include "compiler.h"

const Token *peek(const Compiler *c)
{
    return failed(c) ? &c->end : c->next;
}

const Token *take(Compiler *c)
{
    const Token *token = peek(c);
    c->next += token->kind != TOKEN_END;
    return token;
}

bool accept(Compiler *c, const char *spelling)
{
    return is(peek(c), spelling) && take(c);
}

void expect(Compiler *c, const char *spelling)
{
    if (accept(c, spelling) || failed(c))
        return;
    /* What is missing belongs at the end of the last token, which is often on an earlier line. */
    Token after = c->next[-1];
    after.column += (int)strlen(after.name->text);
    if (c->next->kind == TOKEN_END)
        fail(c, &after, "expected '%s' before the end of the source", spelling);
    else if (c->next->line != after.line)
        fail(c, &after, "expected '%s' at the end of this line", spelling);
    else
        fail(c, c->next, "expected '%s' before '%s'", spelling, c->next->name->text);
}

const Token *expect_name(Compiler *c, const char *of_what)
{
    const Token *token = take(c);
    if (token->name->is_keyword)
        fail(c, token, "'%s' is a keyword of OpenCL C, and cannot be the name of %s",
             token->name->text, of_what);
    else if (token->kind != TOKEN_WORD)
        fail(c, token, "expected the name of %s", of_what);
    return token;
}

void skip_brackets(Compiler *c)
{
    for (int depth = 0; peek(c)->kind != TOKEN_END && (depth > 0 || !is(peek(c), ")")); take(c))
        depth += is(peek(c), "(") - is(peek(c), ")");
    expect(c, ")");
}

uint32_t scope_open(Compiler *c)
{
    c->scope++;
    return c->bindings.count;
}

void scope_close(Compiler *c, uint32_t mark)
{
    c->scope--;
    while (c->bindings.count > mark) {
        Binding binding = c->bindings.items[--c->bindings.count];
        *binding.slot = binding.hidden;
    }
}

void scope_bind(Compiler *c, Symbol **slot, Symbol *symbol)
{
    PUSH(c->arena, c->bindings, (Binding){slot, *slot});
    *slot = symbol;
}

Symbol *scope_declare(Compiler *c, SymbolKind kind, const Token *name, const Type *type)
{
    Symbol *symbol = NEW(c->arena, Symbol);
    *symbol = (Symbol){.kind = kind,
                       .at = name ? name : peek(c),
                       .name = name ? name->name->text : "a temporary value",
                       .type = type,
                       .scope = c->scope};
    if (!name || failed(c))
        return symbol;
    const Symbol *old = name->name->symbol;
    bool repeats_type =
        old && kind == SYMBOL_TYPE && old->kind == SYMBOL_TYPE && type_same(old->type, type);
    if (old && old->scope == c->scope && !repeats_type)
        fail(c, name, "redefinition of '%s', which line %d declares already", symbol->name,
             old->at->line->number);
    scope_bind(c, &name->name->symbol, symbol);
    return symbol;
}
