/* Directives: conditions, includes and the rest. macros.c expands what they leave. */
#include "compiler.h"

typedef struct {
    Token at;
    bool is_on, was_on, has_else;
} Condition;

typedef struct {
    Compiler *c;
    LIST(Cursor) files; /* the one being read is last */
    LIST(Condition) conditions;
} Preprocessor;

static Cursor *file_of(const Preprocessor *p)
{
    return &p->files.items[p->files.count - 1];
}

static bool is_on(const Preprocessor *p)
{
    return p->conditions.count == 0 || p->conditions.items[p->conditions.count - 1].is_on;
}

static void open_text(Preprocessor *p, const Token *at, const char *file, const char *text)
{
    Compiler *c = p->c;
    c->source_bytes += strlen(text);
    if (c->source_bytes > SIM_MAX_SOURCE_BYTES)
        fail(c, at, "the source is over the limit of %d MiB", SIM_MAX_SOURCE_BYTES >> 20);
    else if (p->files.count > MAX_NESTING)
        fail(c, at, "includes are nested more than %d deep; does a file include itself?",
             MAX_NESTING);
    else
        PUSH(c->arena, p->files, lex_begin(c, file, text));
}

static const char *spell_line(Compiler *c, Tokens line)
{
    Text text = {0};
    text_add(&text, "", 0);
    for (uint32_t i = 0; i < line.count; i++)
        text_printf(&text, "%s%s", i > 0 && line.items[i].after_space ? " " : "",
                    line.items[i].name->text);
    const char *copy = arena_copy(c->arena, text.bytes, text.length);
    free(text.bytes);
    return copy;
}

/* ---- Conditions ---- */

static Token truth_token(Compiler *c, Token token, bool truth)
{
    token.kind = TOKEN_NUMBER;
    token.name = name_of(c, truth ? "1" : "0");
    return token;
}

static bool is_defined(const Token *token)
{
    return token->name->macro || is(token, "__LINE__") || is(token, "__FILE__");
}

static Tokens replace_defined(Compiler *c, Tokens line)
{
    Tokens out = {0};
    for (uint32_t i = 0; i < line.count; i++) {
        Token token = line.items[i];
        if (is(&token, "defined")) {
            uint32_t bracket = i + 1 < line.count && is(&line.items[i + 1], "(");
            i += 1 + 2 * bracket;
            if (i >= line.count || (bracket && !is(&line.items[i], ")")))
                fail(c, &token, "expected a macro's name after 'defined'");
            else
                token = truth_token(c, token, is_defined(&line.items[i - bracket]));
        }
        PUSH(c->arena, out, token);
    }
    return out;
}

static bool holds(Compiler *c, const Token *directive, Tokens line)
{
    if (line.count == 0)
        return !fail(c, directive, "#%s needs something to test", directive->name->text);
    if (is(directive, "ifdef") || is(directive, "ifndef"))
        return is_defined(line.items) == is(directive, "ifdef");
    line = macro_expand_all(c, replace_defined(c, line));
    for (size_t i = 0; i < line.count; i++)
        if (line.items[i].kind == TOKEN_WORD)
            line.items[i] = truth_token(c, line.items[i], is(&line.items[i], "true"));
    PUSH(c->arena, line,
         (Token){.name = c->end.name, .line = directive->line, .column = directive->column});
    c->next = line.items;
    c->in_condition = true;
    bool truth = parse_integer(c, "the condition") != 0;
    c->in_condition = false;
    if (peek(c)->kind != TOKEN_END)
        fail(c, peek(c), "expected the condition to end before '%s'", peek(c)->name->text);
    return truth;
}

static void change_condition(Preprocessor *p, const Token *directive, Tokens line)
{
    Compiler *c = p->c;
    if (*directive->name->text == 'i') {
        bool truth = is_on(p) && holds(c, directive, line);
        PUSH(c->arena, p->conditions, (Condition){*directive, truth, truth || !is_on(p), false});
        return;
    }
    Condition *last = p->conditions.count ? &p->conditions.items[p->conditions.count - 1] : NULL;
    if (last && is(directive, "endif")) {
        p->conditions.count--;
    } else if (last && !last->has_else) {
        last->has_else = is(directive, "else");
        last->is_on = !last->was_on && (last->has_else || holds(c, directive, line));
        last->was_on |= last->is_on;
    } else {
        fail(c, directive, "this #%s has no #if", directive->name->text);
    }
}

/* ---- Includes ---- */

static bool open_file(Preprocessor *p, const Token *at, const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    Text text = {0};
    char chunk[4096];
    for (size_t got = 1; got > 0 && text.length <= SIM_MAX_SOURCE_BYTES;) {
        got = fread(chunk, 1, sizeof chunk, file);
        text_add(&text, chunk, got);
    }
    bool is_read = !ferror(file);
    fclose(file);
    if (is_read && strlen(text.bytes) < text.length)
        fail(p->c, at, "%s is not UTF-8 text", path);
    else if (is_read && !name_of(p->c, path)->is_included_once)
        open_text(p, at, path, text.bytes);
    free(text.bytes);
    return is_read;
}

static void include(Preprocessor *p, const Token *at, Tokens line)
{
    Compiler *c = p->c;
    if (line.count > 0 && line.items[0].kind == TOKEN_WORD)
        line = macro_expand_all(c, line);
    const char *quoted = spell_line(c, line);
    if (c->source->sealed) {
        fail(c, at, "an answer stands alone, and may not use #include");
        return;
    }
    if (strlen(quoted) < 3 || !strchr("\"<", *quoted)) {
        fail(c, at, "expected \"a file's name\" after #include");
        return;
    }
    const char *name = arena_copy(c->arena, quoted + 1, strlen(quoted) - 2);
    for (size_t i = 0; i < c->source->header_count; i++) {
        if (strcmp(c->source->headers[i].name, name) != 0)
            continue;
        if (!name_of(c, name)->is_included_once)
            open_text(p, at, name, c->source->headers[i].text);
        return;
    }
    const char *from = at->line->file, *slash = strrchr(from, '/');
    if (slash &&
        open_file(p, at, arena_printf(c->arena, "%.*s/%s", (int)(slash - from), from, name)))
        return;
    for (uint32_t i = 0; i < c->include_folders.count; i++)
        if (open_file(p, at, arena_printf(c->arena, "%s/%s", c->include_folders.items[i], name)))
            return;
    if (!open_file(p, at, name))
        fail(c, at, "'%s' file not found%s", name,
             *quoted == '<' ? "; a kernel needs none of C's own headers" : "");
}

/* ---- Other directives ---- */

static void renumber(Preprocessor *p, const Token *at, Tokens line)
{
    Compiler *c = p->c;
    line = macro_expand_all(c, line);
    long number = line.count ? strtol(line.items[0].name->text, NULL, 10) : -1;
    if (number < 0 || number > 1 << 30 || line.items[0].kind != TOKEN_NUMBER) {
        fail(c, at, "expected a line number after #line");
        return;
    }
    Line *here = file_of(p)->line;
    here->number = (int)number - 1;
    const char *name = line.count > 1 ? line.items[1].name->text : "";
    if (*name == '"' && line.items[1].kind == TOKEN_STRING)
        here->file = arena_copy(c->arena, name + 1, strlen(name) - 2);
}

static void obey(Preprocessor *p, const Token *directive, Tokens line)
{
    Compiler *c = p->c;
    const char *word = directive->name->text;
    if (strstr(" if ifdef ifndef elif else endif ", arena_printf(c->arena, " %s ", word)))
        change_condition(p, directive, line);
    else if (!is_on(p) || directive->kind == TOKEN_END || is(directive, "warning"))
        return;
    else if (is(directive, "define"))
        macro_define(c, line, directive);
    else if (is(directive, "undef") && line.count > 0)
        line.items[0].name->macro = NULL;
    else if (is(directive, "include"))
        include(p, directive, line);
    else if (is(directive, "line"))
        renumber(p, directive, line);
    else if (is(directive, "error"))
        fail(c, directive, "%s", spell_line(c, line));
    else if (!is(directive, "pragma"))
        fail(c, directive, "#%s is not a directive", word);
    else if (line.count > 0 && is(line.items, "once"))
        name_of(c, directive->line->file)->is_included_once = true;
    else if (line.count > 0 && is(line.items, "pack"))
        refuse(c, directive, "#pragma pack; use __attribute__((packed))");
}

static Token read_token(void *data)
{
    Preprocessor *p = data;
    Compiler *c = p->c;
    while (!failed(c)) {
        Token token = lex(c, file_of(p), false);
        if (token.kind == TOKEN_END && p->files.count == 1)
            return token;
        if (token.kind == TOKEN_END) {
            p->files.count--;
        } else if (token.starts_line && is(&token, "#")) {
            Token directive = lex(c, file_of(p), true);
            Tokens line = {0};
            while ((token = lex(c, file_of(p), true)).kind != TOKEN_END)
                PUSH(c->arena, line, token);
            obey(p, &directive, line);
        } else if (is_on(p)) {
            return token;
        }
    }
    return c->end;
}

const Token *preprocess(Compiler *c, const char *definitions, const char *text)
{
    Preprocessor p = {.c = c};
    open_text(&p, &c->end, SIM_SOURCE_NAME, text);
    PUSH(c->arena, p.files, lex_begin(c, "<options>", definitions));
    Expander expander = {.c = c, .read = read_token, .data = &p};
    Tokens tokens = {0};
    Token token;
    do {
        token = macro_next(&expander);
        while (is(&token, "_Pragma"))
            for (int i = 0; i < 4; i++)
                token = macro_next(&expander);
        if (token.kind == TOKEN_STRAY)
            fail_stray(c, &token);
        PUSH(c->arena, tokens, token);
    } while (token.kind != TOKEN_END);
    if (p.conditions.count > 0)
        fail(c, &p.conditions.items[p.conditions.count - 1].at, "this #if has no #endif");
    return tokens.items;
}
