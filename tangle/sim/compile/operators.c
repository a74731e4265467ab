/* The types of operators' operands and results. */
#include "compiler.h"

typedef enum { ON_NUMBERS, ON_INTEGERS, SHIFTING, COMPARING } Family;

static const struct {
    const char *mark;
    SimOpcode opcode;
    Family family;
} operators[] = {{"+", SIM_ADD, ON_NUMBERS},        {"-", SIM_SUBTRACT, ON_NUMBERS},
                 {"*", SIM_MULTIPLY, ON_NUMBERS},   {"/", SIM_DIVIDE, ON_NUMBERS},
                 {"%", SIM_REMAINDER, ON_INTEGERS}, {"&", SIM_AND, ON_INTEGERS},
                 {"|", SIM_OR, ON_INTEGERS},        {"^", SIM_XOR, ON_INTEGERS},
                 {"<<", SIM_SHIFT_LEFT, SHIFTING},  {">>", SIM_SHIFT_RIGHT, SHIFTING},
                 {"==", SIM_EQUAL, COMPARING},      {"!=", SIM_NOT_EQUAL, COMPARING},
                 {"<", SIM_LESS, COMPARING},        {"<=", SIM_LESS_EQUAL, COMPARING},
                 {">", SIM_LESS, COMPARING},        {">=", SIM_LESS_EQUAL, COMPARING}};

const Type *type_promoted(const Compiler *c, const Type *type)
{
    return type->lanes == 1 && type->element < SIM_I32 ? c->int_type
                                                       : c->numbers[type->element][type->lanes];
}

/* SimType lists the types by rank, so the usual arithmetic conversion takes the later one. */
static const Type *common_type(Compiler *c, const Token *at, const Type *a, const Type *b)
{
    if (a->lanes == 1 && b->lanes == 1)
        return type_promoted(c, a->element > b->element ? a : b);
    const Type *vector = a->lanes > 1 ? a : b, *other = a->lanes > 1 ? b : a;
    if (other->lanes > 1 && !type_same(a, b))
        fail(c, at, "a '%s' and a '%s' cannot be combined; convert one, as with convert_%s()",
             a->name, b->name, a->name);
    if (other->kind != TYPE_BOOL && other->element > vector->element)
        fail(c, at, "a '%s' does not fit the elements of a '%s'; %s", other->name, vector->name,
             other->element == SIM_F64 && vector->element == SIM_F32
                 ? "a float constant ends in f, as in 0.5f"
                 : "cast it");
    return c->numbers[vector->element][vector->lanes];
}

static Node *operation(Compiler *c, const Token *at, SimOpcode opcode, const Type *type, Node *a,
                       Node *b)
{
    Node *node = node_new(c, NODE_BINARY, at, type, a, b);
    node->opcode = opcode;
    return node;
}

static Node *fail_on_operands(Compiler *c, const Token *at, const Node *a, const Node *b)
{
    bool is_real_remainder = *at->name->text == '%' && is_arithmetic(a->type);
    return fail(c, at, "'%s' cannot be used on a '%s' and a '%s'%s", at->name->text,
                type_text(c, a->type), type_text(c, b->type),
                is_real_remainder ? "; use fmod()" : "");
}

/* A pointer to void steps by bytes, as it does in the compilers that drivers use. */
static int64_t step_of(Compiler *c, const Token *at, const Type *pointer)
{
    if (type_size(pointer->to) == 0 && pointer->to->kind != TYPE_VOID)
        fail(c, at, "the size of '%s' is not known here", type_text(c, pointer->to));
    return type_size(pointer->to) ? type_size(pointer->to) : 1;
}

static Node *pointer_operation(Compiler *c, const Token *at, SimOpcode opcode, Node *a, Node *b)
{
    if (opcode == SIM_ADD && is_integer(a->type))
        return pointer_operation(c, at, opcode, b, a);
    if ((opcode == SIM_ADD || opcode == SIM_SUBTRACT) && is_integer(b->type)) {
        Node *node = node_new(c, NODE_OFFSET, at, a->type, a, b);
        node->number = step_of(c, at, a->type) * (opcode == SIM_ADD ? 1 : -1);
        return node;
    }
    const Type *wide = c->numbers[SIM_I64][1];
    if (opcode == SIM_SUBTRACT && type_same(a->type, b->type))
        return operation(
            c, at, SIM_DIVIDE, wide,
            operation(c, at, opcode, wide, node_convert(c, a, wide), node_convert(c, b, wide)),
            node_integer(c, at, wide, step_of(c, at, a->type)));
    if (opcode < SIM_EQUAL)
        return fail_on_operands(c, at, a, b);
    const Type *type = a->type->kind == TYPE_POINTER && !node_is_null(c, a) ? a->type : b->type;
    if (type->kind != TYPE_POINTER)
        type = a->type;
    return operation(c, at, opcode, c->int_type, node_coerce(c, a, type), node_coerce(c, b, type));
}

static Node *logical(Compiler *c, const Token *at, bool both, Node *a, Node *b)
{
    if (!is_vector(a->type) && !is_vector(b->type))
        return node_new(c, both ? NODE_AND : NODE_OR, at, c->int_type, node_condition(c, a),
                        node_condition(c, b));
    if (!is_arithmetic(a->type) || !is_arithmetic(b->type))
        return fail_on_operands(c, at, a, b);
    const Type *type = common_type(c, at, a->type, b->type), *result = type_of_relation(c, type);
    Node *zero = node_convert(c, node_integer(c, at, c->int_type, 0), type);
    return operation(c, at, both ? SIM_AND : SIM_OR, result,
                     operation(c, at, SIM_NOT_EQUAL, result, node_convert(c, a, type), zero),
                     operation(c, at, SIM_NOT_EQUAL, result, node_convert(c, b, type), zero));
}

static Node *number_operation(Compiler *c, const Token *at, size_t row, Node *a, Node *b)
{
    Family family = operators[row].family;
    bool has_real = a->type->element >= SIM_F32 || b->type->element >= SIM_F32;
    if (!is_arithmetic(a->type) || !is_arithmetic(b->type) ||
        (has_real && (family == ON_INTEGERS || family == SHIFTING)) ||
        (family == SHIFTING && is_vector(b->type) && a->type->lanes != b->type->lanes))
        return fail_on_operands(c, at, a, b);
    const Type *type =
        family == SHIFTING ? type_promoted(c, a->type) : common_type(c, at, a->type, b->type);
    return operation(c, at, operators[row].opcode,
                     family == COMPARING ? type_of_relation(c, type) : type,
                     node_convert(c, a, type), node_convert(c, b, type));
}

Node *node_binary(Compiler *c, const Token *at, const char *operator, Node * a, Node *b)
{
    a = node_value(c, a);
    b = node_value(c, b);
    size_t row = 0;
    while (row < COUNT(operators) && strcmp(operators[row].mark, operator) != 0)
        row++;
    if (row == COUNT(operators))
        return logical(c, at, *operator== '&', a, b);
    Node *node = a->type->kind == TYPE_POINTER || b->type->kind == TYPE_POINTER
                     ? pointer_operation(c, at, operators[row].opcode, a, b)
                     : number_operation(c, at, row, a, b);
    node->is_swapped = operators[row].family == COMPARING && *operator== '>';
    return node;
}

Node *node_unary(Compiler *c, const Token *at, Node *a)
{
    a = node_value(c, a);
    if (is(at, "!") && (is_arithmetic(a->type) || a->type->kind == TYPE_POINTER))
        return operation(c, at, SIM_EQUAL, type_of_relation(c, a->type), a,
                         node_convert(c, node_integer(c, at, c->int_type, 0), a->type));
    if (!is_arithmetic(a->type) || (is(at, "~") && a->type->element >= SIM_F32))
        return fail(c, at, "'%s' cannot be used on a '%s'", at->name->text, type_text(c, a->type));
    const Type *type = type_promoted(c, a->type);
    if (is(at, "~"))
        return operation(c, at, SIM_XOR, type, node_convert(c, a, type),
                         node_convert(c, node_integer(c, at, c->int_type, -1), type));
    return node_new(c, is(at, "-") ? NODE_NEGATE : NODE_CONVERT, at, type, node_convert(c, a, type),
                    NULL);
}

static const Type *type_of_choice(Compiler *c, const Token *at, const Node *a, const Node *b)
{
    if (is_arithmetic(a->type) && is_arithmetic(b->type))
        return common_type(c, at, a->type, b->type);
    bool takes_second =
        b->type->kind == TYPE_VOID || (b->type->kind == TYPE_POINTER && node_is_null(c, a));
    return takes_second ? b->type : a->type;
}

Node *node_choice(Compiler *c, const Token *at, Node *a, Node *b, Node *otherwise)
{
    a = node_value(c, a);
    b = node_value(c, b);
    otherwise = node_value(c, otherwise);
    const Type *type = type_of_choice(c, at, b, otherwise);
    if (is_vector(a->type)) {
        if (is_scalar(type))
            type = c->numbers[type_same(b->type, otherwise->type) ? b->type->element
                                                                  : type->element][a->type->lanes];
        if (a->type->element >= SIM_F32 || !is_vector(type) || type->lanes != a->type->lanes ||
            type_size(type) != type_size(a->type))
            return fail(c, at, "a '%s' cannot choose between values of '%s'", a->type->name,
                        type_text(c, type));
    } else {
        a = node_condition(c, a);
    }
    Node *node = node_new(c, NODE_CHOICE, at, type, a, node_cast(c, at, b, type));
    node->c = node_cast(c, at, otherwise, type);
    if (node->c->height >= node->height)
        node->height = node->c->height + 1;
    return node;
}

static void check_writable(Compiler *c, const Token *at, const Node *a)
{
    const char *name = a->kind == NODE_VARIABLE ? a->symbol->name : NULL;
    if (!node_is_lvalue(a))
        fail(c, at, "the left of '%s' is a value, which cannot be assigned to%s", at->name->text,
             is(at, "=") ? "; to compare, write ==" : "");
    else if (a->type->kind == TYPE_ARRAY)
        fail(c, at, "an array cannot be assigned to; assign each element");
    else if (a->type->is.is_const || a->type->is.space == SIM_CONSTANT)
        fail(c, at, "%s is read-only: it is declared '%s'",
             name ? arena_printf(c->arena, "'%s'", name) : "what this points at",
             a->type->is.space == SIM_CONSTANT ? "constant" : "const");
    for (int i = 0; a->kind == NODE_SWIZZLE && i < a->type->lanes; i++)
        if (memchr(a->picks, a->picks[i], (size_t)i))
            fail(c, at, "this would assign to one element twice");
}

/* Without `b`, this is ++ or --. */
Node *node_assign(Compiler *c, const Token *at, Node *a, Node *b)
{
    check_writable(c, at, a);
    if (is(at, "="))
        return node_new(c, NODE_ASSIGN, at, a->type, a, node_coerce(c, b, a->type));
    const char *mark = at->name->text;
    b = b ? node_value(c, b) : node_integer(c, at, c->numbers[SIM_I8][1], 1);
    Node *node = node_new(c, NODE_ASSIGN, at, a->type, a, b);
    Node *combined = node_binary(c, at, arena_copy(c->arena, mark, strlen(mark) - 1),
                                 node_new(c, NODE_OLD, at, a->type, NULL, NULL),
                                 node_new(c, NODE_RIGHT, at, b->type, NULL, NULL));
    node->c = node_coerce(c, combined, a->type);
    return node;
}
