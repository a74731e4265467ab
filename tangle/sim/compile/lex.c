/* Splits text into preprocessing tokens. A backslash at a line's end may fall anywhere in one. */
#include "compiler.h"

#include <ctype.h>

Name *intern(Compiler *c, const char *text, size_t length)
{
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (uint8_t)text[i]) * 16777619U;
    Name **bucket = &c->names[hash % NAME_BUCKETS];
    for (Name *name = *bucket; name; name = name->next)
        if (strncmp(name->text, text, length) == 0 && !name->text[length])
            return name;
    Name *name = NEW(c->arena, Name);
    *name = (Name){.text = arena_copy(c->arena, text, length), .next = *bucket};
    return *bucket = name;
}

Name *name_of(Compiler *c, const char *text)
{
    return intern(c, text, strlen(text));
}

static void begin_line(Compiler *c, Cursor *cursor, const char *file, int number)
{
    cursor->line = NEW(c->arena, Line);
    *cursor->line = (Line){.file = file, .number = number, .start = cursor->at};
}

Cursor lex_begin(Compiler *c, const char *file, const char *text)
{
    if (strncmp(text, "\xEF\xBB\xBF", 3) == 0)
        text += 3;
    char *plain = arena_alloc(c->arena, strlen(text) + 1);
    for (char *out = plain; *text; text++)
        if (text[0] != '\r' || text[1] != '\n')
            *out++ = (char)(*text == '\r' ? '\n' : *text);
    Cursor cursor = {.at = plain, .starts_line = true};
    begin_line(c, &cursor, file, 1);
    return cursor;
}

static void pass(Compiler *c, Cursor *cursor)
{
    if (*cursor->at++ == '\n')
        begin_line(c, cursor, cursor->line->file, cursor->line->number + 1);
}

static char current(Compiler *c, Cursor *cursor)
{
    while (*cursor->at == '\\') {
        const char *end = cursor->at + 1 + strspn(cursor->at + 1, " \t");
        if (*end != '\n')
            break;
        cursor->at = end;
        pass(c, cursor);
    }
    return *cursor->at;
}

static void spell(Compiler *c, Cursor *cursor)
{
    text_add(&c->spelling, cursor->at, 1);
    pass(c, cursor);
}

static Token token_here(Compiler *c, const Cursor *cursor)
{
    return (Token){.column = (int)(cursor->at - cursor->line->start) + 1,
                   .name = c->end.name,
                   .line = cursor->line};
}

static void skip_block_comment(Compiler *c, Cursor *cursor)
{
    Token start = token_here(c, cursor);
    cursor->at += 2;
    for (char last = 0, now = 0; (now = current(c, cursor)); last = now) {
        pass(c, cursor);
        if (last == '*' && now == '/')
            return;
    }
    fail(c, &start, "this comment is never closed with */");
}

static void skip_space(Compiler *c, Cursor *cursor, bool within_line)
{
    for (char now = 0; (now = current(c, cursor)) && !(now == '\n' && within_line);) {
        if (now == '/' && cursor->at[1] == '*') {
            skip_block_comment(c, cursor);
        } else if (now == '/' && cursor->at[1] == '/') {
            while (current(c, cursor) && *cursor->at != '\n')
                pass(c, cursor);
        } else if (strchr(" \t\n\f\v", now)) {
            cursor->starts_line |= now == '\n';
            pass(c, cursor);
        } else {
            break;
        }
    }
}

static bool is_word_part(char now)
{
    return now > 0 && (isalnum(now) || now == '_' || now == '$');
}

static TokenKind lex_quoted(Compiler *c, Cursor *cursor)
{
    char quote = *cursor->at;
    spell(c, cursor);
    bool escaped = false;
    for (char now = 0; (now = current(c, cursor)) && now != '\n';) {
        spell(c, cursor);
        if (now == quote && !escaped)
            return quote == '"' ? TOKEN_STRING : TOKEN_CHARACTER;
        escaped = now == '\\' && !escaped;
    }
    return TOKEN_STRAY;
}

static TokenKind lex_mark(Compiler *c, Cursor *cursor)
{
    static const char longer[] = " -> ++ -- << >> <= >= == != && || += -= *= /= %= &= |= ^= ## "
                                 "<<= >>= ";
    bool is_ellipsis = strncmp(cursor->at, "...", 3) == 0;
    char tried[8] = {' ', *cursor->at};
    for (int i = 0; i < (is_ellipsis ? 3 : 1); i++)
        spell(c, cursor);
    for (size_t length = 2; (tried[length] = current(c, cursor)) > ' '; length++) {
        tried[length + 1] = ' ';
        if (!strstr(longer, tried))
            break;
        spell(c, cursor);
    }
    return TOKEN_MARK;
}

static TokenKind lex_spelling(Compiler *c, Cursor *cursor)
{
    char now = current(c, cursor);
    if (isdigit((uint8_t)now) || (now == '.' && isdigit((uint8_t)cursor->at[1]))) {
        char last = 0;
        do {
            last = now;
            spell(c, cursor);
            now = current(c, cursor);
        } while (is_word_part(now) || now == '.' ||
                 ((now == '+' || now == '-') && strchr("eEpP", last)));
        return TOKEN_NUMBER;
    }
    if (is_word_part(now)) {
        while (is_word_part(current(c, cursor)))
            spell(c, cursor);
        return TOKEN_WORD;
    }
    if (now == '"' || now == '\'')
        return lex_quoted(c, cursor);
    if (strchr("[](){}.&*+-~!/%<>^|?:;=,#", now))
        return lex_mark(c, cursor);
    do
        spell(c, cursor);
    while ((*cursor->at & 0xc0) == 0x80);
    return TOKEN_STRAY;
}

Token lex(Compiler *c, Cursor *cursor, bool within_line)
{
    current(c, cursor);
    const char *before = cursor->at;
    skip_space(c, cursor, within_line);
    Token token = token_here(c, cursor);
    if (failed(c) || !*cursor->at || *cursor->at == '\n')
        return token;
    token.after_space = cursor->at != before || cursor->starts_line;
    token.starts_line = cursor->starts_line;
    cursor->starts_line = false;
    c->spelling.length = 0;
    token.kind = lex_spelling(c, cursor);
    token.name = intern(c, c->spelling.bytes, c->spelling.length);
    return token;
}
