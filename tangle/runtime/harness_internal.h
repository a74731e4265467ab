/* What the files of the harness share. */
#ifndef LESSON_HARNESS_INTERNAL_H
#define LESSON_HARNESS_INTERNAL_H

#include "internal.h"

#include "harness.h"

enum { HARNESS_TEXT_BYTES = 512 };

/* A program, or with a name one of its kernels. */
typedef struct Built {
    struct Built *next;
    cl_program program;
    cl_kernel kernel;
    char key[]; /* "path\noptions", or the kernel's name */
} Built;

typedef struct {
    void *thing;
    OwnedKind kind;
    void *mapped; /* of a buffer that must first be unmapped */
} Owned;

typedef struct HarnessState {
    char path[FILENAME_MAX], options[HARNESS_TEXT_BYTES];
    bool wants_images;
    Built *built;
    cl_program given;  /* in place of the file's */
    int awkward_loops; /* of next_size, that have not reached their large size */
    char size[40];     /* such as "4×8", inside next_size's loop over several dimensions */
    size_t group_limit;
    Owned *owned;
    size_t owned_count, owned_room;
    const char *rival;  /* the solution's file, when speeds are compared */
    size_t raced_bytes; /* of the largest launch that has been */
} HarnessState;

/* compare.c */
/* Whether a failure names the kernels that ran. A checker has only the answer's. */
extern bool harness_names_kernels;
enum { HARNESS_GUARD_BYTE = 0x5A };
/* What an output holds before a launch, for `size` of its bytes, starting at `from`. */
void harness_poison(const Arg *arg, size_t from, size_t size, uint8_t *bytes);
/* Such as "n = 13, local = 8". It is valid until the next call. */
const char *harness_describe(const Launch *launch, bool with_group);

typedef struct {
    const char *fault; /* runtime_reject's kind, or NULL if all is right */
    size_t index, count;
    double got, want;
    double error; /* the largest, if all is right */
} Comparison;

/* `got` is what it holds afterwards, and is sorted if the order is free. */
Comparison harness_compare(const Launch *launch, const Arg *arg, uint8_t *got, size_t guard);
__attribute__((noreturn)) void harness_reject(const Harness *h, const Launch *launch,
                                              const Arg *arg, Comparison wrong);

/* buffers.c: the buffers of one launch, or of several in a row. */
enum { HARNESS_MAX_BUFFERS = 32 };

typedef struct {
    const Arg *first; /* that says what it holds at first */
    const Arg *arg;   /* that says what it must hold in the end */
    const Launch *launch;
    cl_mem memory;
    size_t guard;
} Buffer;

typedef struct {
    Buffer items[HARNESS_MAX_BUFFERS];
    int count;
} Buffers;

void buffers_make(Buffers *buffers, Harness *h, const Launch *launch);
cl_mem buffers_find(const Buffers *buffers, const Arg *arg);
/* Sets h->error. A wrong answer exits, or with `may_fail` gives false. */
bool buffers_compare(const Buffers *buffers, Harness *h, bool may_fail);
/* Writes the input back into each buffer that is also an output. */
void buffers_restore(const Buffers *buffers, const Lesson *cl);
size_t buffers_bytes(const Buffers *buffers);
void buffers_release(Buffers *buffers);

/* harness.c: one launch, not those that follow it. `buffers` is NULL if it needs none. */
double harness_launch(Harness *h, const Launch *launch, const Buffers *buffers, bool waits);

#endif
