/* Tries a reader's code: a lesson with edited listings, or an answer.
 *
 * The edits are an input to tangling, in a Book of their own. Figures are woven from the book as it
 * is, with the trial's results beside its own. */
#include "base/words.h"
#include "extract/extract.h"
#include "grade/grade.h"
#include "play/play.h"
#include "read/read.h"
#include "results_json.h"
#include "weave/weave.h"
#include "work/work.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_STEP_S = 120, MAX_SIMULATED_S = 10 };

typedef struct {
    Book *book;
    Chapter *chapter;
    Device device;
    Lang lang;
    RunOptions options;
    const Block *listing; /* whose Run was pressed, or NULL */
    const Run *run;       /* in progress */
    LineMap map;          /* for its step */
    const TangledFile *answer;
    bool is_quiet; /* the device has had its turn, and this is the simulator's */
} Trial;

static void send_text(const char *type, const char *text)
{
    work_send(json_pack("{s:s, s:s}", "type", type, "text", text));
}

static void send_judgement(const char *type, Judgement *judgement, json_t *more)
{
    json_t *event = json_loads(judge_to_json(judgement), 0, NULL);
    json_object_set_new(event, "type", json_string(type));
    json_object_update_new(event, more);
    work_send(event);
}

static void take_edits(Trial *trial, const json_t *job)
{
    Pool *pool = trial->book->pool;
    trial->book->edits =
        pool_keep(pool, g_hash_table_new(NULL, NULL), (GDestroyNotify)g_hash_table_unref);
    EACH (Block, block, trial->chapter->blocks) {
        g_autofree char *key = block->run ? NULL : book_listing_key(block);
        if (key && g_str_equal(key, json_get_text(job, "listing")))
            trial->listing = block;
        const json_t *edit = key ? json_object_get(json_object_get(job, "edits"), key) : NULL;
        if (edit)
            g_hash_table_insert(trial->book->edits, block,
                                pool_printf(pool, "%s\n", json_get_text(edit, "text")));
        else if (key)
            g_hash_table_insert(trial->book->edits, block,
                                (char *)book_shown_text(block, trial->lang));
    }
}

static json_t *mistakes_to_notes(const Mistakes *mistakes)
{
    json_t *notes = json_array();
    g_autofree char *text = mistakes_text(mistakes);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line && **line; line++) {
        g_auto(GStrv) parts = g_strsplit(*line, ":", 3);
        bool is_in_page = **line == '#' && g_strv_length(parts) == 3;
        json_t *places = is_in_page ? json_pack("[{s:s, s:i}]", "file", parts[0], "line",
                                                (int)strtol(parts[1], NULL, 10))
                                    : json_array();
        json_array_append_new(notes, json_pack("{s:s, s:s, s:o}", "kind", "mistake", "text",
                                               is_in_page ? g_strstrip(parts[2]) : *line, "places",
                                               places));
    }
    return notes;
}

static bool open_trial(Trial *trial, const RunOptions *options, const json_t *job)
{
    read_book(trial->book);
    trial->chapter = g_hash_table_lookup(trial->book->by_slug, json_get_text(job, "slug"));
    trial->device = results_device_from_json(json_object_get(job, "device"));
    Lang lang = book_find_language(trial->book, json_get_text(job, "lang"));
    trial->lang = lang ? lang : trial->book->languages->pdata[0];
    if (!trial->chapter)
        die("the chapter \"%s\" is gone", json_get_text(job, "slug"));
    if (g_str_equal(json_get_text(job, "job"), "run"))
        take_edits(trial, job);
    extract_expand(trial->book);
    if (mistakes_any(trial->book->mistakes)) {
        work_send(json_pack("{s:s, s:o}", "type", "mistakes", "notes",
                            mistakes_to_notes(trial->book->mistakes)));
        return false;
    }
    trial->options = work_enter_scratch(options, trial->book);
    trial->map = (LineMap){.book = trial->book, .page = trial->chapter};
    return true;
}

/* An answer is one editor, whatever fragments its starter was made of. */
static void locate(void *data, Spot *spot)
{
    const Trial *trial = data;
    bool is_answer = trial->answer && grade_is_answer(spot->file);
    if (is_answer && trial->listing)
        *spot = (Spot){trial->answer->path, spot->line + 1};
    if (is_answer && !trial->listing)
        spot->file = pool_printf(trial->book->pool, "#code.%d",
                                 ((const Block *)trial->answer->blocks->pdata[0])->number);
    else
        extract_locate(&trial->map, spot);
}

static Reporter reporter_of(Trial *trial)
{
    Reporter reporter = words_reporter(trial->lang);
    reporter.locate = locate;
    reporter.map = trial;
    return reporter;
}

/* ---- Running ---- */

static void begin_step(const Step *step, void *data)
{
    Trial *trial = data;
    trial->map.kernel = extract_line_map(trial->book, step).kernel;
    if (!trial->is_quiet)
        send_text("command", step->command);
}

static void hear(const char *text, void *data)
{
    const Trial *trial = data;
    g_autofree char *mapped = extract_map_text(trial->map, text);
    if (*mapped && !trial->is_quiet)
        send_text("output", mapped);
}

static void end_step(Judgement *judgement, void *data)
{
    const Trial *trial = data;
    send_judgement(trial->is_quiet ? "inspection" : "step", judgement,
                   json_pack("{s:o}", "run", play_run_to_json(trial->book, trial->run)));
}

static RunRecord *run_one(Trial *trial, const Run *run, const Device *device)
{
    Audience audience = {begin_step,
                         end_step,
                         {hear, trial},
                         reporter_of(trial),
                         trial->is_quiet ? MAX_SIMULATED_S : MAX_STEP_S};
    trial->run = run;
    return run_watched(trial->book, &trial->options, device, trial->chapter, run, &audience);
}

static void send_verdict(const Trial *trial, const Run *run, const RunRecord *record)
{
    const char *cause = judge_reason_names[record->reason];
    g_autofree char *reason = words_reason(trial->lang, cause, record->detail);
    work_send(json_pack("{s:s, s:s, s:s, s:s, s:b}", "type", "verdict", "status",
                        judge_status_names[record->status], "cause", cause, "reason", reason,
                        "meant_to_fail", run->expect != EXPECT_PASS));
}

static json_t *patches_to_json(const GPtrArray *patches)
{
    json_t *json = json_object();
    EACH (Patch, patch, patches)
        json_object_set_new(json, patch->anchor, json_string(patch->markup));
    return json;
}

static void send_figures(const Trial *trial, LessonRecord *own, const json_t *job)
{
    g_autoptr(Book) book = book_new();
    read_book(book);
    extract_expand(book);
    const Chapter *chapter = g_hash_table_lookup(book->by_slug, own->slug);
    if (!chapter || mistakes_any(book->mistakes))
        return;
    g_autoptr(GPtrArray) views = results_load_recordings();
    g_ptr_array_insert(views, 0, results_from_json(NULL, json_object_get(job, "results")));
    const Page *page = book_page(chapter, trial->lang);
    work_send(json_pack(
        "{s:s, s:o}", "type", "figures", "figures",
        patches_to_json(weave_comparisons(book, &(Edition){.views = views, .trial = own}, page))));
}

static void run_all(Trial *trial, const GPtrArray *runs, const json_t *job)
{
    LessonRecord *own = results_new_lesson(trial->book->pool, trial->chapter->slug, &trial->device);
    own->code = trial->chapter->code_hash;
    EACH (Run, run, runs) {
        g_ptr_array_add(own->runs, run_one(trial, run, &trial->device));
        send_verdict(trial, run, own->runs->pdata[run_index]);
    }
    send_figures(trial, own, job);

    /* A device cannot say what each line costs, so the simulator has a turn at a changed kernel. */
    if (!trial->listing || !g_str_equal(trial->listing->language, "opencl") ||
        results_is_simulator(&trial->device))
        return;
    Device simulator = run_simulator_device(&trial->options);
    trial->is_quiet = true;
    EACH (Run, run, runs)
        if (run->under == UNDER_DEVICE && run->expect == EXPECT_PASS)
            run_one(trial, run, &simulator);
}

static void grade(Trial *trial, const Exercise *exercise, const TangledFile *file,
                  const char *answer)
{
    trial->answer = file;
    Grader grader = {&trial->options, &trial->device, reporter_of(trial), true};
    Judgement judgement = grade_answer(&grader, trial->chapter, exercise, answer);
    send_judgement("grade", &judgement, json_pack("{s:s}", "checker", exercise->sum));
    judgement_free(&judgement);
}

int work_run(const RunOptions *options, const json_t *job)
{
    g_autoptr(Book) book = book_new();
    Trial trial = {.book = book};
    if (!open_trial(&trial, options, job))
        return EXIT_FAILURE;
    const Exercise *exercise = NULL;
    GPtrArray *runs =
        trial.listing ? extract_runs_for(book, trial.listing, &exercise) : pool_array(book->pool);
    Run *named = book_find_run(trial.chapter, json_get_text(job, "run"));
    if (named && !trial.listing)
        g_ptr_array_add(runs, named);
    const TangledFile *answer = !exercise            ? NULL
                                : exercise->solution ? exercise->solution
                                                     : exercise->starter;
    if (answer)
        grade(&trial, exercise, answer, grade_text_of(answer));
    else if (runs->len > 0)
        run_all(&trial, runs, job);
    return EXIT_SUCCESS;
}

int work_check(const RunOptions *options, const json_t *job)
{
    g_autoptr(Book) book = book_new();
    Trial trial = {.book = book};
    if (!open_trial(&trial, options, job))
        return EXIT_FAILURE;
    const Exercise *exercise = book_find_exercise(trial.chapter, json_get_text(job, "exercise"));
    if (exercise)
        grade(&trial, exercise, exercise->starter, json_get_text(job, "answer"));
    return EXIT_SUCCESS;
}
