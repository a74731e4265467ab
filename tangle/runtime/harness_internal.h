/* What the files of the harness share. */
#ifndef LESSON_HARNESS_INTERNAL_H
#define LESSON_HARNESS_INTERNAL_H

#include "internal.h"

#include "harness.h"

typedef struct Block {
    struct Block *next;
    max_align_t bytes[];
} Block;

struct Harness {
    Lesson cl;
    const char *path;
    char options[512];
    cl_program program; /* built by the first check */
    size_t group_limit;
    Block *blocks;
};

/* cases.c */
void harness_free_arrays(Harness *h);

/* compare.c */
/* What a buffer holds before a launch: its input, or poison, and then `guard` bytes. */
uint8_t *harness_fill(const Arg *arg, size_t guard);
/* `got` is what it holds afterwards, and is sorted if the order is free. */
void harness_compare(const Launch *launch, const Arg *arg, uint8_t *got, size_t guard);

#endif
