/* Makes nodes, and converts between types by OpenCL's rules. */
#include "compiler.h"

static void rise_above(Compiler *c, Node *node, const Node *child)
{
    if (child && child->height >= node->height)
        node->height = child->height + 1;
    if (node->height > MAX_HEIGHT && !failed(c))
        fail(c, node->at, "this expression is over the limit of %d operations deep", MAX_HEIGHT);
}

Node *node_new(Compiler *c, NodeKind kind, const Token *at, const Type *type, Node *a, Node *b)
{
    Node *node = NEW(c->arena, Node);
    *node = (Node){.kind = kind, .at = at, .type = type, .a = a, .b = b};
    rise_above(c, node, a);
    rise_above(c, node, b);
    return node;
}

void node_add(Compiler *c, Node *node, Node *item)
{
    PUSH(c->arena, node->list, item);
    rise_above(c, node, item);
}

Node *node_integer(Compiler *c, const Token *at, const Type *type, int64_t number)
{
    Node *node = node_new(c, NODE_CONSTANT, at, type, NULL, NULL);
    node->value = sim_value_of_bits((uint64_t)number, type->element);
    return node;
}

Node *node_variable(Compiler *c, const Token *at, Symbol *symbol)
{
    Node *node = node_new(c, NODE_VARIABLE, at, symbol->type, NULL, NULL);
    node->symbol = symbol;
    return node;
}

Node *node_temporary(Compiler *c, const Token *at, const Type *type, Node *value)
{
    const Qualifiers in_private = {SIM_PRIVATE, .has_space = true};
    Symbol *symbol = scope_declare(c, SYMBOL_VARIABLE, NULL, type_qualify(c, type, in_private));
    symbol->at = at;
    symbol->is_defined = true;
    Node *declaration = node_new(c, NODE_DECLARE, at, c->void_type, NULL, NULL);
    declaration->symbol = symbol;
    declaration->when = value != NULL;
    if (value)
        node_add(c, declaration,
                 node_new(c, NODE_PART, at, type, node_coerce(c, value, type), NULL));
    Node *node = node_new(c, NODE_VARIABLE, at, symbol->type, declaration, NULL);
    node->symbol = symbol;
    return node;
}

Node *node_value(Compiler *c, Node *node)
{
    if (node->type->kind == TYPE_ARRAY)
        return node_new(c, NODE_ADDRESS, node->at, type_pointer(c, node->type->to), node, NULL);
    if (node->type->kind == TYPE_HALF)
        return refuse(c, node->at, "half arithmetic (cl_khr_fp16); use vload_half and vstore_half");
    return node;
}

Node *node_condition(Compiler *c, Node *node)
{
    node = node_value(c, node);
    if (is_vector(node->type))
        return fail(c, node->at, "a vector cannot be a condition; use any() or all()");
    if (!is_scalar(node->type) && node->type->kind != TYPE_POINTER)
        return fail(c, node->at, "a '%s' cannot be a condition", type_text(c, node->type));
    return node->type->element >= SIM_F32 ? node_convert(c, node, c->bool_type) : node;
}

Node *node_convert(Compiler *c, Node *node, const Type *type)
{
    if (type_same(node->type, type) && type->kind != TYPE_POINTER)
        return node;
    return node_new(c, NODE_CONVERT, node->at, type, node, NULL);
}

bool node_is_null(Compiler *c, const Node *node)
{
    SimValue values[MAX_LANES];
    bool is_void_pointer = node->type->kind == TYPE_POINTER && node->type->to->kind == TYPE_VOID;
    return (is_integer(node->type) || is_void_pointer) && evaluate(c, node, values) && !values[0].u;
}

static Node *convert_pointer(Compiler *c, const Token *at, Node *node, const Type *type)
{
    if (node->type->to->is.space != type->to->is.space && !node_is_null(c, node))
        return fail(c, at,
                    "a '%s' cannot become a '%s': that changes the address space of the "
                    "pointer",
                    type_text(c, node->type), type_text(c, type));
    return node_convert(c, node, type);
}

static Node *fail_to_convert(Compiler *c, const Token *at, const Type *from, const Type *to)
{
    if (is_vector(from) && is_vector(to) && from->lanes == to->lanes)
        return fail(c, at, "a '%s' does not become a '%s' by itself or by a cast; use convert_%s()",
                    from->name, to->name, to->name);
    const char *cure = from->kind == TYPE_POINTER && is_arithmetic(to) ? "; is an [index] missing?"
                       : to->kind == TYPE_POINTER && type_same(from, to->to) ? "; is an & missing?"
                                                                             : "";
    return fail(c, at, "expected a '%s' here, but this is a '%s'%s", type_text(c, to),
                type_text(c, from), cure);
}

Node *node_coerce(Compiler *c, Node *node, const Type *type)
{
    node = node_value(c, node);
    const Type *from = node->type;
    if (from->kind == TYPE_POINTER && type->kind == TYPE_POINTER)
        return convert_pointer(c, node->at, node, type);
    bool from_zero = type->kind == TYPE_POINTER || type->kind == TYPE_EVENT;
    if ((type_same(from, type) && type->kind != TYPE_VOID) ||
        (is_scalar(from) && is_arithmetic(type)) ||
        (from->kind == TYPE_POINTER && type->kind == TYPE_BOOL) ||
        (is_integer(from) && type->kind == TYPE_SAMPLER) || (from_zero && node_is_null(c, node)))
        return node_convert(c, node, type);
    if (type->kind == TYPE_HALF)
        return refuse(c, node->at, "half arithmetic (cl_khr_fp16); use vload_half and vstore_half");
    return fail_to_convert(c, node->at, from, type);
}

Node *node_cast(Compiler *c, const Token *at, Node *node, const Type *type)
{
    node = node_value(c, node);
    const Type *from = node->type;
    /* A bool that is cast to a vector fills it with -1, as a comparison would. */
    if (from->kind == TYPE_BOOL && is_vector(type) && type->element < SIM_F32)
        node = node_new(c, NODE_NEGATE, at, c->int_type, node_convert(c, node, c->int_type), NULL);
    if (type->kind != TYPE_VOID && !(is_integer(from) && type->kind == TYPE_POINTER) &&
        !(from->kind == TYPE_POINTER && is_integer(type)))
        node = node_coerce(c, node, type);
    return failed(c) ? node : node_new(c, NODE_CONVERT, at, type, node, NULL);
}
