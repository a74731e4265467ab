/* For the checker of an exercise in host code, which includes this first.
 *
 * The grader compiles the checker and then the answer as one file. So the checker declares the
 * function that it asks for, and a macro at its end changes what the answer's calls mean. */
#ifndef ANSWER_H
#define ANSWER_H

#include "lesson.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#pragma GCC diagnostic error "-Wimplicit-function-declaration"
#pragma GCC diagnostic error "-Wincompatible-pointer-types"
#pragma GCC diagnostic error "-Wint-conversion"

/* A checker's failed condition is the verdict on the answer, and not a crash of the checker. */
#define check_that(holds, ...) ((holds) ? (void)0 : check_refuse(report_name(__VA_ARGS__)))

/* Closes the lesson, and fails if any other object is left. The simulator counts those. */
static inline void answer_close(Lesson *lesson)
{
    cl_uint holders = 0, own = 2; /* the lesson and its queue */
    CL_CHECK(clFinish(lesson->queue));
    CL_CHECK(clGetContextInfo(lesson->context, CL_CONTEXT_REFERENCE_COUNT, sizeof holders, &holders,
                              NULL));
    check_that(!lesson->is_simulator || holders == own, "OpenCL objects never released: %u",
               holders - own);
    lesson_close(lesson);
}

int answer_checker(void);

int main(void)
{
    int status = answer_checker();
    puts("the checker ran to its end"); /* judge/answer.c looks for this */
    return status;
}

#define main answer_checker

#endif
