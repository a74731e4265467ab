/* Tries a reader's code: a lesson with edited listings, or an answer.
 *
 * Edits replace the blocks' text in memory. Each block's place becomes "#code.N", its anchor in the
 * page, so the line map turns every compiler's location into a line of an editor. */
#include "base/words.h"
#include "extract/extract.h"
#include "grade/grade.h"
#include "read/read.h"
#include "results_json.h"
#include "weave/weave.h"
#include "work/work.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_STEP_S = 120 };

typedef struct {
    Book *book;
    Chapter *chapter;
    Device device;
    Lang lang;
    RunOptions options;
    const Block *listing; /* whose Run was pressed, or NULL */
    const Step *step;     /* being run */
} Trial;

static void send_text(const char *type, const char *text)
{
    work_send(json_pack("{s:s, s:s}", "type", type, "text", text));
}

static void apply_edits(Trial *trial, const json_t *job)
{
    Pool *pool = trial->book->pool;
    EACH (Block, block, trial->chapter->blocks) {
        if (block->run)
            continue;
        g_autofree char *key = work_listing_key(block);
        if (g_str_equal(key, results_text(job, "listing")))
            trial->listing = block;
        const json_t *edit = json_object_get(json_object_get(job, "edits"), key);
        const Block *twin = block->twin;
        if (edit)
            block->text = pool_printf(pool, "%s\n", results_text(edit, "text"));
        else if (trial->lang == LANG_ZH && twin && twin->text[strspn(twin->text, " \t\n")])
            block->text = twin->text;
        block->place = (Place){pool_printf(pool, "#code.%d", block->number), 0};
    }
}

static bool open_trial(Trial *trial, const json_t *job)
{
    read_book(trial->book);
    trial->chapter = g_hash_table_lookup(trial->book->by_slug, results_text(job, "slug"));
    trial->device = results_device_from_json(json_object_get(job, "device"));
    trial->lang = g_str_equal(results_text(job, "lang"), "zh") ? LANG_ZH : LANG_EN;
    if (!trial->chapter)
        die("the chapter \"%s\" is gone", results_text(job, "slug"));
    if (json_object_get(job, "edits"))
        apply_edits(trial, job);
    extract_expand(trial->book);
    if (!mistakes_any(trial->book->mistakes))
        return true;
    send_text("mistakes", pool_take(trial->book->pool, mistakes_text(trial->book->mistakes)));
    return false;
}

/* ---- Which runs a listing matters to ---- */

static bool holds_listing(const TangledFile *file, const Block *listing)
{
    for (guint i = 0; i < file->places->len; i++)
        if (g_array_index(file->places, Place, i).path == listing->place.path)
            return true;
    return false;
}

static bool reaches_listing(const Trial *trial, const char *path, GHashTable *seen)
{
    const TangledFile *file = g_hash_table_lookup(trial->book->files, path);
    if (!file || !g_hash_table_add(seen, (char *)file->path))
        return false;
    g_autoptr(GPtrArray) named = extract_files_named_by(trial->book, file);
    EACH (char, other, named)
        if (reaches_listing(trial, other, seen))
            return true;
    return holds_listing(file, trial->listing);
}

static bool uses_listing(const Trial *trial, const Run *run)
{
    GHashTable *seen = pool_table(trial->book->pool);
    bool uses = false;
    EACH (Step, step, run->steps) {
        uses = uses || reaches_listing(trial, step->source, seen);
        for (char **argument = step->argv + 1; *argument; argument++)
            uses = uses || reaches_listing(trial, *argument, seen);
    }
    return uses;
}

/* The exercise whose solution or checker holds the listing, or NULL. */
static const Exercise *exercise_of_listing(const Trial *trial)
{
    EACH (Exercise, exercise, book_page(trial->chapter, LANG_EN)->exercises)
        if (holds_listing(exercise->solution, trial->listing) ||
            holds_listing(exercise->checker, trial->listing))
            return exercise;
    return NULL;
}

/* ---- Running ---- */

static void begin_step(const Step *step, void *data)
{
    ((Trial *)data)->step = step;
    send_text("command", step->command);
}

static void hear(const char *text, void *data)
{
    const Trial *trial = data;
    g_autofree char *mapped = extract_map_lines(trial->book, trial->step->source, text);
    if (*mapped)
        send_text("output", mapped);
}

static RunRecord *run_one(Trial *trial, Run *run)
{
    run->timeout_s = MIN(run->timeout_s, MAX_STEP_S);
    RunRecord *record = run_watched(trial->book, &trial->options, &trial->device, trial->chapter,
                                    run, &(Audience){begin_step, {hear, trial}});
    g_autofree char *reason =
        words_reason(trial->lang, judge_reason_names[record->reason], record->detail);
    work_send(json_pack("{s:s, s:s, s:s, s:b}", "type", "verdict", "status",
                        judge_status_names[record->status], "reason", reason, "meant_to_fail",
                        run->expect != EXPECT_PASS));
    return record;
}

/* The views of the live edition, as it was last woven. */
static GPtrArray *load_views(const json_t *job)
{
    GPtrArray *views = results_load_recordings();
    g_ptr_array_insert(views, 0, results_from_json(NULL, json_object_get(job, "results")));
    return views;
}

static json_t *patches_to_json(const GPtrArray *patches)
{
    json_t *json = json_object();
    EACH (Patch, patch, patches)
        json_object_set_new(json, patch->anchor, json_string(patch->markup));
    return json;
}

static void run_all(Trial *trial, const GPtrArray *runs, const json_t *job)
{
    LessonRecord *own = results_new_lesson(trial->book->pool, trial->chapter->slug, &trial->device);
    EACH (Run, run, runs)
        g_ptr_array_add(own->runs, run_one(trial, run));

    /* The book's rows are of the book's code, and must not be labelled as older than the edits. */
    own->code = trial->chapter->code_hash = json_get_text(job, "code");
    g_autoptr(GPtrArray) views = load_views(job);
    const Page *page = book_page(trial->chapter, trial->lang);
    Edition edition = {.views = views, .trial = own};
    work_send(json_pack("{s:s, s:o, s:o}", "type", "figures", "figures",
                        patches_to_json(weave_comparisons(trial->book, &edition, page)), "traces",
                        patches_to_json(weave_own_traces(trial->book, page, own))));
}

static void grade(const Trial *trial, const Exercise *exercise, const char *answer, int listing)
{
    Grader grader = {&trial->options, trial->device.index, trial->lang};
    json_t *event = grade_answer(&grader, trial->chapter, exercise, answer);
    json_object_update_new(event, json_pack("{s:s, s:i}", "type", "grade", "listing", listing));
    work_send(event);
}

static int first_listing(const TangledFile *file)
{
    return ((const Block *)file->blocks->pdata[0])->number;
}

int work_run(const RunOptions *options, const json_t *job)
{
    g_autoptr(Book) book = book_new();
    Trial trial = {.book = book};
    if (!open_trial(&trial, job))
        return EXIT_FAILURE;
    trial.options = work_enter_scratch(options, book);
    GPtrArray *runs = pool_array(book->pool);
    EACH (Run, run, trial.chapter->runs)
        if (trial.listing ? uses_listing(&trial, run)
                          : g_str_equal(run->name, results_text(job, "run")))
            g_ptr_array_add(runs, run);
    const Exercise *exercise = trial.listing && !runs->len ? exercise_of_listing(&trial) : NULL;
    if (exercise)
        grade(&trial, exercise, strchr(exercise->solution->text->str, '\n') + 1,
              first_listing(exercise->solution));
    else /* No program names a file that only lesson.mk adds, so then every run is tried. */
        run_all(&trial, runs->len ? runs : trial.chapter->runs, job);
    return EXIT_SUCCESS;
}

int work_check(const RunOptions *options, const json_t *job)
{
    g_autoptr(Book) book = book_new();
    Trial trial = {.book = book};
    if (!open_trial(&trial, job))
        return EXIT_FAILURE;
    trial.options = work_enter_scratch(options, book);
    EACH (Exercise, exercise, book_page(trial.chapter, LANG_EN)->exercises)
        if (g_str_equal(exercise->name, results_text(job, "exercise")))
            grade(&trial, exercise, results_text(job, "answer"), first_listing(exercise->starter));
    return EXIT_SUCCESS;
}
