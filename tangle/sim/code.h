/* The code that the compiler makes and the machine runs.
 *
 * A kernel is one flat list of instructions: every call is inlined, and a vector lives in
 * consecutive registers, one element in each. The machine always runs the work-items of a warp that
 * are at the lowest instruction, so those that part at a branch meet again where the paths join,
 * provided that code is laid out in the order of the source and a loop jumps back at its very end.
 *
 * Nothing is optimized that touches global or local memory: each access in the source is one LOAD,
 * STORE or COPY, which is what makes the costs those of the text. */
#ifndef SIM_CODE_H
#define SIM_CODE_H

#include "arena.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A bool is a SIM_U8 that holds 0 or 1. Pointers, size_t, images, samplers and events are SIM_U64.
 * A half in memory is a SIM_U16. */
typedef enum {
    SIM_I8,
    SIM_U8,
    SIM_I16,
    SIM_U16,
    SIM_I32,
    SIM_U32,
    SIM_I64,
    SIM_U64,
    SIM_F32,
    SIM_F64
} SimType;

static inline unsigned sim_type_size(SimType type)
{
    return type >= SIM_F32 ? 4U << (type - SIM_F32) : 1U << (type / 2);
}

static inline bool sim_type_is_signed(SimType type)
{
    return type < SIM_F32 && type % 2 == 0;
}

/* One work-item's share of a register. An integer is always extended to 64 bits, by its sign if it
 * has one. The half of `u` that a float leaves over holds anything. */
typedef union {
    uint64_t u;
    int64_t i;
    float f;
    double d;
} SimValue;

/* The value of `type` that has these low bits. */
static inline SimValue sim_value_of_bits(uint64_t bits, SimType type)
{
    unsigned spare = 64 - 8 * sim_type_size(type);
    if (sim_type_is_signed(type))
        return (SimValue){.i = (int64_t)(bits << spare) >> spare};
    return (SimValue){.u = bits << spare >> spare};
}

/* ---- Memory ---- */

typedef enum { SIM_PRIVATE, SIM_LOCAL, SIM_GLOBAL, SIM_CONSTANT } SimSpace;

/* A pointer names its object in the top 16 bits, so an access is checked against the very array
 * that it came from. Its offset starts halfway up the rest and may go below zero. NULL is 0.
 * Object i + 1 is the program's variable i; a launch's arguments come after those. */
enum { SIM_OBJECT_SHIFT = 48 };

static inline uint64_t sim_pointer(uint32_t object, int64_t offset)
{
    uint64_t span = (uint64_t)1 << SIM_OBJECT_SHIFT;
    return object * span + span / 2 + (uint64_t)offset;
}

/* A pointer moved by `index` steps. One that would stray into another object's numbers stops
 * short, so a wild index is still out of bounds of its own array. */
static inline uint64_t sim_moved(uint64_t pointer, int64_t index, int64_t step)
{
    uint64_t moved = pointer + (uint64_t)index * (uint64_t)step;
    bool is_near = (uint64_t)index + ((uint64_t)1 << 36) < (uint64_t)1 << 37;
    return is_near && !((moved ^ pointer) >> SIM_OBJECT_SHIFT)
               ? moved
               : sim_pointer((uint32_t)(pointer >> SIM_OBJECT_SHIFT), (int64_t)1 << 46);
}

/* Whatever needs an address: local and constant variables, string literals, and the private arrays,
 * structures and variables that cannot stay in registers. One for each declaration. */
typedef struct {
    const char *name;
    SimSpace space;
    uint32_t size;
    SimType element; /* of the innermost scalar; SIM_U8 for a structure */
    uint32_t row;    /* scalars in the last dimension, of an array with several; else 0 */
    uint32_t alignment;
    const uint8_t *initial; /* of a constant */
} SimVariable;

/* ---- Instructions ---- */

/* Reads `in`, the instruction's operands, and fills `out` with its `count` results. */
typedef struct SimInstruction SimInstruction;
typedef void SimFunction(SimValue *out, const SimValue *in, const SimInstruction *instruction);

/* d, a, b and c are registers. "The operands" are the b registers listed from operands[a] on. */
typedef enum {
    SIM_MOVE,  /* d = a, for `count` registers */
    SIM_UNSET, /* `count` registers from d hold nothing yet; `name` is their variable's */

    /* d = a OP b, in `type`, which is at least 32 bits wide. Integers wrap. A shift's count is
     * taken modulo the width. */
    SIM_ADD,
    SIM_SUBTRACT,
    SIM_MULTIPLY,
    SIM_DIVIDE,
    SIM_REMAINDER,
    SIM_AND,
    SIM_OR,
    SIM_XOR,
    SIM_SHIFT_LEFT,
    SIM_SHIFT_RIGHT,
    /* The same, for any `type`; d is 0 or 1. */
    SIM_EQUAL,
    SIM_NOT_EQUAL,
    SIM_LESS,
    SIM_LESS_EQUAL,

    SIM_NEGATE,  /* d = -a, as for SIM_ADD */
    SIM_CONVERT, /* d = (type)a, where a is a `from`; a float too large for an integer saturates */
    SIM_BITS,    /* d = sim_value_of_bits(a, type) */
    SIM_SELECT,  /* d = c ? a : b, where c is an integer; the one not chosen may be unset */
    SIM_OFFSET,  /* d = sim_moved(a, b, number) */
    SIM_CALL,    /* `count` registers from d = function(the operands), at most 16 from 48 */
    SIM_QUERY,   /* d = the SimQuery `variant`, for dimension a where it takes one */

    /* `count` elements of `type`, at the address a, which is a multiple of `number`. Unset bytes
     * pass through registers without a finding until they are used. */
    SIM_LOAD,   /* into the registers from d; `variant` is 1 if it is volatile */
    SIM_STORE,  /* from the registers from b */
    SIM_COPY,   /* `number` bytes from address b to address a */
    SIM_ZERO,   /* the private variable whose object is `number` is all zeros */
    SIM_FORGET, /* that variable holds nothing: its declaration was reached again */
    SIM_ATOMIC, /* d = *a, and *a = the SimAtomic `variant` of it and b; cmpxchg expects c */

    SIM_JUMP,        /* to instruction `number` */
    SIM_JUMP_IF,     /* the same, if the integer a is not 0 */
    SIM_JUMP_UNLESS, /* the same, if it is 0 */
    SIM_RETURN,      /* the work-item has finished; the last instruction is one */
    SIM_BARRIER,     /* a holds the SIM_FENCE flags; `variant` is 1 for a sub-group's barrier */

    SIM_SUB_GROUP,  /* d = the SimExchange `variant` of every lane's a, in `type`; b names a lane */
    SIM_ASYNC_COPY, /* d = an event. The operands: to, from, elements, the stride on the global side
                     * in elements, an event to share or 0. An element has `number` bytes. */
    SIM_WAIT,       /* for the a events, of 8 bytes each, at address b */

    SIM_IMAGE_READ,  /* 4 registers from d, of `type`. The operands: image, sampler, and `count`
                      * coordinates of type `from`. Without a sampler, pass 0. */
    SIM_IMAGE_WRITE, /* the operands: image, 4 values of `type`, and `count` integer coordinates */
    SIM_IMAGE_QUERY, /* d = the SimImageQuery `variant` of image a */

    SIM_PRINT /* One piece of a printf: plain text in `name` if there are no operands; otherwise
               * `name` is C's conversion for each of them, as a long long, an int for %c, a double
               * or a string. `variant` is 1 on a call's last piece. */
} SimOpcode;

enum { SIM_FENCE_LOCAL = 1, SIM_FENCE_GLOBAL = 2 };

typedef enum {
    SIM_WORK_DIM,
    SIM_GLOBAL_SIZE,
    SIM_GLOBAL_ID,
    SIM_LOCAL_SIZE,
    SIM_LOCAL_ID,
    SIM_NUM_GROUPS,
    SIM_GROUP_ID,
    SIM_GLOBAL_OFFSET,
    SIM_SUB_GROUP_SIZE,
    SIM_MAX_SUB_GROUP_SIZE,
    SIM_NUM_SUB_GROUPS,
    SIM_SUB_GROUP_ID,
    SIM_SUB_GROUP_LOCAL_ID
} SimQuery;

typedef enum {
    SIM_ATOMIC_ADD,
    SIM_ATOMIC_SUB,
    SIM_ATOMIC_XCHG,
    SIM_ATOMIC_CMPXCHG,
    SIM_ATOMIC_MIN,
    SIM_ATOMIC_MAX,
    SIM_ATOMIC_AND,
    SIM_ATOMIC_OR,
    SIM_ATOMIC_XOR
} SimAtomic;

/* sub_group_all and _any are a reduction of 0s and 1s. For the first three, `number` is a SimFold.
 * All lanes must call these, except SIM_SHUFFLE, where only the lane that is read must. */
typedef enum {
    SIM_REDUCE,
    SIM_SCAN_INCLUSIVE,
    SIM_SCAN_EXCLUSIVE,
    SIM_BROADCAST,
    SIM_SHUFFLE /* a lane that is not there gives an unset value */
} SimExchange;
typedef enum { SIM_FOLD_ADD, SIM_FOLD_MIN, SIM_FOLD_MAX } SimFold;

typedef enum {
    SIM_IMAGE_WIDTH,
    SIM_IMAGE_HEIGHT,
    SIM_IMAGE_DEPTH,
    SIM_IMAGE_LAYERS,
    SIM_IMAGE_DATA_TYPE,
    SIM_IMAGE_ORDER
} SimImageQuery;

/* A sampler is these bits, which are also the values of OpenCL C's CLK_ constants. */
enum {
    SIM_SAMPLER_NORMALIZED = 1,
    SIM_SAMPLER_CLAMP_TO_EDGE = 2,
    SIM_SAMPLER_CLAMP = 4,
    SIM_SAMPLER_REPEAT = 6,
    SIM_SAMPLER_MIRRORED_REPEAT = 8,
    SIM_SAMPLER_ADDRESS_MASK = 14,
    SIM_SAMPLER_NEAREST = 16,
    SIM_SAMPLER_LINEAR = 32
};

struct SimInstruction {
    uint8_t opcode;  /* SimOpcode */
    uint8_t type;    /* SimType */
    uint8_t from;    /* SimType */
    uint8_t count;   /* 1 unless the opcode says otherwise */
    uint8_t variant; /* a SIM_CALL's function may use this and `from` as it likes */
    uint32_t d, a, b, c;
    uint32_t place; /* an index into the program's places */
    union {
        int64_t number;
        SimFunction *function;
        const char *name;
    };
};

/* ---- Programs ---- */

/* A line of source, as #line directives name it. Each appears once in a program. Code from a macro
 * belongs to the line that uses the macro. */
typedef struct {
    const char *file;
    int line;
    const char *text;          /* from the start of that line on */
    int function_first;        /* the first line of the function around it */
    const char *function_text; /* all of that function's lines, shared among its places */
} SimPlace;

typedef enum {
    SIM_PARAMETER_VALUE,
    SIM_PARAMETER_STRUCTURE,
    SIM_PARAMETER_POINTER,
    SIM_PARAMETER_IMAGE,
    SIM_PARAMETER_SAMPLER
} SimParameterKind;

/* Each work-item starts with the argument in `count` registers from `first`. A structure is put in
 * the private variable whose object is `first` instead. */
typedef struct {
    const char *name;
    const char *type_name; /* as clGetKernelArgInfo gives it: "float4*", "image2d_t" */
    SimParameterKind kind;
    SimSpace space;  /* that a pointer points into */
    SimType element; /* the scalar of a value, or of what is pointed at; SIM_U8 for a structure */
    uint32_t count;
    uint32_t size; /* that clSetKernelArg must pass, for a value or a structure */
    uint32_t first;
    bool is_const, is_restrict, is_volatile;
    bool is_write_only; /* of an image */
} SimParameter;

typedef struct {
    const char *name;
    const SimParameter *parameters;
    uint32_t parameter_count;
    uint32_t required_group[3]; /* zeros without reqd_work_group_size */
    const SimInstruction *code;
    uint32_t code_length;
    const uint32_t *operands;
    /* Registers 0 to constant_count - 1 hold `constants` and are never written. */
    const SimValue *constants;
    uint32_t constant_count;
    uint32_t register_count;
    const uint32_t *variables; /* the objects of the local and private ones that it uses */
    uint32_t variable_count;
} SimKernel;

typedef struct {
    const SimKernel *kernels;
    uint32_t kernel_count;
    const SimVariable *variables;
    uint32_t variable_count;
    const SimPlace *places;
    uint32_t place_count;
    Arena arena; /* holds all of it */
} SimProgram;

/* The compiler refuses a program past these. */
enum {
    SIM_MAX_SOURCE_BYTES = 4 << 20,
    SIM_MAX_INSTRUCTIONS = 1 << 20, /* of one kernel, with calls inlined */
    SIM_MAX_REGISTERS = 1 << 14,
    SIM_MAX_VARIABLES = 60000,
    SIM_MAX_PARAMETERS = 256,
    SIM_MAX_PRIVATE_BYTES = 128 << 10 /* of one work-item */
};

#endif
