/* Types: the built-in ones, those made from them, and their sizes and names. */
#include "compiler.h"

const char *const space_names[] = {[SIM_PRIVATE] = "private",
                                   [SIM_LOCAL] = "local",
                                   [SIM_GLOBAL] = "global",
                                   [SIM_CONSTANT] = "constant"};

Type *type_copy(Compiler *c, const Type *type)
{
    Type *copy = NEW(c->arena, Type);
    *copy = *type;
    return copy;
}

static const Type *declare(Compiler *c, Type type)
{
    Symbol *symbol = scope_declare(c, SYMBOL_TYPE, NULL, type_copy(c, &type));
    name_of(c, type.name)->symbol = symbol;
    return symbol->type;
}

static const Type *declare_one(Compiler *c, TypeKind kind, SimType element, const char *name)
{
    return declare(c, (Type){.kind = kind, .element = element, .lanes = 1, .name = name});
}

void types_declare(Compiler *c)
{
    static const char *const scalars[] = {"char", "uchar", "short", "ushort", "int",
                                          "uint", "long",  "ulong", "float",  "double"};
    static const int widths[] = {1, 2, 3, 4, 8, 16};
    static const struct {
        const char *name;
        uint32_t coordinates;
    } images[] = {{"image1d_t", 1}, {"image1d_buffer_t", 1}, {"image1d_array_t", 2},
                  {"image2d_t", 2}, {"image2d_array_t", 3},  {"image3d_t", 3}};
    for (size_t w = 0; w < COUNT(widths); w++) {
        int lanes = widths[w];
        const char *suffix = lanes > 1 ? arena_printf(c->arena, "%d", lanes) : "";
        for (SimType element = 0; element <= SIM_F64; element++)
            c->numbers[element][lanes] = declare(
                c, (Type){TYPE_NUMBER, element, lanes,
                          .name = arena_printf(c->arena, "%s%s", scalars[element], suffix)});
        declare(
            c, (Type){TYPE_HALF, SIM_U16, lanes, .name = arena_printf(c->arena, "half%s", suffix)});
    }
    for (size_t i = 0; i < COUNT(images); i++)
        declare(c, (Type){TYPE_IMAGE, SIM_U64, 1, images[i].name, .length = images[i].coordinates});
    c->int_type = c->numbers[SIM_I32][1];
    c->void_type = declare_one(c, TYPE_VOID, SIM_U8, "void");
    c->bool_type = declare_one(c, TYPE_BOOL, SIM_U8, "bool");
    c->size_type = declare_one(c, TYPE_NUMBER, SIM_U64, "size_t");
    c->sampler_type = declare_one(c, TYPE_SAMPLER, SIM_U64, "sampler_t");
    c->event_type = declare_one(c, TYPE_EVENT, SIM_U64, "event_t");
    declare_one(c, TYPE_NUMBER, SIM_U64, "uintptr_t");
    declare_one(c, TYPE_NUMBER, SIM_I64, "intptr_t");
    declare_one(c, TYPE_NUMBER, SIM_I64, "ptrdiff_t");
    declare_one(c, TYPE_NUMBER, SIM_U32, "cl_mem_fence_flags");
}

const Type *type_qualify(Compiler *c, const Type *type, Qualifiers more)
{
    Type *copy = type_copy(c, type);
    if (type->kind == TYPE_ARRAY)
        copy->to = type_qualify(c, type->to, more);
    if (more.has_space) {
        copy->is.space = more.space;
        copy->is.has_space = true;
    }
    copy->is.is_const |= more.is_const;
    copy->is.is_volatile |= more.is_volatile;
    copy->is.is_restrict |= more.is_restrict;
    copy->is.is_write_only |= more.is_write_only;
    return copy;
}

static const Type *derive(Compiler *c, Type type)
{
    type.depth = type.to->depth + 1;
    if (type.depth <= MAX_NESTING)
        return type_copy(c, &type);
    return fail(c, peek(c), "this type is nested more than %d deep", MAX_NESTING)->type;
}

const Type *type_pointer(Compiler *c, const Type *to)
{
    return derive(c, (Type){TYPE_POINTER, SIM_U64, 1, .to = to});
}

const Type *type_array(Compiler *c, const Type *of, uint32_t length)
{
    if ((uint64_t)type_size(of) * length > MAX_OBJECT_BYTES)
        return fail(c, peek(c), "this array is over the limit of %d MiB", MAX_OBJECT_BYTES >> 20)
            ->type;
    return derive(c, (Type){TYPE_ARRAY, SIM_U64, 1, .to = of, .length = length, .is = of->is});
}

const Type *type_of_relation(const Compiler *c, const Type *type)
{
    if (type->lanes == 1)
        return c->int_type;
    SimType element = type->element == SIM_F32   ? SIM_I32
                      : type->element == SIM_F64 ? SIM_I64
                                                 : type->element & ~1U;
    return c->numbers[element][type->lanes];
}

uint32_t type_size(const Type *type)
{
    if (type->kind == TYPE_ARRAY)
        return type->length * type_size(type->to);
    if (type->kind == TYPE_RECORD)
        return type->record->size;
    if (type->kind == TYPE_VOID)
        return 0;
    return sim_type_size(type->element) * (uint32_t)(type->lanes == 3 ? 4 : type->lanes);
}

uint32_t type_alignment(const Type *type)
{
    uint32_t own = type->kind == TYPE_ARRAY    ? type_alignment(type->to)
                   : type->kind == TYPE_RECORD ? type->record->alignment
                                               : type_size(type);
    return type->alignment ? type->alignment : own ? own : 1;
}

const Type *type_innermost(const Type *type)
{
    while (type->kind == TYPE_ARRAY)
        type = type->to;
    return type;
}

bool type_same(const Type *a, const Type *b)
{
    if (a->kind != b->kind || a->element != b->element || a->lanes != b->lanes)
        return false;
    if (a->kind == TYPE_POINTER)
        return a->to->is.space == b->to->is.space && type_same(a->to, b->to);
    if (a->kind == TYPE_ARRAY)
        return (a->length == b->length || !a->length || !b->length) && type_same(a->to, b->to);
    if (a->kind == TYPE_IMAGE)
        return a->name == b->name && a->is.is_write_only == b->is.is_write_only;
    return a->record == b->record;
}

const char *type_text(Compiler *c, const Type *type)
{
    if (type->kind == TYPE_POINTER)
        return arena_printf(c->arena, "%s %s%s *", space_names[type->to->is.space],
                            type->to->is.is_const ? "const " : "", type_text(c, type->to));
    if (type->kind == TYPE_ARRAY)
        return arena_printf(c->arena, "array of %u %s", type->length, type_text(c, type->to));
    if (type->kind == TYPE_IMAGE)
        return arena_printf(c->arena, "%s_only %s", type->is.is_write_only ? "write" : "read",
                            type->name);
    return type->name;
}
