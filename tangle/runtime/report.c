/* Timing, and results for the page: one JSON object a line in the run's scratch folder. */
#define _POSIX_C_SOURCE 200809L
#include "host.h"
#include "internal.h"

#include <errno.h>
#include <stdarg.h>
#include <time.h>

enum {
    WARM_UP_MS = 30,
    SAMPLING_MS = 80,
    RECORDING_MS = 250,
    NOISY_FACTOR = 3,
    MIN_SAMPLES = 5,
    TEXT_BYTES = 4096
};

double timing_now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

bool runtime_is_simulated(void)
{
    return getenv("OCLGRIND_DATA_RACES") || getenv("CLBOOK_SIM_LOG");
}

bool timing_wants_more(Timing *timing)
{
    runtime_take_sample();
    /* One launch shows a simulator every access, and is enough for a test that reads no time. */
    if (runtime_is_simulated() || (getenv("CLBOOK_TIME_ONCE") && !getenv("CLBOOK_RECORDING"))) {
        timing->warm = true;
        return timing->count == 0;
    }
    if (timing->phase_start_ms == 0)
        timing->phase_start_ms = timing_now_ms();
    if (timing->count < MIN_SAMPLES)
        return true;
    const double *samples = timing->samples;
    bool is_noisy = samples[timing->count * 3 / 4] > 1.1 * samples[timing->count / 4];
    int ms =
        (getenv("CLBOOK_RECORDING") ? RECORDING_MS : SAMPLING_MS) * (is_noisy ? NOISY_FACTOR : 1);
    return timing->count < TIMING_MAX_SAMPLES && timing_now_ms() - timing->phase_start_ms < ms;
}

void timing_add(Timing *timing, double ms)
{
    timing->kernels |= runtime_take_sample();
    if (!timing->warm) {
        timing->warm = timing_now_ms() - timing->phase_start_ms >= WARM_UP_MS;
        if (timing->warm)
            timing->phase_start_ms = timing_now_ms();
        return;
    }
    if (timing->count == TIMING_MAX_SAMPLES)
        return;
    int i = timing->count++;
    for (; i > 0 && timing->samples[i - 1] > ms; i--)
        timing->samples[i] = timing->samples[i - 1];
    timing->samples[i] = ms;
}

bool timing_lap(Timing *timing)
{
    if (timing->lap_start_ms != 0)
        timing_add(timing, timing_now_ms() - timing->lap_start_ms);
    bool goes_on = timing_wants_more(timing);
    timing->lap_start_ms = goes_on ? timing_now_ms() : 0;
    return goes_on;
}

static double quantile(const Timing *timing, double fraction)
{
    if (timing->count == 0)
        lesson_fail("a timing has no samples: loop while timing_wants_more() is true");
    double position = fraction * (timing->count - 1);
    double below = timing->samples[(int)floor(position)];
    double above = timing->samples[(int)ceil(position)];
    return below + (above - below) * (position - floor(position));
}

double timing_median(const Timing *timing)
{
    return quantile(timing, 0.5);
}

const char *runtime_scratch_path(const char *name)
{
    static char path[TEXT_BYTES];
    const char *folder = getenv("CLBOOK_SCRATCH");
    snprintf(path, sizeof path, "%s/%s", folder ? folder : ".", name);
    return path;
}

void runtime_put_json_string(FILE *out, const char *text)
{
    fputc('"', out);
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (*at < ' ' || *at == '"' || *at == '\\')
            fprintf(out, "\\u%04x", *at);
        else
            fputc(*at, out);
    }
    fputc('"', out);
}

static void put_text(FILE *out, const char *key, const char *text)
{
    fprintf(out, ",\"%s\":", key);
    runtime_put_json_string(out, text);
}

static void put_number(FILE *out, const char *key, double number)
{
    if (isfinite(number))
        fprintf(out, ",\"%s\":%.15g", key, number);
    else
        put_text(out, key, isnan(number) ? "NaN" : number > 0 ? "∞" : "-∞");
}

static FILE *begin_record(const char *kind, const char *name)
{
    const char *path = getenv("CLBOOK_SCRATCH") ? runtime_scratch_path("results") : "/dev/null";
    FILE *out = fopen(path, "a");
    if (!out)
        lesson_fail("%s: %s", path, strerror(errno));
    fprintf(out, "{\"kind\":\"%s\"", kind);
    put_text(out, "name", name);
    return out;
}

static void end_record(FILE *out)
{
    fputs("}\n", out);
    if (fclose(out) != 0)
        lesson_fail("cannot save a result: %s", strerror(errno));
}

void report_timing(const char *name, const Timing *timing, double work, const char *rate_unit,
                   const char *size_format, ...)
{
    runtime_require_checked(name, timing->kernels);
    char size[TEXT_BYTES];
    va_list arguments;
    va_start(arguments, size_format);
    vsnprintf(size, sizeof size, size_format, arguments);
    va_end(arguments);

    double median = timing_median(timing);
    if (getenv("CLBOOK_SIM_LOG")) {
        printf("%-16s checked, and not timed on the simulator  (%s)\n", name, size);
        end_record(begin_record("untimed", name));
        return;
    }
    double low = quantile(timing, 0.25);
    double high = quantile(timing, 0.75);
    FILE *out = begin_record("timing", name);
    put_number(out, "value", median);
    put_number(out, "low", low);
    put_number(out, "high", high);
    put_number(out, "samples", timing->count);
    put_text(out, "size", size);
    printf("%-16s %9.3f ms ±%4.1f%%", name, median, median > 0 ? 50 * (high - low) / median : 0);
    if (rate_unit && median > 0) {
        put_number(out, "work", work);
        put_text(out, "unit", rate_unit);
        printf(" %9.2f %s", work / median * 1e-6, rate_unit);
    }
    printf("  (%s)\n", size);
    end_record(out);
}

void timing_print(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!getenv("CLBOOK_SIM_LOG"))
        vprintf(format, arguments);
    va_end(arguments);
}

static bool is_of_time(const char *unit)
{
    static const char *const units[] = {"s", "ms", "µs", "us", "ns"};
    const char *slash = strrchr(unit, '/');
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (strcmp(slash ? slash + 1 : unit, units[i]) == 0)
            return true;
    return false;
}

void report_value(const char *name, double value, const char *unit)
{
    if (unit && is_of_time(unit) && getenv("CLBOOK_SIM_LOG")) {
        end_record(begin_record("untimed", name));
        return;
    }
    FILE *out = begin_record("value", name);
    put_number(out, "value", value);
    if (unit)
        put_text(out, "unit", unit);
    end_record(out);
}

void report_text(const char *name, const char *format, ...)
{
    char text[TEXT_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    FILE *out = begin_record("value", name);
    put_text(out, "value", text);
    end_record(out);
}

void report_span(const char *lane, const char *label, double start_ms, double end_ms)
{
    FILE *out = begin_record(getenv("CLBOOK_SIM_LOG") ? "untimed" : "span", lane);
    put_text(out, "label", label);
    put_number(out, "low", start_ms);
    put_number(out, "high", end_ms);
    end_record(out);
}

FILE *runtime_open_log(void)
{
    return getenv("CLBOOK_SCRATCH") ? fopen(runtime_scratch_path("log"), "a") : NULL;
}

void runtime_reject(const char *kind, const char *what, size_t index, size_t count, double got,
                    double want)
{
    FILE *log = runtime_open_log();
    if (log) {
        fprintf(log, "finding\tkind=%s\twhat=%.*s\tindex=%zu\tlength=%zu\tgot=%.10g\twant=%.10g\n",
                kind, (int)strcspn(what, "\t\n"), what, index, count, isnan(got) ? NAN : got, want);
        fclose(log);
    }
    if (strcmp(kind, "refused") == 0)
        lesson_fail("%s", what);
    if (strcmp(kind, "no-kernel") == 0)
        lesson_fail("the program has no kernel named %s", what);
    if (strcmp(kind, "parameters") == 0)
        lesson_fail("%s has %.0f parameters, and must have %zu", what, got, count);
    if (strcmp(kind, "parameter") == 0)
        lesson_fail("parameter %zu of %s has the wrong type", index, what);
    if (strcmp(kind, "overrun") == 0)
        lesson_fail("%s: element %zu was written, past the end of %zu", what, index, count);
    if (strcmp(kind, "unwritten") == 0)
        lesson_fail("%s: wrong answer: element %zu of %zu was never written", what, index, count);
    lesson_fail("%s: wrong answer: element %zu of %zu is %.10g, expected %.10g", what, index, count,
                got, want);
}

void check_refuse(const char *why)
{
    runtime_reject("refused", why, 0, 0, 0, 0);
}

const char *report_name(const char *format, ...)
{
    static char name[TEXT_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    return name;
}
