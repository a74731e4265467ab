/* What the files that turn the tree into code share. */
#ifndef SIM_GENERATOR_H
#define SIM_GENERATOR_H

#include "compiler.h"

/* Until a kernel is finished nobody knows how many constants come first, so a register is one of
 * these marks and its number among its kind. */
enum { CONSTANT_REGISTER = 1 << 29, WORKING_REGISTER = 1 << 30 };

/* A register for each element, so that swizzles and literals cost nothing. */
typedef struct {
    uint32_t r[MAX_LANES];
} Value;

/* A function that is being inlined. */
typedef struct {
    Symbol *function;
    uint32_t first_label, exit_label;
    Value result;
} Frame;

/* Without a frame, it only folds: whatever would need an instruction sets `varies`. */
typedef struct {
    Compiler *c;
    Frame *frame;
    bool varies;
    int height;
    const Token *at; /* whose line the next instruction belongs to */
    uint32_t kernel; /* its number */
    LIST(SimInstruction) code;
    LIST(SimValue) constants;
    uint16_t *constant_slots; /* a hash table of their numbers, plus one */
    LIST(uint32_t) operands, labels, variables;
    uint32_t top, most; /* working registers, which are a stack */
    uint32_t last_label_at;
    Value old, right; /* of the compound assignment that is being combined */
} Generator;

/* emit.c */
void emit(Generator *g, SimInstruction instruction);
uint32_t emit_registers(Generator *g, int count);
Value value_at(uint32_t first, int count);
uint32_t emit_constant(Generator *g, SimValue value);
uint32_t emit_integer(Generator *g, int64_t number);
/* NULL unless the register holds a constant. */
const SimValue *constant_in(const Generator *g, uint32_t r);
/* Each gives a register with the result, and folds it if it can. */
uint32_t emit_operation(Generator *g, SimOpcode opcode, SimType type, uint32_t a, uint32_t b);
uint32_t emit_convert(Generator *g, uint32_t a, SimType from, SimType type);
uint32_t emit_bits(Generator *g, uint32_t a, SimType type);
uint32_t emit_offset(Generator *g, uint32_t pointer, uint32_t index, int64_t step);
uint32_t emit_select(Generator *g, uint32_t test, uint32_t chosen, uint32_t otherwise);
/* Copies as if all at once. Registers from `spare` up hold values that nothing else needs. */
void emit_moves(Generator *g, Value to, Value from, int count, uint32_t spare);
/* The value in fresh, consecutive registers. */
Value emit_copy(Generator *g, Value value, int count);
/* Emits an instruction with a list of operands, and gives the first of its `count` results. */
uint32_t emit_listed(Generator *g, SimInstruction instruction, const uint32_t *operands, int count);
uint32_t emit_label(Generator *g);
void emit_label_here(Generator *g, uint32_t label);

/* generate.c */
Value generate(Generator *g, const Node *node);
/* The same, where the value is not needed. */
void generate_effects(Generator *g, const Node *node);
/* Counts a node against the limits, and is false once there is no point in going on. */
bool generate_may_enter(Generator *g, const Node *node);
void generate_branch(Generator *g, const Node *test, bool when, uint32_t label);

/* locations.c */
typedef struct {
    const Type *type;
    bool in_memory;
    uint32_t address, alignment;
    Value parts; /* registers; or in memory, each element's index from the address */
} Location;
Location locate(Generator *g, const Node *node);
Location location_at(uint32_t address, const Type *type);
Value location_read(Generator *g, const Location *location);
void location_write(Generator *g, const Location *location, Value value, uint32_t spare);
/* Gives a variable its registers, unless it lives in memory. */
Location location_allot(Generator *g, Symbol *variable);

/* flow.c */
void generate_statement(Generator *g, const Node *node);
Value generate_call(Generator *g, const Node *call);
/* The body of a function whose parameters are in place. */
void generate_body(Generator *g, Symbol *function, Value result);

/* intrinsics.c */
Value generate_builtin(Generator *g, const Node *call);

#endif
