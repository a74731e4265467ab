/* printf. Its format is a literal, so it is checked here and cut into pieces, each of which is
 * plain text or one conversion with an argument of just the right type. */
#include "compiler.h"

enum { MAX_FIELD = 999 };

static void add_piece(Compiler *c, Node *call, const char *format, Node *argument)
{
    Node *piece = node_new(c, NODE_PART, call->at, c->void_type, argument, NULL);
    Builtin *row = NEW(c->arena, Builtin);
    row->name = format;
    piece->builtin = row;
    node_add(c, call, piece);
}

/* Reads a length, and returns the signed integer of that size, or -1 if there is none. */
static int read_length(const char **format)
{
    static const struct {
        const char *letters;
        int type;
    } lengths[] = {{"hh", SIM_I8},  {"hl", SIM_I32}, {"h", SIM_I16},
                   {"ll", SIM_I64}, {"l", SIM_I64},  {"z", SIM_I64}};
    for (size_t i = 0; i < COUNT(lengths); i++) {
        if (strncmp(*format, lengths[i].letters, strlen(lengths[i].letters)) == 0) {
            *format += strlen(lengths[i].letters);
            return lengths[i].type;
        }
    }
    return -1;
}

/* NULL if the argument does not suit the conversion. */
static Node *printable(Compiler *c, Node *argument, char letter, int length, long lanes)
{
    const Type *type = argument->type;
    if (letter == 's' || letter == 'p')
        return type->kind == TYPE_POINTER ? argument : NULL;
    bool wants_real = strchr("fFeEgGaA", letter);
    if (!is_arithmetic(type) || type->lanes != lanes || wants_real != (type->element >= SIM_F32))
        return NULL;
    if (wants_real)
        return node_convert(c, argument, c->numbers[SIM_F64][lanes]);
    if (length < 0)
        length = lanes > 1 ? (int)(type->element & ~1U) : SIM_I32;
    return node_convert(c, argument, c->numbers[length + !strchr("dic", letter)][lanes]);
}

/* Returns the rest of the format. */
static const char *add_conversion(Compiler *c, Node *call, const char *start, Node *argument)
{
    char *at = (char *)start + 1;
    at += strspn(at, "-+ #0");
    long width = *at > '0' && *at <= '9' ? strtol(at, &at, 10) : 0, precision = 0;
    if (*at == '.' && *++at >= '0' && *at <= '9')
        precision = strtol(at, &at, 10);
    int flags = (int)(at - start);
    long lanes = *at == 'v' ? strtol(at + 1, &at, 10) : 1;
    const char *rest = at;
    int length = read_length(&rest);
    char letter = *rest;
    if (!letter || !strchr("diouxXfFeEgGaAcsp", letter) || width > MAX_FIELD ||
        precision > MAX_FIELD) {
        fail(c, call->at, "printf has no conversion '%.*s'", (int)(rest - start) + 1, start);
        return "";
    }
    Node *value = argument ? printable(c, argument, letter, length, lanes) : NULL;
    if (!value)
        fail(c, argument ? argument->at : call->at, "printf's '%.*s' is given %s",
             (int)(rest - start) + 1, start,
             argument ? arena_printf(c->arena, "a '%s'", type_text(c, argument->type))
                      : "no value");
    add_piece(c, call,
              letter == 'p' ? "%#llx"
                            : arena_printf(c->arena, "%.*s%s%c", flags, start,
                                           strchr("diouxX", letter) ? "ll" : "", letter),
              value);
    return rest + 1;
}

Node *node_printf(Compiler *c, const Token *name, Nodes arguments)
{
    static const Builtin printing = {.name = "printf", .form = FORM_PRINT};
    SimValue address[MAX_LANES];
    bool is_known = arguments.count > 0 && arguments.items[0]->type->kind == TYPE_POINTER &&
                    evaluate(c, arguments.items[0], address);
    uint32_t object = is_known ? (uint32_t)(address[0].u >> SIM_OBJECT_SHIFT) : 0;
    if (!object || object > c->variables.count || address[0].u != sim_pointer(object, 0) ||
        !c->variables.items[object - 1].initial)
        return fail(c, name, "printf's first argument must be a string in double quotes");
    const SimVariable *text = &c->variables.items[object - 1];
    const char *format = arena_copy(c->arena, (const char *)text->initial, text->size);
    Node *call = node_new(c, NODE_BUILTIN, name, c->int_type, NULL, NULL);
    call->builtin = &printing;
    for (uint32_t next = 1; *format && !failed(c);) {
        bool is_escaped = strncmp(format, "%%", 2) == 0;
        size_t plain = is_escaped ? 1 : strcspn(format, "%");
        if (plain > 0)
            add_piece(c, call, arena_copy(c->arena, format, plain), NULL);
        format = plain > 0
                     ? format + plain + is_escaped
                     : add_conversion(c, call, format,
                                      next < arguments.count ? arguments.items[next++] : NULL);
    }
    return call;
}
