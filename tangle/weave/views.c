/* Chooses whose results a view shows, and writes one rendering for each view. */
#include "weave/internal.h"

const Results *view_results(const Weaver *weaver, int view)
{
    return weaver->site->edition->views->pdata[view];
}

const char *view_id(const Results *results)
{
    return results->name ? results->name : "live";
}

const LessonRecord *view_lesson(const Results *results, const Chapter *chapter)
{
    return results_lesson(results, chapter->slug);
}

const RunRecord *view_run(const Weaver *weaver, const Results *results, const Operand *operand)
{
    return results_run(operand->of_trial ? weaver->site->edition->trial
                                         : view_lesson(results, operand->chapter),
                       operand->run);
}

bool view_is_older(const Results *results, const Chapter *chapter)
{
    const LessonRecord *lesson = view_lesson(results, chapter);
    return lesson && !g_str_equal(lesson->code, chapter->code_hash);
}

static bool has_all(const Results *results, Operand *const *operands, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const Operand *operand = operands[i];
        if (operand && operand->kind == OPERAND_RESULT && !operand->of_trial &&
            !results_are_whole(view_lesson(results, operand->chapter), operand->run))
            return false;
    }
    return true;
}

/* The first lesson's device stands for the view when `chapter` has no results in it. */
static const Device *any_device(const Results *results, const Chapter *chapter)
{
    const LessonRecord *lesson = chapter ? view_lesson(results, chapter) : NULL;
    return lesson ? &lesson->device : results_device(results);
}

static DeviceKind kind_of(const Results *results)
{
    const Device *device = results_device(results);
    return device ? device->kind : DEVICE_UNKNOWN;
}

Source view_source(const Weaver *weaver, int view, Operand *const *operands, size_t count)
{
    const Results *own = view_results(weaver, view);
    if (has_all(own, operands, count))
        return (Source){own, false};
    /* The sentences around a value were chosen for this kind of device, so that kind is best. */
    DeviceKind kind = kind_of(own);
    Source best = {NULL, true};
    EACH (Results, other, weaver->site->edition->views) {
        if (!other->name || !has_all(other, operands, count))
            continue;
        if (kind_of(other) == kind)
            return (Source){other, true};
        if (!best.results)
            best.results = other;
    }
    return best;
}

const Device *view_device(const Weaver *weaver, int view, const Chapter *chapter)
{
    return any_device(view_results(weaver, view), chapter);
}

const char *view_older(Weaver *weaver, const Results *results, const Chapter *chapter)
{
    GString *outer = capture_begin(weaver);
    if (view_is_older(results, chapter))
        PUT(weaver, "older", NULL);
    return capture_end(weaver, outer);
}

const char *view_provenance(Weaver *weaver, Source source, const Chapter *chapter)
{
    const LessonRecord *lesson = view_lesson(source.results, chapter);
    if (!lesson)
        return "";
    const Device *device = &lesson->device;
    const char *key = !source.results->name ? "measured" : "recorded";
    const char *older = view_older(weaver, source.results, chapter);
    return WORDS(weaver, key, "device", device->name, "platform", device->platform, "driver",
                 device->driver, "date", lesson->date, "older", older);
}

void put_in_views(Weaver *weaver, const char *part, ViewSet views, const char *markup)
{
    weaver->shows_results = true;
    if (views == weaver->views) {
        g_string_append(weaver->out, markup);
        return;
    }
    g_autoptr(GString) ids = g_string_new(NULL);
    EACH (Results, results, weaver->site->edition->views)
        if (views >> results_index & 1)
            g_string_append_printf(ids, "%s%u", ids->len ? " " : "", results_index);
    PUT(weaver, part, "views", ids->str, "hidden", views & 1 ? "" : " hidden=\"\"", "body", markup);
}

void put_for_each_view(Weaver *weaver, const char *part, ViewWriter *write, const void *subject)
{
    const char *renderings[MAX_VIEWS] = {0};
    ViewSet sharers[MAX_VIEWS] = {0};
    int count = (int)weaver->site->edition->views->len;
    for (int view = 0; view < count; view++) {
        if (!(weaver->views >> view & 1))
            continue;
        GString *outer = capture_begin(weaver);
        write(weaver, view, subject);
        renderings[view] = capture_end(weaver, outer);
        int first = 0;
        while (g_strcmp0(renderings[first], renderings[view]) != 0)
            first++;
        sharers[first] |= (ViewSet)1 << view;
    }
    for (int view = 0; view < count; view++)
        if (sharers[view] && g_strcmp0(renderings[view], "") != 0)
            put_in_views(weaver, part, sharers[view], renderings[view]);
}
