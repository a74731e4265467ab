/* SVG charts. Horizontal positions are percentages and there is no viewBox, so a chart fits any
 * width while its text keeps its size. */
#include "weave/internal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BAR_ROW = 46, LEGEND_ROW = 20, PLOT_HEIGHT = 240, SPAN_ROW = 22, MAX_TICKS = 6 };

/* The share of the width that a line chart's plot takes, in percent. */
#define PLOT_LEFT 13.0
#define PLOT_RIGHT 95.0

/* A span with less of the plot's width than this shows its label only when pointed at. */
#define NARROWEST_LABELLED 0.025

static const char *const inks[] = {"#1f62b0", "#b45309", "#1f7a4d",
                                   "#b42318", "#66717e", "#1f2933"};
static const char *const fills[] = {"#dcebfa", "#fdebd3", "#d9f2e3",
                                    "#fde3e0", "#eef1f4", "#ffffff"};
static const char *const dashes[] = {"none", "7 3", "2 3", "10 3 2 3"};

static const char *percent(Weaver *weaver, double value)
{
    return pool_printf(weaver->pool, "%.2f%%", value);
}

static const char *pixels(Weaver *weaver, double value)
{
    return pool_printf(weaver->pool, "%.1f", value);
}

static Quantity plotted(const Figure *figure, Quantity found)
{
    return figure->show_rate && found.is_time ? value_of_record(found.record, FIELD_RATE) : found;
}

/* ---- Bars ---- */

static int put_bars(Weaver *weaver, Source source, const Figure *figure)
{
    Quantity *bars = pool_keep(weaver->pool, g_new(Quantity, figure->rows->len), g_free);
    double longest = DBL_MIN;
    EACH (Row, row, figure->rows) {
        Quantity bar = bars[row_index] = plotted(figure, value_find(weaver, source, row->operand));
        if (bar.found && isfinite(bar.high))
            longest = fmax(longest, bar.high);
    }
    double scale = 99.5 / longest;
    const Quantity *largest = NULL;
    for (const Quantity *bar = bars; bar < bars + figure->rows->len; bar++)
        if (bar->found && bar->is_time && (!largest || bar->value > largest->value))
            largest = bar;
    EACH (Row, row, figure->rows) {
        Quantity bar = bars[row_index];
        const char *top = number_text(weaver, (int)row_index * BAR_ROW);
        bool drawn = bar.found && bar.value > 0 && isfinite(bar.value);
        PUT(weaver, row->operand->of_trial ? "chart-bar-trial" : "chart-bar", "top", top, "label",
            row->label, "value",
            bar.found ? value_format_like(weaver->pool, bar, largest ? largest->value : 0)
                      : WORDS(weaver, "not-measured", NULL),
            "width", percent(weaver, drawn ? fmax(0.3, bar.value * scale) : 0));
        if (drawn && bar.high > bar.low)
            PUT(weaver, "chart-spread", "top", top, "low", percent(weaver, bar.low * scale), "high",
                percent(weaver, bar.high * scale));
    }
    return (int)figure->rows->len * BAR_ROW;
}

/* ---- Axes ---- */

typedef struct {
    bool log;
    double low, high; /* as logarithms on a log axis */
    double step;
    double base;
} Axis;

static Axis axis_new(bool log, double base)
{
    return (Axis){.log = log, .low = log ? INFINITY : 0, .high = -INFINITY, .base = base};
}

static double axis_scaled(const Axis *axis, double value)
{
    return axis->log ? log2(value) / log2(axis->base) : value;
}

static void axis_include(Axis *axis, double value)
{
    double scaled = axis_scaled(axis, value);
    if (isfinite(scaled)) {
        axis->low = fmin(axis->low, scaled);
        axis->high = fmax(axis->high, scaled);
    }
}

/* Widens the axis to round ends, and picks a round step between ticks. */
static void axis_settle(Axis *axis)
{
    if (!(axis->high > axis->low)) {
        axis->low = isfinite(axis->low) ? axis->low : 0;
        axis->high = axis->low + 1;
    }
    double rough = (axis->high - axis->low) / (MAX_TICKS - 1);
    double decade = pow(10, floor(log10(rough)));
    double round = rough <= decade ? 1 : rough <= 2 * decade ? 2 : rough <= 5 * decade ? 5 : 10;
    axis->step = axis->log ? ceil(rough) : round * decade;
    double grain = axis->log ? 1 : axis->step;
    axis->low = floor(axis->low / grain + 1e-9) * grain;
    axis->high = ceil(axis->high / grain - 1e-9) * grain;
}

static double axis_fraction(const Axis *axis, double value)
{
    return CLAMP((axis_scaled(axis, value) - axis->low) / (axis->high - axis->low), 0, 1);
}

/* The value at a tick, or NaN past the last. */
static double axis_tick(const Axis *axis, int index)
{
    double scaled = axis->low + index * axis->step;
    if (!(scaled <= axis->high + axis->step * 1e-6) || index > 2 * MAX_TICKS)
        return NAN;
    return axis->log ? pow(axis->base, scaled) : scaled;
}

static const char *tick_text(Weaver *weaver, const Axis *axis, double value)
{
    bool binary = axis->log && axis->base == 2;
    double kilo = binary ? 1024 : 1000;
    int prefix = 0;
    for (; fabs(value) >= (binary || prefix ? kilo : 1e4) && prefix < 4; prefix++)
        value /= kilo;
    return pool_printf(weaver->pool, "%.4g%s%s", value,
                       (const char *[]){"", binary ? "K" : "k", "M", "G", "T"}[prefix],
                       binary && prefix ? "i" : "");
}

/* ---- Lines ---- */

typedef struct {
    double x;
    Quantity y;
} Point;

static int compare_points(const void *a, const void *b)
{
    double difference = ((const Point *)a)->x - ((const Point *)b)->x;
    return (difference > 0) - (difference < 0);
}

static GArray *find_series(Weaver *weaver, Source source, const Figure *figure,
                           const Operand *series)
{
    GArray *points = pool_keep(weaver->pool, g_array_new(FALSE, FALSE, sizeof(Point)),
                               (GDestroyNotify)g_array_unref);
    const GPtrArray *records = value_records(weaver, source, series);
    const char *prefix = pool_printf(weaver->pool, "%s@", series->name);
    EACH (Value, record, records) {
        if (!g_str_has_prefix(record->name, prefix))
            continue;
        Point point = {g_ascii_strtod(record->name + strlen(prefix), NULL),
                       plotted(figure, value_of_record(record, series->field))};
        if (point.y.found && isfinite(point.y.value) && isfinite(point.x))
            g_array_append_val(points, point);
    }
    if (points->len == 0)
        value_report_missing(weaver, source, series, "series");
    g_array_sort(points, compare_points);
    return points;
}

typedef struct {
    Axis x, y;
    double top;
} Plot;

static const char *plot_x(Weaver *weaver, const Plot *plot, double value)
{
    return percent(weaver, PLOT_LEFT + (PLOT_RIGHT - PLOT_LEFT) * axis_fraction(&plot->x, value));
}

static const char *plot_y(Weaver *weaver, const Plot *plot, double value)
{
    return pixels(weaver, plot->top + PLOT_HEIGHT * (1 - axis_fraction(&plot->y, value)));
}

static void put_x_ticks(Weaver *weaver, const Plot *plot, double bottom, const char *label)
{
    for (int i = 0; !isnan(axis_tick(&plot->x, i)); i++) {
        double value = axis_tick(&plot->x, i);
        PUT(weaver, "chart-x-tick", "x", plot_x(weaver, plot, value), "y", pixels(weaver, bottom),
            "text", tick_text(weaver, &plot->x, value));
    }
    PUT(weaver, "chart-x-label", "y", pixels(weaver, bottom), "text", label ? label : "");
}

static void put_series(Weaver *weaver, const Plot *plot, const GArray *points, guint index)
{
    const char *ink = inks[index % G_N_ELEMENTS(inks)];
    for (guint i = 0; i < points->len; i++) {
        Point point = g_array_index(points, Point, i);
        const char *x = plot_x(weaver, plot, point.x);
        const char *y = plot_y(weaver, plot, point.y.value);
        if (i > 0) {
            Point last = g_array_index(points, Point, i - 1);
            PUT(weaver, "chart-segment", "x1", plot_x(weaver, plot, last.x), "y1",
                plot_y(weaver, plot, last.y.value), "x2", x, "y2", y, "ink", ink, "dash",
                dashes[index % G_N_ELEMENTS(dashes)]);
        }
        PUT(weaver, "chart-point", "x", x, "y", y, "low", plot_y(weaver, plot, point.y.low), "high",
            plot_y(weaver, plot, point.y.high), "ink", ink, "at",
            value_format_number(weaver->pool, point.x), "value",
            value_format_like(weaver->pool, point.y, 1));
    }
}

static int put_lines(Weaver *weaver, Source source, const Figure *figure)
{
    Plot plot = {axis_new(figure->log_x, 2), axis_new(figure->log_y, 10),
                 figure->rows->len * LEGEND_ROW + 36.0};
    GPtrArray *all = pool_array(weaver->pool);
    const char *unit = "";
    EACH (Row, row, figure->rows) {
        GArray *points = find_series(weaver, source, figure, row->operand);
        g_ptr_array_add(all, points);
        for (guint i = 0; i < points->len; i++) {
            Point point = g_array_index(points, Point, i);
            axis_include(&plot.x, point.x);
            axis_include(&plot.y, point.y.low);
            axis_include(&plot.y, point.y.high);
            unit = point.y.unit;
        }
        PUT(weaver, "chart-legend", "top", number_text(weaver, (int)row_index * LEGEND_ROW),
            "label", row->label, "ink", inks[row_index % G_N_ELEMENTS(inks)], "dash",
            dashes[row_index % G_N_ELEMENTS(dashes)]);
    }
    axis_settle(&plot.x);
    axis_settle(&plot.y);
    PUT(weaver, "chart-y-label", "y", pixels(weaver, plot.top), "text",
        figure->y_label ? figure->y_label : unit);
    for (int i = 0; !isnan(axis_tick(&plot.y, i)); i++) {
        double value = axis_tick(&plot.y, i);
        PUT(weaver, "chart-y-tick", "y", plot_y(weaver, &plot, value), "left",
            percent(weaver, PLOT_LEFT), "right", percent(weaver, PLOT_RIGHT), "text",
            tick_text(weaver, &plot.y, value));
    }
    put_x_ticks(weaver, &plot, plot.top + PLOT_HEIGHT, figure->x_label);
    EACH (GArray, points, all)
        put_series(weaver, &plot, points, points_index);
    return (int)plot.top + PLOT_HEIGHT + 46;
}

/* ---- Timelines ---- */

static int compare_starts(const void *a, const void *b)
{
    double difference = (*(Value *const *)a)->low - (*(Value *const *)b)->low;
    return (difference > 0) - (difference < 0);
}

static GPtrArray *find_spans(Weaver *weaver, Source source, const Operand *run)
{
    GPtrArray *spans = pool_array(weaver->pool);
    const GPtrArray *records = value_records(weaver, source, run);
    EACH (Value, record, records)
        if (record->kind == VALUE_SPAN)
            g_ptr_array_add(spans, record);
    if (spans->len == 0)
        value_report_missing(weaver, source, run, "spans in");
    return spans;
}

/* The position of `name` in `names`, to which it is added if new. */
static guint number_of(GPtrArray *names, const char *name)
{
    guint index = names->len;
    if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, &index))
        g_ptr_array_add(names, (char *)name);
    return index;
}

/* The first row of a lane that is free at `start`. `ends` holds when each row's last span ends. */
static guint claim_row(GArray *ends, double start, double end)
{
    guint row = 0;
    while (row < ends->len && g_array_index(ends, double, row) > start)
        row++;
    g_array_set_size(ends, MAX(ends->len, row + 1));
    g_array_index(ends, double, row) = end;
    return row;
}

/* Draws one lane's spans and moves plot->top below them. Equal labels share a colour. */
static void put_spans(Weaver *weaver, Plot *plot, const char *lane, const GPtrArray *spans,
                      GPtrArray *labels)
{
    g_autoptr(GArray) ends = g_array_new(FALSE, TRUE, sizeof(double));
    EACH (Value, span, spans) {
        if (!g_str_equal(span->name, lane))
            continue;
        double start = span->low;
        double end = span->high;
        double share = axis_fraction(&plot->x, end) - axis_fraction(&plot->x, start);
        guint colour = number_of(labels, span->label) % G_N_ELEMENTS(inks);
        PUT(weaver, "chart-span", "top",
            pixels(weaver, plot->top + claim_row(ends, start, end) * SPAN_ROW), "x",
            plot_x(weaver, plot, start), "width",
            percent(weaver, fmax(0.3, share * (PLOT_RIGHT - PLOT_LEFT))), "label", span->label,
            "ink", inks[colour], "fill", fills[colour], "text",
            share < NARROWEST_LABELLED ? "" : span->label, "time",
            value_format_number(weaver->pool, end - start));
    }
    plot->top += LEGEND_ROW + ends->len * SPAN_ROW;
}

/* Lanes keep the order in which they were reported. */
static void put_lanes(Weaver *weaver, Plot *plot, GPtrArray *spans, GPtrArray *labels, char **names)
{
    GPtrArray *lanes = pool_array(weaver->pool);
    EACH (Value, span, spans)
        number_of(lanes, span->name);
    g_ptr_array_sort(spans, compare_starts);
    EACH (char, lane, lanes) {
        PUT(weaver, "chart-lane", "top", pixels(weaver, plot->top), "left",
            percent(weaver, PLOT_LEFT), "label", names && *names ? *names++ : lane);
        put_spans(weaver, plot, lane, spans, labels);
    }
}

static int put_timeline(Weaver *weaver, Source source, const Figure *figure)
{
    Plot plot = {.x = axis_new(false, 10)};
    GPtrArray *all = pool_array(weaver->pool);
    EACH (Row, row, figure->rows) {
        GPtrArray *spans = find_spans(weaver, source, row->operand);
        g_ptr_array_add(all, spans);
        EACH (Value, span, spans)
            axis_include(&plot.x, span->high);
    }
    axis_settle(&plot.x);
    GPtrArray *labels = pool_array(weaver->pool);
    EACH (Row, row, figure->rows) {
        PUT(weaver, "chart-heading", "top", pixels(weaver, plot.top), "label", row->label);
        plot.top += LEGEND_ROW;
        put_lanes(weaver, &plot, all->pdata[row_index], labels, figure->lanes);
        plot.top += 8;
    }
    put_x_ticks(weaver, &plot, plot.top, figure->x_label ? figure->x_label : "ms");
    return (int)plot.top + 46;
}

void put_chart(Weaver *weaver, Source source, const Node *node)
{
    const Figure *figure = node->figure;
    GString *outer = capture_begin(weaver);
    int height = figure->kind == FIGURE_BARS    ? put_bars(weaver, source, figure)
                 : figure->kind == FIGURE_LINES ? put_lines(weaver, source, figure)
                                                : put_timeline(weaver, source, figure);
    const char *body = capture_end(weaver, outer);
    g_autoptr(GString) description = g_string_new(NULL);
    book_append_plain_text(description, node);
    outer = capture_begin(weaver);
    PUT(weaver, "chart", "height", number_text(weaver, height), "description", description->str,
        "body", body);
    paper_put_drawing(weaver, capture_end(weaver, outer), description->str);
}
