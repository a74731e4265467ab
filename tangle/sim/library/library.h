/* OpenCL C's built-in functions, as tables.
 *
 * A signature is a letter for the result and one for each parameter; spaces part alternatives.
 * T stands for any one of the row's `types`, and the other letters follow from it:
 *
 *     t  T's element            U S  T, unsigned or signed   W  T, twice as wide
 *     I  ints, as many as T's   R    what comparing Ts gives X  the type in the function's name
 *     K  a shuffle's mask       k    as many ts as that has
 *     v  void    i  int    u  uint    z  size_t    m  sampler_t    e  event_t
 *
 * Pointers:  P to a T,  Q to an I,  p to a t,  w to a t that is written,  A to an atomic T,
 *            g l  to a global or local T,  h H  to halves, read or written,  E to events.
 * Images:    x to read,  y to write,  Y either;  c d  int or float coordinates in it. */
#ifndef SIM_LIBRARY_H
#define SIM_LIBRARY_H

#include "../code.h"

/* Sets of types: some elements, with some widths. */
#define OF(element) (1U << (element))
#define WIDE(lanes) (1U << (SIM_F64 + (lanes)))
enum {
    INTS = OF(SIM_I32) | OF(SIM_U32),
    LONGS = OF(SIM_I64) | OF(SIM_U64),
    INTEGERS = OF(SIM_F32) - 1,
    SIGNED_INTEGERS = OF(SIM_I8) | OF(SIM_I16) | OF(SIM_I32) | OF(SIM_I64),
    REALS = OF(SIM_F32) | OF(SIM_F64),
    NUMBERS = INTEGERS | REALS,
    ALONE = WIDE(1),
    UP_TO_4 = WIDE(1) | WIDE(2) | WIDE(3) | WIDE(4),
    POWERS = WIDE(2) | WIDE(4) | WIDE(8) | WIDE(16),
    ANY_WIDTH = UP_TO_4 | POWERS
};

typedef enum {
    FORM_EACH,  /* `function` on each element; a second result goes through the last parameter */
    FORM_WHOLE, /* `function` on all the elements of all the arguments; T's width is in `variant` */
    FORM_TEST,  /* FORM_EACH, where a vector's truth is -1 */
    FORM_SELECT,
    FORM_CONVERT, /* `variant` is a Rounding, and SATURATE */
    FORM_REINTERPRET,
    FORM_LOAD, /* `variant` is a Rounding, and IN_HALVES and ALIGNED */
    FORM_STORE,
    FORM_QUERY, /* from here on, `variant` is the instruction's */
    FORM_ATOMIC,
    FORM_BARRIER,
    FORM_NOTHING,
    FORM_EXCHANGE,
    FORM_ASYNC_COPY,
    FORM_WAIT,
    FORM_IMAGE_READ,
    FORM_IMAGE_WRITE,
    FORM_IMAGE_QUERY,
    FORM_IMAGE_SIZE,
    FORM_PRINT /* made by print.c: `name` is the instruction's */
} Form;

typedef enum { ROUND_EVEN, ROUND_ZERO, ROUND_UP, ROUND_DOWN } Rounding;
enum { ROUNDING_MASK = 3, SATURATE = 4, IN_HALVES = 8, ALIGNED = 16 };

typedef struct {
    const char *name;
    const char *signatures;
    uint32_t types;
    SimFunction *function;
    uint8_t form; /* Form */
    uint8_t variant;
    uint8_t detail; /* of an exchange: a SimFold, or how a shuffle finds its lane */
} Builtin;

extern const Builtin library_math[], library_integers[], library_vectors[];

/* convert.c. The instruction has the result's `type` and the operands' `from`. */
SimFunction library_convert, library_reinterpret, library_from_half, library_to_half;
double library_half_value(uint16_t bits);
uint16_t library_half_bits(double number, Rounding rounding);

#endif
