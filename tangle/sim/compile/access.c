/* What names a place: addresses, elements, members and parts of vectors. */
#include "compiler.h"

#include <ctype.h>

bool node_is_lvalue(const Node *node)
{
    while (node->kind == NODE_MEMBER || node->kind == NODE_SWIZZLE)
        node = node->a;
    return node->kind == NODE_VARIABLE || node->kind == NODE_DEREFERENCE;
}

Node *node_address(Compiler *c, const Token *at, Node *a)
{
    if (a->kind == NODE_SWIZZLE)
        return fail(c, at, "a part of a vector has no address");
    if (!node_is_lvalue(a))
        return fail(c, at, "this is a value, which has no address");
    if (a->kind == NODE_VARIABLE)
        a->symbol->is_addressed = true;
    return node_new(c, NODE_ADDRESS, at, type_pointer(c, a->type), a, NULL);
}

Node *node_dereference(Compiler *c, const Token *at, Node *a)
{
    a = node_value(c, a);
    if (a->type->kind != TYPE_POINTER)
        return fail(c, at, "'%s' needs a pointer or an array, but this is a '%s'", at->name->text,
                    type_text(c, a->type));
    if (type_size(a->type->to) == 0 && a->type->to->kind != TYPE_ARRAY)
        return fail(c, at, "a '%s' must be cast before it is used", type_text(c, a->type));
    return node_new(c, NODE_DEREFERENCE, at, a->type->to, a, NULL);
}

static const Type *part_type(Compiler *c, const Type *vector, int lanes)
{
    return type_qualify(c, c->numbers[vector->element][lanes], vector->is);
}

/* v[i] is not in the specification, but the compilers that drivers use allow it. */
static Node *vector_element(Compiler *c, const Token *at, Node *vector, Node *index)
{
    SimValue known[MAX_LANES];
    if (evaluate(c, index, known) && known[0].u < (uint64_t)vector->type->lanes) {
        Node *node = node_new(c, NODE_SWIZZLE, at, part_type(c, vector->type, 1), vector, NULL);
        node->picks[0] = (uint8_t)known[0].u;
        return node;
    }
    if (vector->kind == NODE_SWIZZLE || !node_is_lvalue(vector)) {
        const Type *copy = type_qualify(c, vector->type, (Qualifiers){.is_const = true});
        vector = node_temporary(c, at, copy, vector);
    }
    const Type *pointer = type_pointer(c, part_type(c, vector->type, 1));
    return node_index(c, at, node_convert(c, node_address(c, at, vector), pointer), index);
}

Node *node_index(Compiler *c, const Token *at, Node *a, Node *index)
{
    a = node_value(c, a);
    index = node_value(c, index);
    if (is_integer(a->type) && index->type->kind == TYPE_POINTER)
        return node_index(c, at, index, a);
    if (!is_integer(index->type))
        return fail(c, at, "an index must be an integer, not a '%s'", type_text(c, index->type));
    if (is_vector(a->type))
        return vector_element(c, at, a, index);
    return node_dereference(c, at,
                            a->type->kind == TYPE_POINTER ? node_binary(c, at, "+", a, index) : a);
}

/* Returns how many elements `name` picks, or 0 if it is no swizzle of such a vector. */
static int read_picks(const char *name, int lanes, uint8_t *picks)
{
    static const char *const halves[] = {"lo", "hi", "even", "odd"};
    int half = (lanes + 1) / 2;
    for (int which = 0; which < 4; which++) {
        if (strcmp(name, halves[which]) != 0)
            continue;
        for (int i = 0; i < half; i++)
            picks[i] = (uint8_t)(which < 2 ? which * half + i : 2 * i + which - 2);
        return half;
    }
    bool is_numbered = tolower((uint8_t)*name) == 's';
    const char *digits = is_numbered ? "0123456789abcdef" : "xyzw";
    int count = 0;
    for (name += is_numbered; *name; name++) {
        const char *digit = strchr(digits, is_numbered ? tolower((uint8_t)*name) : *name);
        if (!digit || digit - digits >= lanes || count == MAX_LANES)
            return 0;
        picks[count++] = (uint8_t)(digit - digits);
    }
    return count;
}

static Node *swizzle(Compiler *c, const Token *name, Node *a)
{
    Node *node = node_new(c, NODE_SWIZZLE, name, a->type, a, NULL);
    int count = read_picks(name->name->text, a->type->lanes, node->picks);
    if (!c->numbers[SIM_I8][count])
        return fail(c, name, "a '%s' has no part '.%s'", a->type->name, name->name->text);
    node->type = part_type(c, a->type, count);
    return node;
}

/* NULL if there is none. Members of an anonymous member count as the structure's own. */
static Node *find_member(Compiler *c, const Token *name, Node *a)
{
    const Record *record = a->type->record;
    for (uint32_t i = 0; i < record->members.count; i++) {
        const Member *member = &record->members.items[i];
        if (member->name && member->name != name->name)
            continue;
        Node *node =
            node_new(c, NODE_MEMBER, name, type_qualify(c, member->type, a->type->is), a, NULL);
        node->number = member->offset;
        node->alignment = member->alignment;
        if (!member->name)
            node = ++c->tokens_made > MAX_TOKENS ? NULL : find_member(c, name, node);
        if (node)
            return node;
    }
    return NULL;
}

Node *node_member(Compiler *c, const Token *name, Node *a)
{
    if (is_vector(a->type))
        return swizzle(c, name, a);
    if (a->type->kind == TYPE_POINTER)
        return fail(c, name, "this is a pointer; write ->%s, or [index].%s", name->name->text,
                    name->name->text);
    if (a->type->kind == TYPE_HALF)
        return node_value(c, a);
    Node *member = a->type->kind == TYPE_RECORD && !failed(c) ? find_member(c, name, a) : NULL;
    return member ? member
                  : fail(c, name, "a '%s' has no member '%s'", type_text(c, a->type),
                         name->name->text);
}
