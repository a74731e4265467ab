/* The grader: has an exercise's checker try an answer on the simulator, and then on the device. */
#ifndef CLBOOK_GRADE_H
#define CLBOOK_GRADE_H

#include "run/run.h"

/* Whether a finding's file is the answer. */
bool grade_is_answer(const char *file);

typedef struct {
    const RunOptions *options;
    const Device *device; /* NULL for the simulator alone */
    Reporter reporter;
    bool shows_speed; /* of a passed kernel on the device, beside the solution's */
} Grader;

/* The caller frees the judgement. */
Judgement grade_answer(const Grader *grader, const Chapter *chapter, const Exercise *exercise,
                       const char *answer);

/* A starter or a solution as an answer: without the line that names its chapter. */
const char *grade_text_of(const TangledFile *file);

/* Whether the fault is the book's: the checker does not compile. */
bool grade_has_broken_checker(const Judgement *grade);

/* report.c: the verdict and its reasons, in whole lines. The caller frees it. */
char *grade_report(Lang lang, const char *path, const char *answer, const Judgement *grade);

/* verify.c: adds a mistake for each exercise of the selected chapters whose checker or starter does
 * not compile, whose starter passes, or whose solution fails. Returns whether there was none. */
bool grade_verify_exercises(Book *book, const RunOptions *options, const Device *device);

#endif
