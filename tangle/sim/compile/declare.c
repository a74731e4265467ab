/* Declarations of variables, types and functions, and OpenCL's rules on where each may stand. */
#include "compiler.h"

enum { FILE_SCOPE = 1, FUNCTION_SCOPE = 2 };

uint32_t object_of(Compiler *c, Symbol *variable)
{
    if (!variable->object && c->variables.count == SIM_MAX_VARIABLES)
        fail(c, variable->at, "this program is over the limit of %d arrays and strings",
             SIM_MAX_VARIABLES);
    if (!variable->object) {
        PUSH(c->arena, c->variables, (SimVariable){.name = variable->name});
        variable->object = c->variables.count;
    }
    const Type *type = variable->type, *inner = type_innermost(type), *row = type;
    while (row->kind == TYPE_ARRAY && row->to->kind == TYPE_ARRAY)
        row = row->to;
    SimVariable *entry = &c->variables.items[variable->object - 1];
    entry->space = type->is.space;
    entry->size = type_size(type);
    entry->element = inner->kind == TYPE_RECORD ? SIM_U8 : inner->element;
    entry->row = row == type ? 0 : type_size(row) / sim_type_size(entry->element);
    entry->alignment = type_alignment(type);
    if (variable->alignment > entry->alignment)
        entry->alignment = variable->alignment;
    return variable->object;
}

/* Units have their own copies of a structure, which can only be told apart by their sizes. */
static bool agree(const Type *a, const Type *b)
{
    if (a->kind == b->kind && a->to)
        return a->to->is.space == b->to->is.space && agree(a->to, b->to);
    if (a->kind == TYPE_RECORD && b->kind == TYPE_RECORD)
        return type_size(a) == type_size(b) || !type_size(a) || !type_size(b);
    return type_same(a, b);
}

/* The symbol that every declaration of a function, or of a variable outside one, shares. */
static Symbol *declare_shared(Compiler *c, SymbolKind kind, const Token *at, const Type *type,
                              const Specifiers *specifiers)
{
    Name *name = at->name;
    bool is_own = specifiers->is_static || specifiers->is_inline;
    Symbol *old = name->symbol && name->symbol->scope == FILE_SCOPE ? name->symbol
                  : is_own                                          ? NULL
                                                                    : name->external;
    if (old && old->kind == kind && agree(old->type, type)) {
        scope_bind(c, &name->symbol, old);
        return old;
    }
    if (old)
        fail(c, at, "'%s' has another type on line %d", name->text, old->at->line->number);
    Symbol *symbol = scope_declare(c, kind, at, type);
    if (!is_own)
        name->external = symbol;
    return symbol;
}

static void define(Compiler *c, Symbol *symbol, const Token *name)
{
    if (symbol->is_defined)
        fail(c, name, "redefinition of '%s', which line %d defines already", symbol->name,
             symbol->at->line->number);
    symbol->is_defined = true;
    symbol->at = name;
}

static void check_holdable(Compiler *c, const Token *at, const Type *type)
{
    if (type_innermost(type)->kind == TYPE_HALF)
        refuse(c, at, "half arithmetic (cl_khr_fp16); use vload_half and vstore_half");
    if (type_size(type) == 0)
        fail(c, at, "the size of '%s' is not known here", type_text(c, type));
}

/* ---- Variables ---- */

static void check_space(Compiler *c, const Token *name, const Type *type, const Specifiers *words)
{
    SimSpace space = type->is.space;
    if (type->kind == TYPE_IMAGE)
        fail(c, name, "an image can only be a parameter");
    if (!c->function && space != SIM_CONSTANT && type->kind != TYPE_SAMPLER)
        fail(c, name, "a variable outside any function must be in the 'constant' address space");
    if (!c->function)
        return;
    if (space == SIM_GLOBAL)
        fail(c, name, "a variable cannot be 'global'; only what a pointer points at can");
    if ((words->is_static || words->is_extern) && space != SIM_CONSTANT)
        fail(c, name, "in OpenCL C 1.2 a function's variables cannot be static or extern");
    if (space != SIM_PRIVATE && !c->function->is_kernel)
        fail(c, name, "only a kernel can declare a %s variable; pass a pointer to it",
             space_names[space]);
    if (space != SIM_PRIVATE && c->scope != FUNCTION_SCOPE)
        fail(c, name, "a %s variable must be declared in the kernel's outermost block",
             space_names[space]);
    if (space == SIM_LOCAL && is(peek(c), "="))
        fail(c, name,
             "a local variable cannot have an initializer; let one work-item set it, "
             "before a barrier");
}

static void remember_value(Compiler *c, Symbol *symbol, const Node *declaration)
{
    const Type *type = symbol->type;
    bool is_fixed = type->is.is_const || type->is.space == SIM_CONSTANT || !c->function;
    SimValue values[MAX_LANES];
    if (is_fixed && !is_aggregate(type) && declaration->list.count == 1 &&
        evaluate(c, declaration->list.items[0]->a, values)) {
        size_t size = (size_t)type->lanes * sizeof *values;
        symbol->values = memcpy(arena_alloc(c->arena, size), values, size);
    }
}

static void declare_variable(Compiler *c, Node *block, const Token *name, const Type *type,
                             const Specifiers *specifiers)
{
    check_space(c, name, type, specifiers);
    bool is_constant = type->is.space == SIM_CONSTANT || !c->function;
    if (is_constant)
        type = type_qualify(c, type, (Qualifiers){SIM_CONSTANT, true, .is_const = true});
    Symbol *symbol = c->function ? scope_declare(c, SYMBOL_VARIABLE, name, type)
                                 : declare_shared(c, SYMBOL_VARIABLE, name, type, specifiers);
    if (specifiers->is_extern && !is(peek(c), "="))
        return;
    define(c, symbol, name);
    symbol->type = type;
    symbol->alignment = specifiers->attributes.alignment;
    if (is_constant && !is(peek(c), "="))
        fail(c, name, "'%s' is constant, so it needs a value", symbol->name);
    Node *declaration = accept(c, "=") ? parse_initializer(c, symbol)
                                       : node_new(c, NODE_DECLARE, name, c->void_type, NULL, NULL);
    declaration->symbol = symbol;
    symbol->is_self_made = symbol->is_named;
    check_holdable(c, name, symbol->type);
    remember_value(c, symbol, declaration);
    if (is_constant)
        initialize_constant(c, declaration);
    else if (type->is.space == SIM_PRIVATE)
        node_add(c, block, declaration);
}

/* ---- Functions ---- */

static void check_kernel_parameter(Compiler *c, const Token *at, const Type *type)
{
    if (type->kind == TYPE_POINTER && type->to->is.space == SIM_PRIVATE)
        fail(c, at,
             "a kernel's pointer parameter needs an address space: put global, constant "
             "or local before its type");
    if (type->kind == TYPE_POINTER && type->to->kind == TYPE_POINTER)
        fail(c, at, "a kernel's parameter cannot be a pointer to a pointer");
    if (type->kind == TYPE_BOOL || type->kind == TYPE_EVENT ||
        (type->kind == TYPE_NUMBER && strchr(type->name, '_') && type_size(type) == 8))
        fail(c, at, "a kernel's parameter cannot be a '%s', whose size the host cannot know",
             type->name);
}

static Symbols parse_parameters(Compiler *c, bool of_kernel)
{
    Symbols parameters = {0};
    if (is(peek(c), "void") && is(peek(c) + 1, ")"))
        take(c);
    while (!failed(c) && !accept(c, ")")) {
        if (parameters.count > 0)
            expect(c, is(peek(c), "{") ? ")" : ",");
        if (is(peek(c), "...") || parameters.count == SIM_MAX_PARAMETERS)
            fail(c, peek(c), "a function has a fixed number of parameters, up to %d",
                 SIM_MAX_PARAMETERS);
        const Token *name = NULL, *first = peek(c);
        Specifiers specifiers = parse_specifiers(c);
        const Type *type = parse_declarator(c, specifiers.type, &name, &specifiers.attributes);
        if (type->kind == TYPE_ARRAY)
            type = type_pointer(c, type->to);
        const Token *at = name ? name : first;
        check_holdable(c, at, type);
        if (type->is.space != SIM_PRIVATE && type->kind != TYPE_IMAGE)
            fail(c, at, "a parameter cannot itself be '%s'; is a * missing before its name?",
                 space_names[type->is.space]);
        if (of_kernel)
            check_kernel_parameter(c, at, type);
        Symbol *parameter = scope_declare(c, SYMBOL_VARIABLE, name, type);
        parameter->is_defined = true;
        PUSH(c->arena, parameters, parameter);
    }
    return parameters;
}

static bool same_parameters(Symbols a, Symbols b)
{
    for (uint32_t i = 0; i < a.count && i < b.count; i++)
        if (!agree(a.items[i]->type, b.items[i]->type))
            return false;
    return a.count == b.count;
}

/* Returns whether it had a body. */
static bool declare_function(Compiler *c, const Token *first, const Token *name, const Type *result,
                             Specifiers *specifiers)
{
    if (specifiers->is_typedef)
        fail(c, name, "OpenCL C has no pointers to functions");
    if (specifiers->is_kernel && result->kind != TYPE_VOID)
        fail(c, name, "a kernel must return void; put its results in a global buffer");
    if (result->kind == TYPE_ARRAY)
        fail(c, name, "a function cannot return an array");
    if (result->kind != TYPE_VOID)
        check_holdable(c, name, result);
    Symbol *function = declare_shared(c, SYMBOL_FUNCTION, name, result, specifiers);
    uint32_t mark = scope_open(c);
    Symbols parameters = parse_parameters(c, specifiers->is_kernel);
    parse_attributes(c, &specifiers->attributes);
    if (function->first_token && !same_parameters(function->parameters, parameters))
        fail(c, name, "'%s' has other parameters on line %d; OpenCL C has no overloading",
             function->name, function->at->line->number);
    if (!function->is_defined) {
        function->parameters = parameters;
        function->first_token = first;
    }
    function->is_kernel |= specifiers->is_kernel;
    if (specifiers->attributes.group[0])
        memcpy(function->group, specifiers->attributes.group, sizeof function->group);
    bool has_body = is(peek(c), "{");
    if (has_body && c->function) {
        fail(c, name, "a function cannot be defined inside another; is a '}' missing above?");
    } else if (has_body) {
        define(c, function, name);
        c->function = function;
        function->body = parse_body(c);
        function->last_token = c->next - 1;
        c->function = NULL;
        if (function->is_kernel)
            PUSH(c->arena, c->kernels, function);
    }
    scope_close(c, mark);
    return has_body;
}

void parse_declaration(Compiler *c, Node *block)
{
    const Token *first = peek(c);
    Specifiers common = parse_specifiers(c);
    if (is(peek(c), ";") || is(peek(c), "=")) {
        if (c->next[-1].name->is_keyword)
            fail(c, c->next - 1, "'%s' is a keyword of OpenCL C; expected a name",
                 c->next[-1].name->text);
        expect(c, ";");
        return;
    }
    do {
        Specifiers specifiers = common;
        const Token *name = NULL;
        const Type *type = parse_declarator(c, common.type, &name, &specifiers.attributes);
        if (!name) {
            expect_name(c, "a variable");
        } else if (accept(c, "(")) {
            if (declare_function(c, first, name, type, &specifiers))
                return;
        } else if (specifiers.is_typedef) {
            Type *named = type_copy(c, type);
            if (specifiers.attributes.alignment)
                named->alignment = specifiers.attributes.alignment;
            if (named->kind == TYPE_RECORD)
                named->name = name->name->text;
            scope_declare(c, SYMBOL_TYPE, name, named);
        } else {
            declare_variable(c, block, name, type, &specifiers);
        }
    } while (accept(c, ","));
    expect(c, ";");
}

void parse_unit(Compiler *c)
{
    uint32_t mark = scope_open(c);
    while (peek(c)->kind != TOKEN_END) {
        if (is(peek(c), "}"))
            fail(c, peek(c), "this '}' closes nothing");
        if (!accept(c, ";"))
            parse_declaration(c, NULL);
    }
    scope_close(c, mark);
}
