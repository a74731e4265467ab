/* Marking a class: from a folder of what students handed in, to a table and a report for each.
 * docs/teaching.md describes both ends. Everything is in the book's pool. */
#ifndef CLBOOK_CLASS_H
#define CLBOOK_CLASS_H

#include "sandbox/sandbox.h"

typedef struct {
    const Chapter *chapter;
    const Exercise *exercise;
    const char *id; /* slug/name */
} Question;

/* Students who hand in the same text share one. */
typedef struct {
    const Question *question;
    const char *text;
    Status status;
    const char *report;
} Answer;

/* With neither an answer nor trouble, nothing was handed in. */
typedef struct {
    Answer *answer;
    const char *file;    /* that it came from */
    const char *other;   /* a file with a different answer, or NULL */
    const char *trouble; /* why it could not be read */
} Entry;

typedef struct {
    const char *name;
    Entry *entries;    /* one for each question */
    GPtrArray *strays; /* files and answers that match no exercise */
} Student;

typedef struct {
    Book *book;
    Lang lang;
    GPtrArray *questions, *students, *answers;
} Class;

/* collect.c: reads the answers to the selected chapters' exercises. */
Class class_collect(Book *book, const RunOptions *options, const char *folder);

/* marking.c: gives each answer its status and report. `device` may be NULL. */
void class_mark(const Class *class, const Sandbox *sandbox, const Device *device);

/* sheets.c: writes build/marks.csv and build/marks/, and prints a summary. */
void class_write(const Class *class);

#endif
