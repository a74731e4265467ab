/* Numbers, characters and strings. */
#include "../operate.h"
#include "compiler.h"

#include <ctype.h>
#include <errno.h>
#include <locale.h>

/* strtod reads the decimal point of whatever locale the host program has chosen. */
static const char *in_locale(Compiler *c, const char *text)
{
    const char *point = strchr(text, '.');
    return point ? arena_printf(c->arena, "%.*s%s%s", (int)(point - text), text,
                                localeconv()->decimal_point, point + 1)
                 : text;
}

static Node *real_number(Compiler *c, const Token *at)
{
    const char *text = in_locale(c, at->name->text);
    char *end = NULL;
    double number = strtod(text, &end);
    bool is_float = tolower((uint8_t)*end) == 'f';
    if (tolower((uint8_t)*end) == 'h' && !end[1])
        return refuse(c, at, "half arithmetic (cl_khr_fp16)");
    if (end[is_float])
        return fail(c, at, "'%s' is not a number", at->name->text);
    is_float |= c->single_constants;
    Node *node =
        node_new(c, NODE_CONSTANT, at, c->numbers[is_float ? SIM_F32 : SIM_F64][1], NULL, NULL);
    node->value = is_float ? sim_float(strtof(text, NULL)) : (SimValue){.d = number};
    return node;
}

Node *parse_number(Compiler *c)
{
    const Token *at = take(c);
    const char *text = at->name->text;
    int prefix = text[0] == '0' ? tolower((uint8_t)text[1]) : 0;
    if (strpbrk(text, prefix == 'x' ? ".pP" : ".eE"))
        return real_number(c, at);
    char *end = NULL;
    errno = 0;
    uint64_t number = prefix == 'b' ? strtoull(text + 2, &end, 2) : strtoull(text, &end, 0);
    if (errno)
        return fail(c, at, "%s does not fit in 64 bits", text);
    if (tolower((uint8_t)*end) == 'f' && !end[1])
        return fail(c, at, "a float needs a point: write %.*s.0f", (int)(end - text), text);
    if (end[strspn(end, "uUlL")] || strlen(end) > 3)
        return fail(c, at, "'%s' is not a number", text);
    bool is_unsigned = strpbrk(end, "uU"), is_long = strpbrk(end, "lL") || c->in_condition;
    SimType type = is_long ? SIM_I64 : SIM_I32;
    while (type < SIM_U64 && (number > sim_largest(type) ||
                              (sim_type_is_signed(type) ? is_unsigned : !is_unsigned && !prefix)))
        type++;
    return node_integer(c, at, c->numbers[type][1], (int64_t)number);
}

static char next_character(const char **text)
{
    static const char letters[] = "abfnrtve", meanings[] = "\a\b\f\n\r\t\v\033";
    if (**text != '\\')
        return *(*text)++;
    char first = *++*text;
    if (first == 'x' && isxdigit((uint8_t)(*text)[1]))
        return (char)strtoul(*text + 1, (char **)text, 16);
    if (first >= '0' && first <= '7') {
        int code = 0;
        for (int i = 0; i < 3 && **text >= '0' && **text <= '7'; i++)
            code = code * 8 + *(*text)++ - '0';
        return (char)code;
    }
    ++*text;
    const char *letter = strchr(letters, first);
    return (char)(letter ? meanings[letter - letters] : first);
}

Node *parse_character(Compiler *c)
{
    const Token *at = take(c);
    const char *text = at->name->text + 1;
    int8_t code = (int8_t)next_character(&text);
    if (strcmp(text, "'") != 0)
        return fail(c, at, "single quotes hold one character; a string has double quotes");
    return node_integer(c, at, c->int_type, code);
}

Node *parse_string(Compiler *c)
{
    const Token *at = peek(c);
    Text bytes = {0};
    text_add(&bytes, "", 0);
    if (at->kind == TOKEN_WORD && take(c))
        text_printf(&bytes, "%s", c->function ? c->function->name : "");
    while (peek(c)->kind == TOKEN_STRING && bytes.length < SIM_MAX_SOURCE_BYTES)
        for (const char *text = take(c)->name->text + 1; text[1];)
            text_add(&bytes, (char[]){next_character(&text)}, 1);
    c->tokens_made += bytes.length / sizeof *at;
    if (c->tokens_made > MAX_TOKENS)
        fail(c, at, "this program has too much constant data");
    const Type *character =
        type_qualify(c, c->numbers[SIM_I8][1], (Qualifiers){SIM_CONSTANT, .has_space = true});
    Symbol *symbol = scope_declare(c, SYMBOL_VARIABLE, NULL,
                                   type_array(c, character, (uint32_t)bytes.length + 1));
    symbol->name = "a string";
    symbol->is_defined = true;
    uint32_t object = object_of(c, symbol);
    c->variables.items[object - 1].initial =
        (const uint8_t *)arena_copy(c->arena, bytes.bytes, bytes.length);
    free(bytes.bytes);
    return node_variable(c, at, symbol);
}
