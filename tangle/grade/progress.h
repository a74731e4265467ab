/* How many of each chapter's exercises have passed, for the contents. */
#ifndef CLBOOK_PROGRESS_H
#define CLBOOK_PROGRESS_H

#include "book.h"
#include "results.h"

/* {slug: {name of each graded exercise: its sum}}. The caller drops the reference. */
json_t *progress_list_exercises(const Book *book);

/* {slug: [passed, all]} for such a list. The caller drops the reference. */
json_t *progress_count(json_t *exercises);

/* Leaves the counts in book/live/, if that exists, for pages opened from disk. */
void progress_publish(json_t *exercises);

#endif
