/* The compiler: source to tokens, tokens to a typed tree, and the tree to the code in code.h.
 *
 * Only the first error is reported. After it the tokens end and every builder returns some valid
 * node, so that the parser unwinds by itself: WebAssembly has no longjmp. */
#ifndef SIM_COMPILER_H
#define SIM_COMPILER_H

#include "../arena.h"
#include "../library/library.h"
#include "../sim.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_TOKENS = 1 << 21, /* read or made by macros */
    MAX_NESTING = 200,    /* of brackets, blocks, macros and includes */
    MAX_HEIGHT = 1000,    /* of an expression's tree, with calls inlined */
    MAX_OBJECT_BYTES = 16 << 20,
    MAX_LANES = 16,
    NAME_BUCKETS = 1 << 12
};

typedef struct Macro Macro;
typedef struct Symbol Symbol;
typedef struct Type Type;
typedef struct Node Node;

/* ---- Tokens ---- */

/* A spelling, kept once, with whatever it means just now. */
typedef struct Name {
    const char *text;
    struct Name *next;
    Macro *macro;
    Symbol *symbol, *tag;
    Symbol *external; /* shared by all the units */
    bool is_expanding, is_keyword, is_included_once;
} Name;

typedef struct {
    const char *file;
    int number;
    const char *start;
    uint32_t place; /* its index among the program's places plus one, once it has code */
} Line;

typedef enum {
    TOKEN_END,
    TOKEN_WORD,
    TOKEN_NUMBER,
    TOKEN_CHARACTER,
    TOKEN_STRING,
    TOKEN_MARK,
    TOKEN_STRAY,    /* an error, unless a directive leaves it out */
    TOKEN_MACRO_END /* only among the preprocessor's pending tokens */
} TokenKind;

typedef struct {
    uint8_t kind;
    bool starts_line, after_space;
    bool is_painted; /* met inside its own macro, so never to be expanded */
    int column;
    Name *name;
    Line *line;
} Token;

typedef LIST(Token) Tokens;

typedef struct {
    const char *at;
    Line *line;
    bool starts_line;
} Cursor;

static inline bool is(const Token *token, const char *spelling)
{
    return *token->name->text == *spelling && strcmp(token->name->text, spelling) == 0;
}

/* ---- Types and symbols ---- */

typedef enum {
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_NUMBER, /* a scalar or a vector */
    TYPE_HALF,   /* only to be pointed at */
    TYPE_POINTER,
    TYPE_ARRAY,
    TYPE_RECORD,
    TYPE_IMAGE,
    TYPE_SAMPLER,
    TYPE_EVENT
} TypeKind;

typedef struct {
    Name *name; /* NULL for an anonymous structure or union */
    const Type *type;
    uint32_t offset, alignment;
} Member;

typedef struct {
    LIST(Member) members;
    uint32_t size, alignment;
    bool is_union, is_complete, is_begun;
} Record;

typedef struct {
    SimSpace space;
    bool has_space, is_const, is_volatile, is_restrict, is_write_only;
} Qualifiers;

struct Type {
    TypeKind kind;
    SimType element;
    int lanes;          /* the registers that a value takes; a structure's value is its address */
    const char *name;   /* except of a pointer or an array */
    const Type *to;     /* of a pointer or an array */
    uint32_t length;    /* of an array, or 0 if it is not known; the coordinates of an image */
    uint32_t alignment; /* if an attribute raised it */
    int depth;          /* of the types inside it */
    Record *record;
    Qualifiers is;
};

typedef struct {
    uint32_t alignment;
    uint32_t group[3];
    bool is_packed;
} Attributes;

/* What a declaration says before its first name. */
typedef struct {
    const Type *type;
    Attributes attributes;
    bool is_typedef, is_static, is_extern, is_inline, is_kernel;
} Specifiers;

typedef enum { SYMBOL_VARIABLE, SYMBOL_FUNCTION, SYMBOL_TYPE, SYMBOL_ENUMERATOR } SymbolKind;

typedef LIST(Symbol *) Symbols;
typedef LIST(Node *) Nodes;

struct Symbol {
    SymbolKind kind;
    const Token *at;
    const char *name;
    const Type *type; /* that a function returns */
    int scope;
    bool is_defined;

    const SimValue *values; /* if they are known while compiling */
    bool is_named, is_addressed;
    bool is_self_made; /* its initializer names it */
    uint32_t alignment;
    uint32_t object;  /* see code.h; 0 until it needs one */
    uint32_t first;   /* register, while its function is being generated */
    uint32_t used_by; /* the last kernel that listed it, from 1 */

    Symbols parameters;
    Node *body;
    const Token *first_token, *last_token;
    const char *text;
    uint32_t label_count;
    uint32_t group[3];
    bool is_kernel, is_being_inlined;
};

/* ---- The tree. Conversions are explicit in it, and all control flow is labels and jumps. ---- */

typedef enum {
    NODE_CONSTANT, /* value */
    NODE_VARIABLE, /* symbol, after the declaration `a` if it is a temporary */
    NODE_DEREFERENCE,
    NODE_ADDRESS,
    NODE_MEMBER,  /* of a, at the offset `number`, with `alignment` */
    NODE_SWIZZLE, /* the elements `picks` of a */
    NODE_CONVERT,
    NODE_VECTOR, /* of all the elements in `list` */
    NODE_OFFSET, /* the pointer a, moved by b times `number` bytes */
    NODE_BINARY, /* a `opcode` b, which have one type unless it is a shift */
    NODE_NEGATE,
    NODE_AND,
    NODE_OR,
    NODE_CHOICE, /* a ? b : c */
    NODE_COMMA,
    NODE_ASSIGN, /* a = b, or a = c where c combines NODE_OLD and NODE_RIGHT; see gives_old */
    NODE_OLD,
    NODE_RIGHT,
    NODE_CALL,    /* of `symbol` with `list`; a structure is returned in the variable `a` */
    NODE_BUILTIN, /* `builtin` with `list`, where the signature's T is `generic` */

    NODE_BLOCK,   /* list; its variables end with it */
    NODE_DECLARE, /* symbol, with a NODE_PART in `list` for each value; `when` it has an initializer
                   */
    NODE_PART,    /* a, at the offset `number` */
    NODE_LABEL,   /* number */
    NODE_JUMP,    /* to the label `number`; if there is an a, only when its truth is `when` */
    NODE_RETURN
} NodeKind;

struct Node {
    NodeKind kind;
    const Token *at;
    const Type *type;
    Node *a, *b, *c;
    Nodes list;
    Symbol *symbol;
    const Builtin *builtin;
    const Type *generic;
    SimValue value;
    int64_t number;
    uint32_t alignment;
    int height;
    SimOpcode opcode;
    uint8_t picks[MAX_LANES];
    bool gives_old, when;
    bool is_swapped; /* b `opcode` a, though a is still worked out first */
};

/* ---- The compiler ---- */

typedef struct {
    Symbol **slot;
    Symbol *hidden;
} Binding;

typedef struct {
    Arena *arena;
    const SimSource *source;
    SimBuildStatus status;
    Text log, spelling;
    Name *names[NAME_BUCKETS];
    size_t source_bytes, tokens_made;
    int nesting;

    LIST(const char *) include_folders;
    bool single_constants; /* -cl-single-precision-constant */
    bool in_condition;     /* of an #if, where every integer has 64 bits */

    const Token *next;
    Token end;
    const Type *numbers[SIM_F64 + 1][MAX_LANES + 1];
    const Type *void_type, *bool_type, *int_type, *size_type, *sampler_type, *event_type;
    LIST(Binding) bindings;
    int scope;
    Symbol *function;
    struct Flow *flow;

    Symbols kernels;
    LIST(SimVariable) variables;
    LIST(SimPlace) places;
    size_t work; /* nodes that were generated */
} Compiler;

static inline bool failed(const Compiler *c)
{
    return c->status != SIM_BUILT;
}

/* errors.c. Each returns a node that stands for whatever could not be built. */
Node *fail(Compiler *c, const Token *at, const char *format, ...) SIM_PRINTF(3);
/* For what is valid elsewhere: "the simulator does not support WHAT". */
Node *refuse(Compiler *c, const Token *at, const char *what);
Node *fail_undeclared(Compiler *c, const Token *name);
void fail_stray(Compiler *c, const Token *token);
/* Counts a level of recursion, and is false if that is one too many. Call ascend in any case. */
bool descend(Compiler *c, const Token *at);
void ascend(Compiler *c);

/* lex.c */
Name *intern(Compiler *c, const char *text, size_t length);
Name *name_of(Compiler *c, const char *text);
Cursor lex_begin(Compiler *c, const char *file, const char *text);
/* With `within_line`, the line's end is a TOKEN_END and is not passed. */
Token lex(Compiler *c, Cursor *cursor, bool within_line);

/* macros.c */
typedef struct {
    Compiler *c;
    Tokens pending; /* the next one is last */
    Token (*read)(void *data);
    void *data;
} Expander;
void macro_define(Compiler *c, Tokens line, const Token *directive);
Token macro_next(Expander *expander);
Tokens macro_expand_all(Compiler *c, Tokens tokens);

/* preprocess.c: the unit's tokens, of which the last is a TOKEN_END. */
const Token *preprocess(Compiler *c, const char *definitions, const char *text);

/* options.c: the directives that stand for the predefined macros and these options. */
const char *options_read(Compiler *c, const char *options);

/* tokens.c: the parser's view of them, and scopes. */
const Token *peek(const Compiler *c);
const Token *take(Compiler *c);
bool accept(Compiler *c, const char *spelling);
void expect(Compiler *c, const char *spelling);
const Token *expect_name(Compiler *c, const char *of_what);
/* Passes the rest of a bracket that has been opened. */
void skip_brackets(Compiler *c);
uint32_t scope_open(Compiler *c);
void scope_close(Compiler *c, uint32_t mark);
void scope_bind(Compiler *c, Symbol **slot, Symbol *symbol);
/* `name` may be NULL, for a symbol that nothing can name. */
Symbol *scope_declare(Compiler *c, SymbolKind kind, const Token *name, const Type *type);

/* types.c */
void types_declare(Compiler *c);
Type *type_copy(Compiler *c, const Type *type);
const Type *type_qualify(Compiler *c, const Type *type, Qualifiers more);
const Type *type_pointer(Compiler *c, const Type *to);
const Type *type_array(Compiler *c, const Type *of, uint32_t length);
/* What a comparison of two of these gives. */
const Type *type_of_relation(const Compiler *c, const Type *type);
uint32_t type_size(const Type *type); /* 0 if it is incomplete */
uint32_t type_alignment(const Type *type);
const Type *type_innermost(const Type *type); /* of arrays */
bool type_same(const Type *a, const Type *b); /* apart from their own qualifiers */
const char *type_text(Compiler *c, const Type *type);
extern const char *const space_names[];

static inline bool is_arithmetic(const Type *type)
{
    return type->kind == TYPE_NUMBER || type->kind == TYPE_BOOL;
}

static inline bool is_scalar(const Type *type)
{
    return is_arithmetic(type) && type->lanes == 1;
}

static inline bool is_integer(const Type *type)
{
    return is_scalar(type) && type->element < SIM_F32;
}

static inline bool is_vector(const Type *type)
{
    return type->kind == TYPE_NUMBER && type->lanes > 1;
}

static inline bool is_aggregate(const Type *type)
{
    return type->kind == TYPE_ARRAY || type->kind == TYPE_RECORD;
}

/* specifiers.c */
void keywords_declare(Compiler *c);
bool starts_type(const Token *token);
Specifiers parse_specifiers(Compiler *c);
void parse_attributes(Compiler *c, Attributes *attributes);
/* `*name` stays NULL for an abstract declarator. */
const Type *parse_declarator(Compiler *c, const Type *type, const Token **name,
                             Attributes *attributes);
const Type *parse_type_name(Compiler *c);

/* records.c */
const Type *parse_record(Compiler *c, bool is_union);
const Type *parse_enum(Compiler *c);

/* declare.c */
void parse_unit(Compiler *c);
/* Adds a NODE_DECLARE to `block` for each variable that needs one. */
void parse_declaration(Compiler *c, Node *block);
/* The object of a variable that lives in memory. */
uint32_t object_of(Compiler *c, Symbol *variable);

/* initialize.c: a NODE_DECLARE. An array of unknown length gets its length. */
Node *parse_initializer(Compiler *c, Symbol *variable);
/* Puts the values of a variable in constant memory into its object. */
void initialize_constant(Compiler *c, const Node *declaration);

/* statement.c */
Node *parse_body(Compiler *c);

/* expression.c */
Node *parse_expression(Compiler *c);
Node *parse_assignment(Compiler *c);
int64_t parse_integer(Compiler *c, const char *what);

/* literals.c */
Node *parse_number(Compiler *c);
Node *parse_character(Compiler *c);
Node *parse_string(Compiler *c);

/* nodes.c: nodes, and the conversions between types. */
Node *node_new(Compiler *c, NodeKind kind, const Token *at, const Type *type, Node *a, Node *b);
void node_add(Compiler *c, Node *node, Node *item);
Node *node_integer(Compiler *c, const Token *at, const Type *type, int64_t number);
Node *node_variable(Compiler *c, const Token *at, Symbol *symbol);
/* A nameless private variable that starts as `value`, or unset if that is NULL. */
Node *node_temporary(Compiler *c, const Token *at, const Type *type, Node *value);
/* An operand as its value: an array becomes a pointer. */
Node *node_value(Compiler *c, Node *node);
Node *node_condition(Compiler *c, Node *node);
Node *node_convert(Compiler *c, Node *node, const Type *type); /* unchecked */
Node *node_coerce(Compiler *c, Node *node, const Type *type);  /* as assignment does */
Node *node_cast(Compiler *c, const Token *at, Node *node, const Type *type);
bool node_is_null(Compiler *c, const Node *node);

/* operators.c. `at` is the operator. */
const Type *type_promoted(const Compiler *c, const Type *type);
Node *node_unary(Compiler *c, const Token *at, Node *a);
Node *node_binary(Compiler *c, const Token *at, const char *operator, Node * a, Node *b);
Node *node_choice(Compiler *c, const Token *at, Node *a, Node *b, Node *otherwise);
Node *node_assign(Compiler *c, const Token *at, Node *a, Node *b);

/* access.c */
bool node_is_lvalue(const Node *node);
Node *node_address(Compiler *c, const Token *at, Node *a);
Node *node_dereference(Compiler *c, const Token *at, Node *a);
Node *node_index(Compiler *c, const Token *at, Node *a, Node *index);
Node *node_member(Compiler *c, const Token *name, Node *a);

/* builtins.c */
bool builtin_exists(Compiler *c, const char *name);
Node *node_builtin(Compiler *c, const Token *name, Nodes arguments);
/* The tables, each of which ends with a row that has no name. The last is NULL. */
extern const Builtin *const builtin_tables[];

/* print.c */
Node *node_printf(Compiler *c, const Token *name, Nodes arguments);

/* generate.c */
/* Whether the node's value is known now. `values` has room for MAX_LANES. */
bool evaluate(Compiler *c, const Node *node, SimValue *values);

/* kernel.c */
SimKernel generate_kernel(Compiler *c, Symbol *kernel, uint32_t number);

#endif
