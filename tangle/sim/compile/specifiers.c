/* The two halves of a declaration's type: the words before its names, and each declarator. */
#include "compiler.h"

static const char type_words[] =
    " void bool char short int long float double half signed unsigned struct union enum const "
    "volatile restrict typedef static extern inline register auto kernel global local constant "
    "private generic read_only write_only read_write attribute typeof ";
static const char other_words[] = " if else for while do switch case default break continue goto "
                                  "return sizeof vec_step asm true false ";

/* A keyword without the underscores that it may have around it. */
static bool is_word(const Token *token, const char *word)
{
    const char *text = token->name->text;
    size_t length = strlen(word);
    if (strncmp(text, "__", 2) != 0)
        return strcmp(text, word) == 0;
    return strncmp(text + 2, word, length) == 0 &&
           (!text[2 + length] || strcmp(text + 2 + length, "__") == 0);
}

static bool accept_word(Compiler *c, const char *word)
{
    return peek(c)->name->is_keyword && is_word(peek(c), word) && take(c);
}

void keywords_declare(Compiler *c)
{
    const char *lists[] = {type_words, other_words};
    for (size_t i = 0; i < COUNT(lists); i++) {
        for (const char *at = lists[i] + 1; *at; at = strchr(at, ' ') + 1) {
            int length = (int)strcspn(at, " ");
            intern(c, at, (size_t)length)->is_keyword = true;
            name_of(c, arena_printf(c->arena, "__%.*s", length, at))->is_keyword = true;
            name_of(c, arena_printf(c->arena, "__%.*s__", length, at))->is_keyword = true;
        }
    }
    name_of(c, "attribute")->is_keyword = false;
    name_of(c, "typeof")->is_keyword = false;
}

static bool is_listed(const Token *token, const char *list)
{
    const char *text = token->name->text + strspn(token->name->text, "_");
    size_t length = strlen(text);
    while (length > 0 && text[length - 1] == '_')
        length--;
    char word[40];
    return snprintf(word, sizeof word, " %.*s ", (int)length, text) < (int)sizeof word &&
           strstr(list, word);
}

bool starts_type(const Token *token)
{
    const Name *name = token->name;
    return name->is_keyword ? is_listed(token, type_words)
                            : name->symbol && name->symbol->kind == SYMBOL_TYPE;
}

/* ---- Attributes ---- */

static void parse_attribute(Compiler *c, Attributes *attributes)
{
    static const char without_effect[] =
        " unused used always_inline noinline const pure hot cold flatten deprecated may_alias "
        "fallthrough warn_unused_result convergent nosvm noreturn vec_type_hint "
        "work_group_size_hint opencl_unroll_hint ";
    const Token *name = take(c);
    bool has_arguments = accept(c, "(");
    if (is_word(name, "packed")) {
        attributes->is_packed = true;
    } else if (is_word(name, "aligned")) {
        int64_t bytes = has_arguments ? parse_integer(c, "an alignment") : 16;
        if (bytes < 1 || bytes > 1 << 16 || (bytes & (bytes - 1)))
            fail(c, name, "an alignment is a power of two, up to 65536");
        else
            attributes->alignment = (uint32_t)bytes;
    } else if (is_word(name, "reqd_work_group_size") && has_arguments) {
        for (int d = 0; d < 3; d++) {
            int64_t size = parse_integer(c, "a work-group size");
            if (size < 1 || size > INT32_MAX)
                fail(c, name, "a work-group size must be at least 1");
            attributes->group[d] = (uint32_t)size;
            if (d < 2)
                expect(c, ",");
        }
    } else if (!is_listed(name, without_effect)) {
        refuse(c, name, arena_printf(c->arena, "the attribute '%s'", name->name->text));
    }
    if (has_arguments)
        skip_brackets(c);
}

void parse_attributes(Compiler *c, Attributes *attributes)
{
    while (accept_word(c, "attribute")) {
        expect(c, "(");
        expect(c, "(");
        do {
            if (peek(c)->kind == TOKEN_WORD)
                parse_attribute(c, attributes);
        } while (accept(c, ","));
        expect(c, ")");
        expect(c, ")");
    }
}

/* ---- Specifiers ---- */

static bool parse_qualifier(Compiler *c, Qualifiers *qualifiers)
{
    const Token *at = peek(c);
    for (SimSpace space = SIM_PRIVATE; space <= SIM_CONSTANT; space++) {
        if (!accept_word(c, space_names[space]))
            continue;
        if (qualifiers->has_space && qualifiers->space != space)
            fail(c, at, "this is both '%s' and '%s'; choose one address space",
                 space_names[qualifiers->space], space_names[space]);
        qualifiers->space = space;
        return qualifiers->has_space = true;
    }
    if (accept_word(c, "const"))
        return qualifiers->is_const = true;
    if (accept_word(c, "volatile"))
        return qualifiers->is_volatile = true;
    if (accept_word(c, "restrict"))
        return qualifiers->is_restrict = true;
    if (accept_word(c, "write_only"))
        return qualifiers->is_write_only = true;
    if (accept_word(c, "read_write") || accept_word(c, "generic") || accept_word(c, "typeof"))
        refuse(c, at, arena_printf(c->arena, "'%s', which OpenCL C 1.2 lacks", at->name->text));
    return accept_word(c, "read_only");
}

static bool parse_storage(Compiler *c, Specifiers *specifiers)
{
    const char *const words[] = {"typedef", "static", "extern", "inline", "kernel"};
    bool *const flags[] = {&specifiers->is_typedef, &specifiers->is_static, &specifiers->is_extern,
                           &specifiers->is_inline, &specifiers->is_kernel};
    for (size_t i = 0; i < COUNT(words); i++)
        if (accept_word(c, words[i]))
            return *flags[i] = true;
    if (is(peek(c), "register") || is(peek(c), "auto"))
        fail(c, peek(c), "OpenCL C has no '%s'", peek(c)->name->text);
    return false;
}

/* The type that one more word makes of those before it: long and int, or int and short. */
static const Type *parse_base(Compiler *c, const Type *so_far)
{
    const Token *at = take(c);
    if (is(at, "struct") || is(at, "union") || is(at, "enum")) {
        if (so_far)
            fail(c, at, "expected ';' before '%s'", at->name->text);
        return is(at, "enum") ? parse_enum(c) : parse_record(c, is(at, "union"));
    }
    if (!at->name->symbol)
        return fail(c, at, "'%s' is not a type", at->name->text)->type;
    const Type *type = at->name->symbol->type;
    if (!so_far)
        return type;
    const Type *other = so_far == c->int_type ? type : type == c->int_type ? so_far : NULL;
    if (other == c->numbers[SIM_I16][1] || other == c->numbers[SIM_I64][1])
        return other;
    if (so_far == c->numbers[SIM_I64][1] && (is(at, "long") || is(at, "double")))
        return fail(c, at, "OpenCL C has no 'long %s'; a long has 64 bits", at->name->text)->type;
    return fail(c, at, "'%s' is a keyword of OpenCL C, and cannot follow '%s' as a name",
                at->name->text, type_text(c, so_far))
        ->type;
}

Specifiers parse_specifiers(Compiler *c)
{
    Specifiers specifiers = {0};
    Qualifiers qualifiers = {0};
    const Type *type = NULL;
    const Token *sign = NULL;
    for (;;) {
        parse_attributes(c, &specifiers.attributes);
        if (parse_qualifier(c, &qualifiers) || parse_storage(c, &specifiers))
            continue;
        const Token *next = peek(c);
        if (is(next, "signed") || is(next, "unsigned"))
            sign = take(c);
        else if (starts_type(next) && (next->name->is_keyword || (!type && !sign)))
            type = parse_base(c, type);
        else
            break;
    }
    if (sign && type && (!is_integer(type) || type->kind == TYPE_BOOL))
        fail(c, sign, "only an integer type can be %s", sign->name->text);
    else if (sign)
        type = c->numbers[(type ? type->element : SIM_I32) | is(sign, "unsigned")][1];
    if (!type && peek(c)->kind == TOKEN_WORD && !is(peek(c) + 1, "(") && !peek(c)->name->symbol)
        fail_undeclared(c, peek(c));
    if (!type)
        type = fail(c, peek(c), "expected a type, such as void, int or float")->type;
    specifiers.type = type_qualify(c, type, qualifiers);
    return specifiers;
}

/* ---- Declarators ---- */

static const Type *parse_dimensions(Compiler *c, const Type *type)
{
    const Token *at = peek(c);
    if (!accept(c, "["))
        return type;
    for (Qualifiers ignored = {0}; parse_qualifier(c, &ignored) || accept(c, "static");)
        continue;
    bool is_open = is(peek(c), "]");
    int64_t length = is_open ? 0 : parse_integer(c, "the length of an array");
    expect(c, "]");
    if (descend(c, at))
        type = parse_dimensions(c, type);
    ascend(c);
    if (!is_open && (length < 1 || length > MAX_OBJECT_BYTES))
        return fail(c, at, "an array cannot have %lld elements", (long long)length)->type;
    if (type_size(type) == 0)
        return fail(c, at, "an array's elements must have a known size")->type;
    return type_array(c, type, (uint32_t)length);
}

const Type *parse_declarator(Compiler *c, const Type *type, const Token **name,
                             Attributes *attributes)
{
    parse_attributes(c, attributes);
    while (accept(c, "*")) {
        Qualifiers qualifiers = {0};
        do
            parse_attributes(c, attributes);
        while (parse_qualifier(c, &qualifiers));
        type = type_qualify(c, type_pointer(c, type), qualifiers);
    }
    if (accept(c, "(")) {
        /* What follows the brackets applies first, so they are read twice. */
        const Token *inside = c->next;
        skip_brackets(c);
        if (is(peek(c), "(") && is(inside, "*"))
            fail(c, inside, "OpenCL C has no pointers to functions");
        type = parse_dimensions(c, type);
        const Token *after = c->next;
        c->next = inside;
        if (descend(c, inside))
            type = parse_declarator(c, type, name, attributes);
        ascend(c);
        expect(c, ")");
        c->next = after;
    } else {
        if (peek(c)->kind == TOKEN_WORD)
            *name = expect_name(c, "a variable");
        type = parse_dimensions(c, type);
    }
    parse_attributes(c, attributes);
    return type;
}

const Type *parse_type_name(Compiler *c)
{
    const Token *name = NULL;
    Specifiers specifiers = parse_specifiers(c);
    const Type *type = parse_declarator(c, specifiers.type, &name, &specifiers.attributes);
    if (name)
        fail(c, name, "expected ')' before '%s'", name->name->text);
    return type;
}
