/* Finds the one version of a built-in function that a call means. As in the compilers that drivers
 * use, it must fit each argument at least as well as every other version does. */
#include "compiler.h"

enum { MAX_ARGUMENTS = 5 };
typedef enum { FIT_EXACT, FIT_PROMOTED, FIT_CONVERTED, FIT_WIDENED, FIT_NOT } Fit;

typedef struct {
    const Builtin *row;
    const char *signature;
    const Type *generic;
    const Type *parameters[MAX_ARGUMENTS];
    Fit fits[MAX_ARGUMENTS];
} Version;

typedef struct {
    Compiler *c;
    Nodes arguments;
    const Type *named; /* X */
    LIST(Version) versions;
    int arity; /* of some version */
    bool has_arity;
} Search;

/* ---- Functions whose names spell their types ---- */

static bool skip(const char **text, const char *start)
{
    bool has = strncmp(*text, start, strlen(start)) == 0;
    *text += has ? strlen(start) : 0;
    return has;
}

static uint8_t read_rounding(const char **text, Rounding otherwise)
{
    static const char *const suffixes[] = {"_rte", "_rtz", "_rtp", "_rtn"};
    for (uint8_t rounding = 0; rounding < (uint8_t)COUNT(suffixes); rounding++)
        if (skip(text, suffixes[rounding]))
            return rounding;
    return otherwise;
}

static const Type *read_type(const Compiler *c, const char **text)
{
    size_t length = strcspn(*text, "_");
    for (SimType element = 0; element <= SIM_F64; element++)
        for (int lanes = 1; lanes <= MAX_LANES; lanes++) {
            const Type *type = c->numbers[element][lanes];
            if (type && strlen(type->name) == length && skip(text, type->name))
                return type;
        }
    return NULL;
}

static bool read_transfer(const Compiler *c, const char *name, Builtin *row)
{
    bool loads = skip(&name, "vload");
    if (!loads && !skip(&name, "vstore"))
        return false;
    row->variant = skip(&name, "a_half")  ? IN_HALVES | ALIGNED
                   : skip(&name, "_half") ? IN_HALVES
                                          : 0;
    long lanes = *name > '0' && *name <= '9' ? strtol(name, (char **)&name, 10) : 0;
    if (lanes == 1 || lanes > MAX_LANES || (lanes ? !c->numbers[SIM_I8][lanes] : !row->variant))
        return false;
    row->form = loads ? FORM_LOAD : FORM_STORE;
    row->signatures = row->variant ? (loads ? "Tzh" : "vTzH") : loads ? "Tzp" : "vTzw";
    row->types = WIDE(lanes ? lanes : 1) | (!row->variant ? NUMBERS : loads ? OF(SIM_F32) : REALS);
    if (!loads && row->variant)
        row->variant |= read_rounding(&name, ROUND_EVEN);
    return !*name;
}

static bool read_name(const Compiler *c, const char *name, Builtin *row, const Type **named)
{
    *row = (Builtin){.name = name, .signatures = "XT", .types = NUMBERS | ANY_WIDTH};
    if (skip(&name, "as_")) {
        row->form = FORM_REINTERPRET;
        return (*named = read_type(c, &name)) && !*name;
    }
    if (!skip(&name, "convert_"))
        return read_transfer(c, name, row);
    if (!(*named = read_type(c, &name)))
        return false;
    bool to_integer = (*named)->element < SIM_F32;
    row->form = FORM_CONVERT;
    row->types = NUMBERS | WIDE((*named)->lanes);
    row->variant = to_integer && skip(&name, "_sat") ? SATURATE : 0;
    row->variant |= read_rounding(&name, to_integer ? ROUND_ZERO : ROUND_EVEN);
    return !*name;
}

bool builtin_exists(Compiler *c, const char *name)
{
    for (const Builtin *const *table = builtin_tables; *table; table++)
        for (const Builtin *row = *table; row->name; row++)
            if (strcmp(row->name, name) == 0)
                return true;
    const Type *named = NULL;
    return strcmp(name, "printf") == 0 || read_name(c, name, &(Builtin){0}, &named);
}

/* ---- Signatures ---- */

static bool pointer_fits(const Compiler *c, char letter, const Type *generic, const Type *to)
{
    SimSpace space = to->is.space;
    if (strchr("PQwAH", letter) && (space == SIM_CONSTANT || to->is.is_const))
        return false;
    if ((letter == 'A' && space == SIM_PRIVATE) || (letter == 'g' && space != SIM_GLOBAL) ||
        (letter == 'l' && space != SIM_LOCAL))
        return false;
    if (letter == 'h' || letter == 'H')
        return to->kind == TYPE_VOID || (to->lanes == 1 && type_size(to) == 2 && !is_aggregate(to));
    return type_same(to, letter == 'E'                    ? c->event_type
                         : letter == 'Q'                  ? c->numbers[SIM_I32][generic->lanes]
                         : letter == 'p' || letter == 'w' ? c->numbers[generic->element][1]
                                                          : generic);
}

static const Type *coordinates_of(const Compiler *c, const Type *image, SimType element,
                                  bool is_size)
{
    bool is_flat = is_size && strstr(image->name, "array");
    return c->numbers[element][image->length == 3 && !is_flat ? 4 : image->length];
}

/* NULL if this argument rules the version out. For the result there is no argument. */
static const Type *type_of_letter(const Search *search, char letter, const Type *generic,
                                  const Type *given)
{
    const Compiler *c = search->c;
    SimType element = generic->element;
    SimType as_signed = type_of_relation(c, c->numbers[element][2])->element;
    const Nodes *arguments = &search->arguments;
    const Type *first = arguments->count ? arguments->items[0]->type : c->void_type;
    int mask = arguments->count ? arguments->items[arguments->count - 1]->type->lanes : 0;
    if (given && strchr("PQpwAglhHE", letter))
        return given->kind == TYPE_POINTER && pointer_fits(c, letter, generic, given->to) ? given
                                                                                          : NULL;
    if (given && strchr("xyY", letter))
        return given->kind == TYPE_IMAGE && letter != (given->is.is_write_only ? 'x' : 'y') ? given
                                                                                            : NULL;
    if (letter == 'c' || letter == 'd')
        return first && first->kind == TYPE_IMAGE
                   ? coordinates_of(c, first, letter == 'c' ? SIM_I32 : SIM_F32, !given)
                   : NULL;
    if (letter == 'K' || letter == 'k')
        return WIDE(mask) & POWERS ? c->numbers[letter == 'K' ? as_signed + 1 : element][mask]
                                   : NULL;
    const char *letters = "TtUSWIRXviuzme";
    const Type *types[] = {generic,
                           c->numbers[element][1],
                           c->numbers[as_signed + 1][generic->lanes],
                           c->numbers[as_signed][generic->lanes],
                           c->numbers[element < SIM_I64 ? element + 2 : element][generic->lanes],
                           c->numbers[SIM_I32][generic->lanes],
                           type_of_relation(c, generic),
                           search->named,
                           c->void_type,
                           c->int_type,
                           c->numbers[SIM_U32][1],
                           c->size_type,
                           c->sampler_type,
                           c->event_type};
    return types[strchr(letters, letter) - letters];
}

static Fit fit_of(Compiler *c, const Node *argument, const Type *wanted)
{
    const Type *given = argument->type;
    if (!wanted || type_same(given, wanted))
        return wanted ? FIT_EXACT : FIT_NOT;
    if (wanted->kind == TYPE_SAMPLER || wanted->kind == TYPE_EVENT)
        return (wanted->kind == TYPE_EVENT ? node_is_null(c, argument) : is_integer(given))
                   ? FIT_CONVERTED
                   : FIT_NOT;
    if (!is_scalar(given) || wanted->kind != TYPE_NUMBER)
        return FIT_NOT;
    if (wanted->lanes > 1)
        return FIT_WIDENED;
    bool is_promoted =
        given->element == SIM_F32 ? wanted->element == SIM_F64 : type_promoted(c, given) == wanted;
    return is_promoted ? FIT_PROMOTED : FIT_CONVERTED;
}

static void try_version(Search *search, const Builtin *row, const char *signature,
                        const Type *generic)
{
    Version version = {row, signature, generic, {0}, {0}};
    for (uint32_t i = 0; i < search->arguments.count; i++) {
        const Node *argument = search->arguments.items[i];
        version.parameters[i] = type_of_letter(search, signature[i + 1], generic, argument->type);
        version.fits[i] = fit_of(search->c, argument, version.parameters[i]);
        if (version.fits[i] == FIT_NOT)
            return;
    }
    PUSH(search->c->arena, search->versions, version);
}

static void try_row(Search *search, const Builtin *row)
{
    for (const char *signature = row->signatures; *signature;) {
        search->arity = (int)strcspn(signature, " ") - 1;
        bool has_arity = search->arity == (int)search->arguments.count;
        search->has_arity |= has_arity;
        for (SimType element = 0; has_arity && element <= SIM_F64; element++)
            for (int lanes = 1; lanes <= MAX_LANES; lanes++)
                if (row->types & OF(element) && row->types & WIDE(lanes))
                    try_version(search, row, signature, search->c->numbers[element][lanes]);
        signature += search->arity + 1;
        signature += *signature == ' ';
    }
}

static bool beats(const Version *a, const Version *b, uint32_t count)
{
    bool is_better = false, is_same = true;
    for (uint32_t i = 0; i < count; i++) {
        if (a->fits[i] > b->fits[i])
            return false;
        is_better |= a->fits[i] < b->fits[i];
        is_same &= type_same(a->parameters[i], b->parameters[i]);
    }
    return is_better || is_same;
}

static const Version *best_version(const Search *search)
{
    const Version *best = search->versions.items, *end = best + search->versions.count;
    for (const Version *other = best; other < end; other++)
        if (beats(other, best, search->arguments.count))
            best = other;
    for (const Version *other = search->versions.items; other < end; other++)
        if (!beats(best, other, search->arguments.count))
            return NULL;
    return best;
}

static Node *fail_to_choose(const Search *search, const Token *name)
{
    Compiler *c = search->c;
    const char *text = name->name->text, *given = "";
    if (!search->has_arity)
        return fail(c, name, "'%s' takes %d argument%s, but is given %u", text, search->arity,
                    search->arity == 1 ? "" : "s", search->arguments.count);
    for (uint32_t i = 0; i < search->arguments.count; i++)
        given = arena_printf(c->arena, "%s%s%s", given, i ? ", " : "",
                             type_text(c, search->arguments.items[i]->type));
    if (search->versions.count > 0)
        return fail(c, name,
                    "the call to '%s' is ambiguous for (%s); cast the arguments to the "
                    "one type that is meant, and end a float constant in f",
                    text, given);
    return fail(c, name, "no version of '%s' takes (%s)%s", text, given,
                strncmp(text, "atom", 4) == 0
                    ? "; it works on an int or a uint in global or local memory"
                    : "");
}

Node *node_builtin(Compiler *c, const Token *name, Nodes arguments)
{
    if (is(name, "printf"))
        return node_printf(c, name, arguments);
    Search search = {.c = c, .arguments = arguments};
    Builtin spelt;
    if (read_name(c, name->name->text, &spelt, &search.named))
        try_row(&search, memcpy(NEW(c->arena, Builtin), &spelt, sizeof spelt));
    for (const Builtin *const *table = builtin_tables; *table; table++)
        for (const Builtin *row = *table; row->name; row++)
            if (is(name, row->name))
                try_row(&search, row);
    const Version *best = search.versions.count ? best_version(&search) : NULL;
    if (!best)
        return fail_to_choose(&search, name);
    const Type *type = type_of_letter(&search, *best->signature, best->generic, NULL);
    if (best->row->form == FORM_REINTERPRET && type_size(type) != type_size(best->generic))
        return fail(c, name, "'%s' needs a value of %u bytes, but a '%s' has %u", best->row->name,
                    type_size(type), best->generic->name, type_size(best->generic));
    Node *call = node_new(c, NODE_BUILTIN, name, type, NULL, NULL);
    call->builtin = best->row;
    call->generic = best->generic;
    for (uint32_t i = 0; i < arguments.count; i++)
        node_add(c, call, node_convert(c, arguments.items[i], best->parameters[i]));
    return call;
}
