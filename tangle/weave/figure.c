/* Numbered figures, and the tables and pictures that are drawn from results. */
#include "weave/internal.h"

#include <string.h>

const char *figure_number(Weaver *weaver, const Chapter *chapter, const Node *figure)
{
    return pool_printf(weaver->pool, "%s%s%d", chapter->label, *chapter->label ? "-" : "",
                       figure->number);
}

static const char *field_text(Weaver *weaver, Quantity timing, Field field, const char *common_unit)
{
    Quantity quantity = value_of_record(timing.record, field);
    if (!timing.found || !quantity.found)
        return "–";
    if (common_unit && !quantity.text && g_str_equal(quantity.unit, common_unit))
        return value_format_number(weaver->pool, quantity.value);
    return value_format(weaver->pool, quantity);
}

static void put_table(Weaver *weaver, Source source, const Figure *figure)
{
    Quantity first = value_find(weaver, source, ((Row *)figure->rows->pdata[0])->operand);
    const char *unit = first.record ? first.record->unit : "";
    GString *outer = capture_begin(weaver);
    EACH (Row, row, figure->rows) {
        Quantity found = value_find(weaver, source, row->operand);
        Quantity timing = value_of_record(found.record, FIELD_VALUE);
        double speedup = timing.is_time && first.found
                             ? value_speedup(timing, value_of_record(first.record, FIELD_VALUE))
                             : 0;
        PUT(weaver, row->operand->of_trial ? "timing-row-trial" : "timing-row", "label", row->label,
            "size", field_text(weaver, timing, FIELD_SIZE, NULL), "median",
            field_text(weaver, timing, FIELD_VALUE, "ms"), "spread",
            field_text(weaver, timing, FIELD_SPREAD, NULL), "rate",
            field_text(weaver, timing, FIELD_RATE, unit), "speedup",
            speedup == 0 ? "–"
            : value_is_inconclusive(timing, value_of_record(first.record, FIELD_VALUE))
                ? WORDS(weaver, "inconclusive", NULL)
            : speedup == 1 ? (row_index ? "≈ 1×" : "1×")
                           : pool_printf(weaver->pool, "%s×", value_format_ratio(weaver, speedup)));
    }
    const char *rows = capture_end(weaver, outer);
    PUT(weaver, "timing-table", "unit", *unit ? unit : "–", "rows", rows);
}

/* Named by content, so devices that drew the same picture share one file. */
static const char *picture_href(Weaver *weaver, Source source, const Operand *operand)
{
    static const char *const suffixes[] = {".png", ".jpg"};
    const RunRecord *run = view_run(weaver, source.results, operand);
    for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++) {
        g_autofree char *name = g_strconcat(operand->name, suffixes[i], NULL);
        const Picture *picture = results_picture(run, name);
        if (!picture)
            continue;
        const char *encoded = picture->base64;
        /* The reader's pictures are in no edition, so beside them all travel inside the markup. */
        if (weaver->site->edition->trial)
            return pool_printf(weaver->pool, "data:image/%s;base64,%s", i == 0 ? "png" : "jpeg",
                               encoded);
        g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA1, encoded, -1);
        const char *path = pool_printf(weaver->pool, "pictures/%.16s%s", sum, suffixes[i]);
        size_t size = 0;
        g_autofree guchar *bytes = g_base64_decode(encoded, &size);
        g_string_append_len(site_new_file(weaver->site, path), (const char *)bytes, (gssize)size);
        return pool_printf(weaver->pool, "%s%s", weaver->root, path);
    }
    value_report_missing(weaver, source, operand, "picture");
    return NULL;
}

static void put_pictures(Weaver *weaver, Source source, const Figure *figure)
{
    GString *outer = capture_begin(weaver);
    EACH (Row, row, figure->rows) {
        const char *href = picture_href(weaver, source, row->operand);
        if (href)
            PUT(weaver, "picture", "href", href, "label", row->label);
        else
            PUT(weaver, "not-measured", NULL);
    }
    const char *body = capture_end(weaver, outer);
    PUT(weaver, "pictures", "body", body);
}

static void write_results(Weaver *weaver, int view, const void *subject)
{
    const Node *node = subject;
    const Figure *figure = node->figure;
    g_autoptr(GPtrArray) operands = g_ptr_array_new();
    EACH (Row, row, figure->rows)
        g_ptr_array_add(operands, row->operand);
    const Chapter *chapter = ((Operand *)operands->pdata[0])->chapter;
    Source source = view_source(weaver, view, (Operand **)operands->pdata, operands->len);
    /* If no device has every row, the view shows the rows that it has. */
    EACH (Operand, operand, operands) {
        if (!source.results && !view_source(weaver, view, &operand, 1).borrowed) {
            source = (Source){view_results(weaver, view), false};
            chapter = operand->chapter;
        }
    }
    if (!source.results) {
        PUT(weaver, "figure-not-measured", NULL);
        return;
    }
    if (figure->kind == FIGURE_TABLE)
        put_table(weaver, source, figure);
    else if (figure->kind == FIGURE_PICTURES)
        put_pictures(weaver, source, figure);
    else
        put_chart(weaver, source, node);
    PUT(weaver, source.borrowed ? "figure-borrowed" : "figure-source", "source",
        view_provenance(weaver, source, chapter));
}

void put_figure(Weaver *weaver, const Node *node)
{
    const Figure *figure = node->figure;
    const Chapter *chapter = weaver->page->chapter;
    GString *outer = capture_begin(weaver);
    if (figure->kind == FIGURE_IMAGE)
        put_image(weaver, figure->image);
    else
        put_for_each_view(weaver, "view-block", write_results, node);
    const char *body = capture_end(weaver, outer);

    outer = capture_begin(weaver);
    if (*chapter->label)
        PUT(weaver, figure->kind == FIGURE_TABLE ? "table-number" : "figure-number", "number",
            figure_number(weaver, chapter, node));
    put_children(weaver, node);
    const char *caption = capture_end(weaver, outer);
    PUT(weaver, figure->kind == FIGURE_IMAGE ? "drawn-figure" : "results-figure", "anchor",
        node->anchor, "body", body, "caption", caption);
}
