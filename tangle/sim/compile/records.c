/* Structures, unions and enumerations. */
#include "compiler.h"

enum { MAX_MEMBERS = 1024 };

static uint32_t round_up(uint32_t size, uint32_t alignment)
{
    return (size + alignment - 1) / alignment * alignment;
}

static void add_member(Compiler *c, Type *owner, const Token *name, const Type *type,
                       Attributes attributes)
{
    Record *record = owner->record;
    const Token *at = name ? name : peek(c);
    if (is(peek(c), ":"))
        fail(c, at, "OpenCL C has no bit-fields");
    if (type_innermost(type)->kind == TYPE_HALF)
        refuse(c, at, "half arithmetic (cl_khr_fp16), so a member cannot be a half");
    if (type_size(type) == 0 || type_innermost(type)->kind >= TYPE_IMAGE)
        fail(c, at, "a member cannot be of the type '%s'", type_text(c, type));
    if (type->is.has_space)
        fail(c, at, "a member is in its structure's address space, and cannot name its own");
    if (record->members.count == MAX_MEMBERS || type->depth >= MAX_NESTING)
        fail(c, at, "this structure is over the limit of %d members, or nested too deeply",
             MAX_MEMBERS);
    for (uint32_t i = 0; name && i < record->members.count; i++)
        if (record->members.items[i].name == name->name)
            fail(c, at, "there is already a member named '%s'", name->name->text);
    if (type->depth >= owner->depth)
        owner->depth = type->depth + 1;
    /* Until the layout, `alignment` is what attributes ask for, and `offset` says "packed". */
    PUSH(c->arena, record->members,
         (Member){name ? name->name : NULL, type, attributes.is_packed, attributes.alignment});
}

static void parse_members(Compiler *c, Type *owner)
{
    while (peek(c)->kind != TOKEN_END && !is(peek(c), "}")) {
        Specifiers specifiers = parse_specifiers(c);
        do {
            const Token *name = NULL;
            Attributes attributes = specifiers.attributes;
            const Type *type = parse_declarator(c, specifiers.type, &name, &attributes);
            if (!name && type->kind != TYPE_RECORD)
                expect_name(c, "a member");
            add_member(c, owner, name, type, attributes);
        } while (accept(c, ","));
        expect(c, ";");
    }
    expect(c, "}");
}

static void lay_out(Compiler *c, const Token *at, Record *record, Attributes attributes)
{
    uint32_t size = 0, alignment = attributes.alignment ? attributes.alignment : 1;
    for (uint32_t i = 0; i < record->members.count && size <= MAX_OBJECT_BYTES; i++) {
        Member *member = &record->members.items[i];
        uint32_t own = attributes.is_packed || member->offset ? 1 : type_alignment(member->type);
        if (own > member->alignment)
            member->alignment = own;
        member->offset = record->is_union ? 0 : round_up(size, member->alignment);
        if (member->offset + type_size(member->type) > size)
            size = member->offset + type_size(member->type);
        if (member->alignment > alignment)
            alignment = member->alignment;
    }
    if (size == 0 || size > MAX_OBJECT_BYTES)
        fail(c, at, "a structure needs a member, and may take up to %d MiB",
             MAX_OBJECT_BYTES >> 20);
    record->size = round_up(size, alignment);
    record->alignment = alignment;
    record->is_complete = true;
}

static const Token *parse_tag(Compiler *c, Attributes *attributes)
{
    parse_attributes(c, attributes);
    return is(peek(c), "{") ? NULL : expect_name(c, "a structure or an enumeration");
}

static Symbol *declare_tag(Compiler *c, const Token *tag, const Type *type)
{
    Symbol *symbol = scope_declare(c, SYMBOL_TYPE, NULL, type);
    if (tag && !failed(c))
        scope_bind(c, &tag->name->tag, symbol);
    return symbol;
}

const Type *parse_record(Compiler *c, bool is_union)
{
    Attributes attributes = {0};
    const Token *tag = parse_tag(c, &attributes), *brace = peek(c);
    Symbol *symbol = tag ? tag->name->tag : NULL;
    if (!symbol || (is(brace, "{") && symbol->scope != c->scope)) {
        Type fresh = {TYPE_RECORD, SIM_U64, 1, .record = NEW(c->arena, Record),
                      .name = arena_printf(c->arena, "%s %s", is_union ? "union" : "struct",
                                           tag ? tag->name->text : "(unnamed)")};
        fresh.record->is_union = is_union;
        symbol = declare_tag(c, tag, type_copy(c, &fresh));
    }
    Record *record = symbol->type->record;
    if (!record || record->is_union != is_union || (record->is_begun && is(brace, "{")))
        return fail(c, tag ? tag : brace, "this name is already that of another type")->type;
    if (!accept(c, "{"))
        return symbol->type;
    Type *type = type_copy(c, symbol->type);
    record->is_begun = true;
    if (descend(c, brace))
        parse_members(c, type);
    ascend(c);
    parse_attributes(c, &attributes);
    lay_out(c, brace, record, attributes);
    return symbol->type = type;
}

const Type *parse_enum(Compiler *c)
{
    Attributes attributes = {0};
    const Token *tag = parse_tag(c, &attributes);
    if (tag && !is(peek(c), "{")) {
        if (!tag->name->tag || tag->name->tag->type->record)
            return fail(c, tag, "'enum %s' is not defined", tag->name->text)->type;
        return tag->name->tag->type;
    }
    expect(c, "{");
    bool any_negative = false;
    int64_t number = 0;
    do {
        const Token *name = expect_name(c, "an enumerator");
        if (accept(c, "="))
            number = parse_integer(c, "an enumerator's value");
        if (number < INT32_MIN || number > UINT32_MAX)
            return fail(c, name, "an enumerator must fit in 32 bits")->type;
        any_negative |= number < 0;
        const Type *type = c->numbers[number > INT32_MAX ? SIM_U32 : SIM_I32][1];
        SimValue *value = NEW(c->arena, SimValue);
        value->i = number++;
        scope_declare(c, SYMBOL_ENUMERATOR, name, type)->values = value;
    } while (accept(c, ",") && !is(peek(c), "}"));
    expect(c, "}");
    parse_attributes(c, &attributes);
    if (attributes.is_packed)
        refuse(c, peek(c), "packed enumerations");
    return declare_tag(c, tag, c->numbers[any_negative ? SIM_I32 : SIM_U32][1])->type;
}
