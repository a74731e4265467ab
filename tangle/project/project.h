/* One lesson as a project that builds without the book. */
#ifndef CLBOOK_PROJECT_H
#define CLBOOK_PROJECT_H

#include "run/run.h"

/* A program or a shared library. The lists are words with spaces between. */
typedef struct {
    const char *name, *sources, *flags, *libraries;
    bool links_opencl;
} Target;

typedef struct {
    Book *book;
    const Chapter *chapter;
    GPtrArray *targets;  /* Target */
    GPtrArray *embedded; /* paths */
} Project;

/* project.c: writes it all into `folder`. */
void project_write(Book *book, const Chapter *chapter, const RunOptions *options,
                   const char *folder);

/* builds.c: the texts, in the book's pool. */
const char *project_makefile(const Project *project);
const char *project_cmake_lists(const Project *project);

#endif
