/* Results to and from the JSON that docs/architecture.md describes: the one place that knows it.
 *
 * A missing or mistyped field reads as empty. The caller drops each reference that it is given. */
#ifndef CLBOOK_RESULTS_JSON_H
#define CLBOOK_RESULTS_JSON_H

#include "results.h"

/* With its "index", which a lesson's record leaves out. */
json_t *results_device_to_json(const Device *device);
Device results_device_from_json(const json_t *json);

/* NULL unless it is an object with a name. */
Value *results_value_from_json(Pool *pool, json_t *json);

/* A value that clbook itself worked out for a run. `unit` may be NULL. */
Value *results_new_number(Pool *pool, const char *name, double number, const char *unit);

/* With the keys of its runs, as the cache holds it. */
json_t *results_lesson_to_json(const LessonRecord *lesson);
LessonRecord *results_lesson_from_json(Pool *pool, const char *slug, const json_t *json);

/* {slug: lesson}, without keys, as a recording holds them. */
json_t *results_to_json(const Results *results);
Results *results_from_json(const char *name, const json_t *lessons);

#endif
