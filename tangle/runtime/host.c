/* Leaving early, test data, and checks against a reference. */
#include "host.h"
#include "internal.h"

#include <errno.h>
#include <stdarg.h>

enum { EXIT_SKIP = 77 };

static void print_last_line(const char *format, va_list arguments)
{
    fflush(stdout);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

void lesson_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_last_line(format, arguments);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

void lesson_skip(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_last_line(format, arguments);
    va_end(arguments);
    exit(EXIT_SKIP);
}

void lesson_skip_device(const char *format, ...)
{
    FILE *mark = getenv("CLBOOK_SCRATCH") ? fopen(runtime_scratch_path("device-lacks"), "w") : NULL;
    if (mark)
        fclose(mark);
    va_list arguments;
    va_start(arguments, format);
    print_last_line(format, arguments);
    va_end(arguments);
    exit(EXIT_SKIP);
}

void host_usage(bool is_right, const char *text)
{
    if (!is_right)
        lesson_fail("usage: %s", text);
}

void *host_alloc(size_t count, size_t element_bytes)
{
    void *memory = calloc(count ? count : 1, element_bytes);
    if (!memory)
        lesson_fail("out of memory for %zu elements of %zu bytes", count, element_bytes);
    return memory;
}

static char *read_to_end(FILE *file, size_t *length)
{
    char *text = NULL;
    for (size_t room = BUFSIZ; !text || !feof(file); room *= 2) {
        char *larger = realloc(text, room + 1);
        if (larger)
            *length += fread(larger + *length, 1, room - *length, file);
        text = larger ? larger : text;
        if (!larger || ferror(file)) {
            free(text);
            return NULL;
        }
    }
    text[*length] = '\0';
    return text;
}

char *host_try_read_file(const char *path, size_t *size)
{
    size_t unwanted = 0;
    size = size ? size : &unwanted;
#ifdef HOST_EMBEDDED
    for (const HostFile *file = host_embedded; file->path; file++) {
        if (strcmp(file->path, path) == 0) {
            char *copy = malloc((*size = file->size) + 1);
            return copy ? memcpy(copy, file->bytes, file->size + 1) : NULL;
        }
    }
#endif
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    *size = 0;
    char *text = read_to_end(file, size);
    int cause = errno;
    fclose(file);
    errno = cause;
    return text;
}

char *host_read_file(const char *path, size_t *size)
{
    char *text = host_try_read_file(path, size);
    if (!text)
        lesson_fail("%s: %s", path, strerror(errno));
    return text;
}

void host_write_file(const char *path, const char *format, ...)
{
    size_t room = strlen(path) + sizeof ".new";
    char *draft = host_alloc(room, 1);
    snprintf(draft, room, "%s.new", path);
    FILE *file = fopen(draft, "w");
    va_list arguments;
    va_start(arguments, format);
    bool is_written = file && vfprintf(file, format, arguments) >= 0;
    va_end(arguments);
    if (!file || fclose(file) != 0 || !is_written || rename(draft, path) != 0)
        lesson_fail("cannot save %s: %s", path, strerror(errno));
    free(draft);
}

/* The high half of a 64-bit linear congruential generator with Knuth's MMIX constants. */
uint32_t host_random(void)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(state >> 32);
}

float *host_random_floats(size_t count, float low, float high)
{
    float *values = host_alloc(count, sizeof *values);
    for (size_t i = 0; i < count; i++)
        values[i] = low + (high - low) * (float)(host_random() >> 8) * 0x1p-24F;
    return values;
}

long host_parse_number(const char *text, long low, long high)
{
    char *end = NULL;
    errno = 0;
    text = text ? text : "";
    long number = strtol(text, &end, 10);
    if (errno || end == text || *end || number < low || number > high)
        lesson_fail("expected a whole number from %ld to %ld, found \"%s\"", low, high, text);
    return number;
}

int host_parse_choice(const char *text, const char *choices)
{
    const char *at = choices;
    for (int place = 0; text; place++) {
        size_t length = strcspn(at, "|");
        if (strlen(text) == length && strncmp(at, text, length) == 0)
            return place;
        if (!at[length])
            break;
        at += length + 1;
    }
    lesson_fail("expected one of %s, found \"%s\"", choices, text ? text : "");
}

int host_choose(int argc, char **argv, const char *choices)
{
    if (argc > 2)
        lesson_fail("usage: %s [%s]", argv[0], choices);
    return argc == 2 ? host_parse_choice(argv[1], choices) : 0;
}

static int ascending(const void *left, const void *right)
{
    float a = *(const float *)left, b = *(const float *)right;
    return (a > b) - (a < b);
}

void host_sort_floats(float *values, size_t count)
{
    qsort(values, count, sizeof *values, ascending);
}

void host_print_uints(const uint32_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        printf("%u%c", (unsigned)values[i], i + 1 < count ? ' ' : '\n');
}

void host_print_floats(const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        printf("%g%c", values[i], i + 1 < count ? ' ' : '\n');
}

size_t round_up(size_t n, size_t multiple)
{
    return (n + multiple - 1) / multiple * multiple;
}

double check_floats(const char *what, const float *got, const float *want, size_t count,
                    double tolerance)
{
    double largest = 0;
    for (size_t i = 0; i < count; i++) {
        if (got[i] == want[i])
            continue;
        double error = fabs((double)got[i] - want[i]) / fmax(1, fabs((double)want[i]));
        if (!(error <= tolerance))
            runtime_reject("mismatch", what, i, count, got[i], want[i]);
        largest = fmax(largest, error);
    }
    runtime_note_check();
    return largest;
}

void check_ints(const char *what, const int32_t *got, const int32_t *want, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (got[i] != want[i])
            runtime_reject("mismatch", what, i, count, got[i], want[i]);
    runtime_note_check();
}

void check_uints(const char *what, const uint32_t *got, const uint32_t *want, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (got[i] != want[i])
            runtime_reject("mismatch", what, i, count, got[i], want[i]);
    runtime_note_check();
}

void check_bytes(const char *what, const uint8_t *got, const uint8_t *want, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (got[i] != want[i])
            runtime_reject("mismatch", what, i, count, got[i], want[i]);
    runtime_note_check();
}

void check_that(bool holds, const char *format, ...)
{
    if (holds) {
        runtime_note_check();
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    print_last_line(format, arguments);
    va_end(arguments);
    exit(EXIT_FAILURE);
}
