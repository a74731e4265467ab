/* A run's output under its command and device. A skipped or failed run says why, and a recording
 * stands in where there is one. */
#include "base/files.h"
#include "extract/extract.h"
#include "weave/internal.h"

#include <string.h>

enum { FOLD_OVER_LINES = 30, SHOWN_BEFORE_FOLD = 18 };

static const char *skip_lines(const char *text, int count)
{
    for (; count > 0 && *text; count--)
        text += strcspn(text, "\n") + (strchr(text, '\n') != NULL);
    return text;
}

static void put_text(Weaver *weaver, const char *text)
{
    if (!*skip_lines(text, FOLD_OVER_LINES)) {
        PUT(weaver, "output-text", "text", text);
        return;
    }
    const char *rest = skip_lines(text, SHOWN_BEFORE_FOLD);
    int count = 0;
    for (const char *at = rest; *at; at = skip_lines(at, 1))
        count++;
    PUT(weaver, "output-text", "text",
        pool_take(weaver->pool, g_strndup(text, (size_t)(rest - text))));
    PUT(weaver, "output-fold", "count", number_text(weaver, count), "text", rest);
}

static void put_steps(Weaver *weaver, const Run *run, const RunRecord *record, bool is_simulated)
{
    g_autoptr(GString) prefix = g_string_new("");
    for (char **setting = run->env; setting && *setting; setting++)
        g_string_append_printf(prefix, "%s ", *setting);
    if (run->under)
        g_string_append(prefix, run->under == UNDER_OCLGRIND ? "oclgrind --data-races "
                                                             : "clbook simulate ");
    EACH (StepRecord, step, record->steps) {
        const char *text = step->output;
        if (record->status == STATUS_FAILED && step_index < run->steps->len)
            text = pool_take(
                weaver->pool,
                extract_map_text(
                    extract_line_map(weaver->site->book, run->steps->pdata[step_index]), text));
        if (is_simulated)
            text = retell_output(weaver, text);
        PUT(weaver, "output-command", "prefix", prefix->str, "command", step->command);
        if (*text)
            put_text(weaver, text);
        if (step->omitted)
            PUT(weaver, "output-omitted", "count",
                value_format_number(weaver->pool, (double)step->omitted));
    }
}

/* A program's own words, or their translation from the book's list of "pattern | text". */
static const char *translate(Weaver *weaver, const char *detail)
{
    const char *path = pool_printf(weaver->pool, "chapters/reasons.%s.txt", weaver->lang->code);
    g_autofree char *bytes = files_read(path, NULL);
    g_autofree char *text =
        g_utf8_make_valid(bytes ? bytes + 3 * g_str_has_prefix(bytes, "\xEF\xBB\xBF") : "", -1);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) sides = g_strsplit(*line, "|", 2);
        if (g_strv_length(sides) == 2 && g_pattern_match_simple(g_strstrip(sides[0]), detail))
            return pool_copy(weaver->pool, g_strstrip(sides[1]));
    }
    return detail;
}

static void put_record(Weaver *weaver, const Block *block, Source source)
{
    const Run *run = block->run;
    const LessonRecord *lesson = view_lesson(source.results, block->chapter);
    const RunRecord *record = results_run(lesson, run->name);

    const char *device = lesson->device.name;
    const char *reason =
        pool_take(weaver->pool,
                  words_reason(weaver->lang, judge_reason_names[record->reason],
                               record->reason == REASON_LACKS ? translate(weaver, record->detail)
                                                              : record->detail));
    if (record->status == STATUS_SKIPPED) {
        PUT(weaver, "run-skipped", "device", device, "reason", reason);
        return;
    }
    GString *outer = capture_begin(weaver);
    if (record->status == STATUS_FAILED)
        PUT(weaver, "run-failed", "reason", reason);
    else if (run->expect != EXPECT_PASS)
        PUT(weaver, "run-expected", NULL);
    put_steps(weaver, run, record,
              run->under == UNDER_SIMULATOR || results_is_simulator(&lesson->device));
    const char *body = capture_end(weaver, outer);
    const char *label = run->under == UNDER_OCLGRIND ? "output-oclgrind"
                        : run->under                 ? "output-simulator"
                        : source.borrowed            ? "output-borrowed"
                                                     : "output";
    PUT(weaver, "output", "status", judge_status_names[record->status], "body", body, "label",
        WORDS(weaver, label, "device", device, "date", lesson->date, "older",
              view_older(weaver, source.results, block->chapter)));
}

void put_own_record(Weaver *weaver, int view, const Block *block)
{
    const Results *own = view_results(weaver, view);
    if (results_run(view_lesson(own, block->chapter), block->run->name))
        put_record(weaver, block, (Source){own, false});
    else
        PUT(weaver, "run-absent", "command", ((Step *)block->run->steps->pdata[0])->command);
}

static void write_run(Weaver *weaver, int view, const void *subject)
{
    const Block *block = subject;
    Operand whole = {.kind = OPERAND_RESULT, .chapter = block->chapter, .run = block->run->name};
    Source source = view_source(weaver, view, (Operand *[]){&whole}, 1);
    bool has_stand_in = source.borrowed && source.results;
    /* A simulated run is the same anywhere: that a recording's machine lacked Oclgrind is no news.
     */
    if (!(has_stand_in && block->run->under && view_results(weaver, view)->name))
        put_own_record(weaver, view, block);
    if (has_stand_in)
        put_record(weaver, block, source);
}

void put_run(Weaver *weaver, const Block *block)
{
    GString *outer = capture_begin(weaver);
    if (block->source->run->traced)
        put_trace(weaver, block->source);
    else
        put_for_each_view(weaver, "view-block", write_run, block->source);
    const char *body = capture_end(weaver, outer);
    PUT(weaver, "run", "number", number_text(weaver, block->number), "playable",
        workbook_class(weaver, block->source->run), "name", block->source->run->name, "body", body);
}
