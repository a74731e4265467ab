/* Initializers, flattened into values and their offsets. Braces may be left out, as in C. */
#include "compiler.h"

typedef struct {
    Compiler *c;
    Node *declaration;
    Node *pending; /* a value that was read to see its type, and belongs to an inner member */
} Filler;

static void fill(Filler *f, const Type *type, uint32_t offset);

static bool is_designator(const Token *token)
{
    return is(token, ".") || is(token, "[");
}

static void add_part(Filler *f, Node *value, const Type *type, uint32_t offset)
{
    Node *part = node_new(f->c, NODE_PART, value->at, type, node_coerce(f->c, value, type), NULL);
    part->number = offset;
    node_add(f->c, f->declaration, part);
}

static bool is_string_for(const Type *type, const Token *token)
{
    return token->kind == TOKEN_STRING && type->kind == TYPE_ARRAY && is_integer(type->to) &&
           type_size(type->to) == 1;
}

/* Returns the string's length, with its NUL. */
static uint32_t fill_string(Filler *f, const Type *type, uint32_t offset)
{
    Compiler *c = f->c;
    const Node *string = parse_string(c);
    if (failed(c))
        return 1;
    const SimVariable text = c->variables.items[string->symbol->object - 1];
    if (type->length && text.size - 1 > type->length)
        fail(c, string->at, "this string is longer than its array");
    for (uint32_t i = 0; i < text.size && (!type->length || i < type->length); i++)
        add_part(f, node_integer(c, string->at, c->int_type, text.initial[i]), type->to,
                 offset + i);
    return text.size;
}

static uint32_t child_count(const Type *type)
{
    if (type->kind == TYPE_ARRAY)
        return type->length ? type->length : MAX_OBJECT_BYTES / type_size(type->to);
    return type->record->members.count;
}

static uint32_t parse_designator(Compiler *c, const Type *type)
{
    const Token *at = take(c);
    if (is(at, "[") && type->kind == TYPE_ARRAY) {
        int64_t index = parse_integer(c, "an element's index");
        expect(c, "]");
        if (index >= 0 && index < child_count(type))
            return (uint32_t)index;
    } else if (is(at, ".") && type->kind == TYPE_RECORD) {
        const Token *name = take(c);
        for (uint32_t i = 0; i < child_count(type); i++)
            if (type->record->members.items[i].name == name->name)
                return i;
    }
    fail(c, at, "'%s' has no such member or element", type_text(c, type));
    return 0;
}

/* A later initializer for a whole member replaces all of an earlier one. */
static void forget(Filler *f, uint32_t offset, uint32_t size)
{
    Nodes *parts = &f->declaration->list;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < parts->count; i++)
        if (parts->items[i]->number < offset || parts->items[i]->number >= offset + size)
            parts->items[kept++] = parts->items[i];
    parts->count = kept;
}

/* Fills members in order. Without braces of its own it stops when it is full, or at a designator,
 * which belongs to the list outside. Returns the number of elements that were reached. */
static uint32_t fill_members(Filler *f, const Type *type, uint32_t offset, bool has_braces)
{
    Compiler *c = f->c;
    uint32_t reached = 0;
    for (uint32_t index = 0; !failed(c) && (f->pending || !is(peek(c), "}"));) {
        bool is_named = !f->pending && is_designator(peek(c));
        if (is_named)
            index = parse_designator(c, type);
        if (index >= child_count(type))
            fail(c, peek(c), "there are more values than '%s' can hold", type_text(c, type));
        if (failed(c))
            break;
        const Member *member = type->record ? &type->record->members.items[index] : NULL;
        const Type *inner = member ? member->type : type->to;
        uint32_t at = offset + (member ? member->offset : index * type_size(inner));
        if (is_named && is_designator(peek(c)) && is_aggregate(inner)) {
            fill_members(f, inner, at, false);
        } else {
            if (is_named)
                expect(c, "=");
            if (index < reached && is(peek(c), "{"))
                forget(f, at, type_size(inner));
            fill(f, inner, at);
        }
        index = member && type->record->is_union ? child_count(type) : index + 1;
        reached = index > reached ? index : reached;
        bool is_over =
            index == child_count(type) || !is(peek(c), ",") || is_designator(peek(c) + 1);
        if ((is_over && !has_braces) || !accept(c, ","))
            break;
    }
    return reached;
}

static void fill_braced_value(Filler *f, const Type *type, uint32_t offset)
{
    Compiler *c = f->c;
    Node *vector = node_new(c, NODE_VECTOR, peek(c), type, NULL, NULL);
    int lanes = 0;
    while (!failed(c) && !is(peek(c), "}")) {
        Node *value = node_value(c, parse_assignment(c));
        int own = value->type->lanes;
        node_add(c, vector,
                 node_coerce(c, value, is_vector(type) ? c->numbers[type->element][own] : type));
        lanes += own;
        if (!accept(c, ","))
            break;
    }
    if (lanes == 0)
        add_part(f, node_integer(c, vector->at, c->int_type, 0), type, offset);
    else if (lanes != type->lanes)
        fail(c, vector->at, "'%s' needs %d values, not %d", type_text(c, type), type->lanes, lanes);
    else
        add_part(f, lanes == 1 ? vector->list.items[0] : vector, type, offset);
}

/* Returns the length that an array would need. */
static uint32_t fill_braced(Filler *f, const Type *type, uint32_t offset)
{
    Compiler *c = f->c;
    uint32_t length = 0;
    if (is_string_for(type, peek(c)))
        length = fill_string(f, type, offset);
    else if (is_aggregate(type))
        length = fill_members(f, type, offset, true);
    else
        fill_braced_value(f, type, offset);
    expect(c, "}");
    return length;
}

static void fill(Filler *f, const Type *type, uint32_t offset)
{
    Compiler *c = f->c;
    if (!descend(c, peek(c))) {
        f->pending = NULL;
    } else if (!f->pending && accept(c, "{")) {
        fill_braced(f, type, offset);
    } else if (!f->pending && is_string_for(type, peek(c))) {
        fill_string(f, type, offset);
    } else if (type->kind == TYPE_ARRAY) {
        fill_members(f, type, offset, false);
    } else {
        Node *value = f->pending ? f->pending : parse_assignment(c);
        bool is_for_member = type->kind == TYPE_RECORD && !type_same(value->type, type);
        f->pending = is_for_member ? value : NULL;
        if (is_for_member)
            fill_members(f, type, offset, false);
        else
            add_part(f, value, type, offset);
    }
    ascend(c);
}

Node *parse_initializer(Compiler *c, Symbol *variable)
{
    const Type *type = variable->type;
    Filler f = {c, node_new(c, NODE_DECLARE, variable->at, c->void_type, NULL, NULL), NULL};
    f.declaration->symbol = variable;
    f.declaration->when = true;
    uint32_t length = 0;
    if (type->kind == TYPE_RECORD && !type->record->is_complete)
        fail(c, variable->at, "the size of '%s' is not known here", type_text(c, type));
    else if (accept(c, "{"))
        length = fill_braced(&f, type, 0);
    else if (is_string_for(type, peek(c)))
        length = fill_string(&f, type, 0);
    else if (type->kind == TYPE_ARRAY)
        fail(c, peek(c), "an array's values go in braces, as in {1, 2, 3}");
    else
        add_part(&f, parse_assignment(c), type, 0);
    if (type->kind == TYPE_ARRAY && type->length == 0)
        variable->type = type_array(c, type->to, length);
    return f.declaration;
}

void initialize_constant(Compiler *c, const Node *declaration)
{
    if (failed(c))
        return;
    c->source_bytes += type_size(declaration->symbol->type) / 8;
    if (c->source_bytes > SIM_MAX_SOURCE_BYTES) {
        fail(c, declaration->at, "this program has too much constant data");
        return;
    }
    uint8_t *bytes = arena_alloc(c->arena, type_size(declaration->symbol->type));
    for (uint32_t i = 0; i < declaration->list.count; i++) {
        const Node *part = declaration->list.items[i];
        SimValue values[MAX_LANES];
        if (is_aggregate(part->type) || !evaluate(c, part->a, values)) {
            fail(c, part->at, "the value of a constant must be known when compiling");
            return;
        }
        size_t size = sim_type_size(part->type->element);
        for (int lane = 0; lane < part->type->lanes; lane++)
            memcpy(bytes + part->number + (size_t)lane * size, &values[lane], size);
    }
    uint32_t object = object_of(c, declaration->symbol);
    c->variables.items[object - 1].initial = bytes;
}
