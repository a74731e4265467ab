/* Results: what the lessons did on one device, as plain data.
 *
 * Records belong to the pool that they were made in, and their texts are never NULL unless a
 * comment says so. results_json.h converts them to and from the stored form. */
#ifndef CLBOOK_RESULTS_H
#define CLBOOK_RESULTS_H

#include "base/json.h"
#include "base/pool.h"
#include "judge/terms.h"

enum { RESULTS_FORMAT = 1 };

typedef enum {
    DEVICE_UNKNOWN,
    DEVICE_GPU,
    DEVICE_CPU,
    DEVICE_ACCELERATOR,
    DEVICE_KINDS
} DeviceKind;

extern const char *const results_device_kinds[DEVICE_KINDS];

/* Its texts last for ever, so a device is copied freely and never freed. */
typedef struct {
    const char *name, *platform, *driver, *version;
    DeviceKind kind;
    gint64 compute_units, max_group_size, local_bytes;
    int index;             /* among this machine's devices; no part of a record */
    bool is_too_old;       /* to build OpenCL C 1.2; nor is this */
    const char *abilities; /* nor this: more from the probe, for the keys of runs; or NULL */
} Device;

/* VALUE_UNTIMED stands where a program on the simulator would have reported a time. */
typedef enum { VALUE_PLAIN, VALUE_TIMING, VALUE_SPAN, VALUE_UNTIMED, VALUE_KINDS } ValueKind;

/* One thing that a program reported. A number that it left out is NaN. */
typedef struct {
    ValueKind kind;
    const char *name;  /* of a span: its lane */
    double number;     /* of a timing: the median, in ms */
    const char *text;  /* in place of the number, or NULL */
    const char *unit;  /* of a timing: that of its rate */
    double low, high;  /* a timing's quartiles or a span's ends, in ms */
    double work;       /* of a timing with a rate */
    const char *size;  /* of a timing */
    const char *label; /* of a span */
    json_t *reported;  /* what is stored: the program's own record, with any fields of its own */
} Value;

typedef struct {
    const char *name; /* with its suffix */
    const char *base64;
} Picture;

typedef struct {
    const char *command;
    const char *output;
    gint64 omitted;    /* bytes cut from the middle of the output */
    const char *trace; /* as docs/traces.md gives it, or NULL */
} StepRecord;

typedef struct {
    const char *name;
    Status status;
    Reason reason;
    const char *detail;
    const char *key;     /* of all that it depended on; NULL if it may not be reused */
    bool is_retried;     /* a skip that something outside the key might cure */
    GPtrArray *steps;    /* StepRecord: those that were begun */
    GPtrArray *values;   /* Value, in the order reported */
    GPtrArray *pictures; /* Picture */
} RunRecord;

typedef struct {
    const char *slug;
    Device device;
    const char *date;
    const char *code;     /* the chapter's code hash when it ran */
    GHashTable *commands; /* a program's or library's name, to the line that builds it alone */
    GPtrArray *runs;      /* RunRecord */
} LessonRecord;

typedef struct {
    Pool *pool;
    const char *name;   /* "gpu" for chapters/recorded/gpu.json; NULL for the reader's own */
    GPtrArray *lessons; /* LessonRecord; change it only through the functions below */
    GHashTable *by_slug;
} Results;

Results *results_new(const char *name);
void results_free(Results *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Results, results_free)

/* Empty records. A new run has failed until it is told otherwise. */
LessonRecord *results_new_lesson(Pool *pool, const char *slug, const Device *device);
RunRecord *results_new_run(Pool *pool, const char *name);

/* Adds a lesson, or replaces that of its slug. The record must last as long as it is used here. */
void results_set_lesson(Results *results, LessonRecord *lesson);
void results_remove_lesson(Results *results, const char *slug);

/* Each takes NULL, and gives NULL if there is none. */
LessonRecord *results_lesson(const Results *results, const char *slug);
RunRecord *results_run(const LessonRecord *lesson, const char *name);
const Picture *results_picture(const RunRecord *run, const char *name);

/* The first lesson's device, which stands for them all, or NULL. */
const Device *results_device(const Results *results);

/* Each takes NULL. */
bool results_passed(const RunRecord *run);
int results_count(const LessonRecord *lesson, Status status);

bool results_same_device(const Device *a, const Device *b);
bool results_is_simulator(const Device *device);

/* Whether a run has numbers to show: it passed, and no time is missing from it. */
bool results_are_whole(const LessonRecord *lesson, const char *run);

/* chapters/recorded/NAME.json, empty if it is missing. A damaged file, or one in a newer format,
 * is fatal and is left as it is. */
Results *results_load_recording(const char *name);
void results_save_recording(const Results *results);

/* Every recording, those of GPUs first. The array owns them. */
GPtrArray *results_load_recordings(void);

#endif
