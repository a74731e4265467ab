/* What the runtime's files share and lessons do not need. */
#ifndef LESSON_INTERNAL_H
#define LESSON_INTERNAL_H

#define LESSON_RUNTIME
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Like CL_CHECK, at the place that lesson_called_from last named. */
#define RUNTIME_CHECK(call) runtime_check((call), #call)
void runtime_check(int status, const char *call);

/* Of the open device, as on Apple's CPU. A launch that it refuses for this is a skip. */
extern bool runtime_groups_are_flat;
void runtime_require_square_groups(void); /* skips if they are flat */

/* checked.c. A set of kernels has a bit for each. */
void runtime_note_use(const char *kernel, bool is_launch);
void runtime_begin_round(void);
/* Those launched since then, such as "scan + add". It is valid until the next call. */
const char *runtime_round_kernels(void);
void runtime_note_check(void);
/* The round's kernels count as unchecked, until they are launched and checked again. */
void runtime_note_failure(void);
/* The kernels that were launched since this was last called. */
uint64_t runtime_take_sample(void);
void runtime_require_checked(const char *timing_name, uint64_t kernels);

/* Whether the device is a simulator, whose times mean nothing. */
bool runtime_is_simulated(void);

/* The path of a file in the run's scratch folder, or in the current one outside clbook.
 * It is valid until the next call. */
const char *runtime_scratch_path(const char *name);

void runtime_put_json_string(FILE *out, const char *text);

/* For adding lines that the judge reads. NULL outside clbook. */
FILE *runtime_open_log(void);

/* Fails with a finding of this kind, which the judge can put into the reader's language. */
__attribute__((noreturn)) void runtime_reject(const char *kind, const char *what, size_t index,
                                              size_t count, double got, double want);

#endif
