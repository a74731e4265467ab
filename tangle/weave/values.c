/* Finds, compares and formats the values that runs reported. */
#include "weave/internal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Medians closer than this are within noise, however tight their quartiles. */
#define NOISE_FLOOR 0.03

enum { MAX_LISTED_BYTES = 200 };

static Quantity rate_of(Quantity time)
{
    if (!time.is_time)
        return (Quantity){.value = NAN, .unit = ""};
    double work = time.record->work * 1e-6;
    return (Quantity){.found = work > 0,
                      .value = work / time.value,
                      .low = work / time.high,
                      .high = work / time.low,
                      .unit = time.record->unit,
                      .record = time.record};
}

Quantity value_of_record(const Value *record, Field field)
{
    if (!record)
        return (Quantity){.value = NAN, .unit = ""};
    bool is_time = record->kind == VALUE_TIMING;
    double value = record->number;
    Quantity quantity = {.found = record->text || !isnan(value),
                         .is_time = is_time,
                         .value = value,
                         .low = is_time ? record->low : value,
                         .high = is_time ? record->high : value,
                         .unit = is_time ? "ms" : record->unit,
                         .text = record->text,
                         .record = record};
    double spread = value > 0 ? 50 * (quantity.high - quantity.low) / value : 0;
    switch (field) {
    case FIELD_RATE:
        return rate_of(quantity);
    case FIELD_SIZE:
        return (Quantity){.found = is_time, .value = NAN, .text = record->size};
    case FIELD_SPREAD:
        return (Quantity){.found = is_time, .value = spread, .unit = "±%"};
    default:
        return quantity;
    }
}

const GPtrArray *value_records(const Weaver *weaver, Source source, const Operand *operand)
{
    const RunRecord *run = view_run(weaver, source.results, operand);
    return results_passed(run) ? run->values : pool_array(weaver->pool);
}

/* "; it reported a, b", as a help with spelling, or "". */
static const char *reported_names(Pool *pool, const RunRecord *run)
{
    GString *text = pool_string(pool);
    GHashTable *seen = pool_table(pool);
    EACH (Value, value, run->values)
        if (text->len < MAX_LISTED_BYTES && g_hash_table_add(seen, (char *)value->name))
            g_string_append_printf(text, "%s%s", text->len ? ", " : "; it reported ", value->name);
    return text->len < MAX_LISTED_BYTES ? text->str : g_string_append(text, " …")->str;
}

void value_report_missing(Weaver *weaver, Source source, const Operand *operand, const char *what)
{
    const LessonRecord *lesson = view_lesson(source.results, operand->chapter);
    /* A recording of older code may well lack it, as may a run on the simulator; that never
     * fails a build. */
    if (source.borrowed || operand->of_trial || view_is_older(source.results, operand->chapter) ||
        !results_passed(results_run(lesson, operand->run)) || results_is_simulator(&lesson->device))
        return;
    mistakes_add(weaver->site->book->mistakes, operand->place,
                 "the run \"%s\" passed on %s but reported no %s \"%s\"%s", operand->run,
                 lesson->device.name, what, operand->name ? operand->name : operand->run,
                 reported_names(weaver->pool, results_run(lesson, operand->run)));
}

static Quantity exactly(double number)
{
    return (Quantity){.found = true, .value = number, .low = number, .high = number, .unit = ""};
}

static Quantity device_property(const Device *device, const char *name)
{
    if (!device)
        return value_of_record(NULL, FIELD_VALUE);
    const struct {
        const char *name, *text;
        double number;
    } properties[] = {{"name", device->name, NAN},
                      {"platform", device->platform, NAN},
                      {"driver", device->driver, NAN},
                      {"version", device->version, NAN},
                      {"compute_units", NULL, (double)device->compute_units},
                      {"max_group_size", NULL, (double)device->max_group_size},
                      {"local_bytes", NULL, (double)device->local_bytes}};
    for (size_t i = 0; i < G_N_ELEMENTS(properties); i++) {
        Quantity quantity = exactly(properties[i].number);
        quantity.text = properties[i].text;
        if (g_str_equal(properties[i].name, name))
            return quantity;
    }
    return value_of_record(NULL, FIELD_VALUE);
}

Quantity value_find(Weaver *weaver, Source source, const Operand *operand)
{

    if (operand->kind == OPERAND_NUMBER)
        return exactly(operand->number);
    if (operand->kind == OPERAND_DEVICE) {
        guint view = 0;
        g_ptr_array_find(weaver->site->edition->views, source.results, &view);
        return device_property(view_device(weaver, (int)view, operand->chapter), operand->name);
    }
    /* The last report under a name wins. */
    const GPtrArray *records = value_records(weaver, source, operand);
    Quantity quantity = {0};
    for (guint i = records->len; i-- > 0 && !quantity.found;)
        if (g_str_equal(((const Value *)records->pdata[i])->name, operand->name))
            quantity = value_of_record(records->pdata[i], operand->field);
    if (!quantity.found)
        value_report_missing(weaver, source, operand,
                             operand->field == FIELD_VALUE  ? "value"
                             : operand->field == FIELD_RATE ? "timing with a rate called"
                                                            : "timing");
    return quantity;
}

/* By the medians alone. `overlap` says whether the spreads do. */
static double plain_speedup(Quantity a, Quantity b, bool *overlap)
{
    Quantity a_rate = rate_of(a);
    Quantity b_rate = rate_of(b);
    if (a_rate.found && b_rate.found && g_str_equal(a_rate.unit, b_rate.unit)) {
        a = a_rate;
        b = b_rate;
    }
    *overlap = a.low <= b.high && b.low <= a.high;
    return a.unit && g_str_has_suffix(a.unit, "/s") ? a.value / b.value : b.value / a.value;
}

double value_speedup(Quantity a, Quantity b)
{
    bool overlap = false;
    double speedup = plain_speedup(a, b, &overlap);
    return overlap || fabs(speedup - 1) < NOISE_FLOOR ? 1 : speedup;
}

bool value_is_inconclusive(Quantity a, Quantity b)
{
    const double far_apart = 1.1;
    bool overlap = false;
    double speedup = plain_speedup(a, b, &overlap);
    return overlap && fmax(speedup, 1 / speedup) > far_apart;
}

static const char *grouped(Pool *pool, double whole)
{
    GString *text = pool_string(pool);
    g_string_printf(text, "%.0f", whole + 0.0);
    for (gssize at = (gssize)text->len - 3; at > (whole < 0); at -= 3)
        g_string_insert_c(text, at, ',');
    return text->str;
}

static const char *scientific(Pool *pool, double number)
{
    static const char *const raised[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    char *mantissa = pool_printf(pool, "%.1e", number);
    char *mark = strchr(mantissa, 'e');
    long exponent = strtol(mark + 1, NULL, 10);
    *mark = '\0';
    GString *text = pool_string(pool);
    g_string_printf(text, "%s×10%s", mantissa, exponent < 0 ? "⁻" : "");
    for (const char *digit = pool_printf(pool, "%ld", labs(exponent)); *digit; digit++)
        g_string_append(text, raised[*digit - '0']);
    return text->str;
}

/* Whole numbers are exact, and the rest have three significant digits or more. */
const char *value_format_number(Pool *pool, double number)
{
    double size = fabs(number);
    if (!isfinite(number))
        return isnan(number) ? "NaN" : number > 0 ? "∞" : "-∞";
    if (size >= 1e15 || (size > 0 && size < 1e-3))
        return scientific(pool, number);
    if (size >= 99.95 || number == round(number))
        return grouped(pool, round(number));
    return pool_printf(pool, "%.*f", 2 - (int)floor(log10(size * 1.0005)), number);
}

const char *value_format(Pool *pool, Quantity quantity)
{
    return value_format_like(pool, quantity, quantity.value);
}

const char *value_format_like(Pool *pool, Quantity quantity, double ms)
{
    if (quantity.text)
        return quantity.text;
    double value = quantity.value;
    const char *unit = quantity.unit;
    if (g_str_equal(unit, "±%"))
        return pool_printf(pool, "±%.*f%%", value < 9.95, value);
    if (quantity.is_time && (ms < 0.1 || ms >= 1000)) {
        unit = ms < 0.1 ? "µs" : "s";
        value *= ms < 0.1 ? 1e3 : 1e-3;
    }
    bool spaced = *unit && !g_str_equal(unit, "%") && !g_str_equal(unit, "×");
    return pool_printf(pool, "%s%s%s", value_format_number(pool, value), spaced ? " " : "", unit);
}

const char *value_format_ratio(Weaver *weaver, double ratio)
{
    if (!isfinite(ratio) || ratio < 0.1 || ratio >= 9.95)
        return value_format_number(weaver->pool, ratio >= 9.95 ? round(ratio) : ratio);
    return pool_printf(weaver->pool, "%.*f", ratio < 1.15 ? 2 : 1, ratio);
}
