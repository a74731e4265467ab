/* Reads the worker's job, and does those that run none of a reader's code. */
#include "base/files.h"
#include "grade/progress.h"
#include "open.h"
#include "play/play.h"
#include "results_json.h"
#include "weave/weave.h"
#include "work/work.h"

#include <stdlib.h>

static int list_devices(const RunOptions *options)
{
    files_lock_book();
    Device device = run_choose_device(options);
    work_send(json_pack("{s:s, s:o, s:o}", "type", "result", "chosen",
                        results_device_to_json(&device), "devices", run_devices_to_json(options)));
    return EXIT_SUCCESS;
}

/* This also compiles the runtime there, ahead of the reader's first run. */
static int list_devices_in_scratch(const RunOptions *options)
{
    RunOptions there = work_enter_scratch(options, NULL);
    work_send(json_pack("{s:s, s:o}", "type", "result", "devices", run_devices_to_json(&there)));
    return EXIT_SUCCESS;
}

static json_t *describe_book(const RunOptions *options, const Book *book, const Results *live)
{
    json_t *chapters = json_object();
    EACH (Chapter, chapter, book->chapters)
        json_object_set_new(chapters, chapter->slug, play_describe_chapter(book, chapter));
    json_t *unrun = json_array();
    EACH (Chapter, chapter, book->chapters)
        if (chapter->runs->len > 0 && run_is_selected(options, chapter) &&
            !results_lesson(live, chapter->slug))
            json_array_append_new(unrun, json_string(chapter->slug));
    return json_pack("{s:s, s:o, s:o, s:o, s:o}", "type", "result", "chapters", chapters,
                     "exercises", progress_list_exercises(book), "unrun", unrun, "results",
                     results_to_json(live));
}

/* Weaves the results that there are, running nothing. The chapter named "first", which someone is
 * looking at, gets an "early" result of its own before the whole book is woven. */
static int weave_live(const RunOptions *options, const json_t *job)
{
    g_autoptr(GPtrArray) views = results_load_recordings();
    g_autoptr(Book) book = open_book(options->only);
    if (!book)
        return EXIT_FAILURE;
    Device device = results_device_from_json(json_object_get(job, "device"));
    Results *live = run_last_results(book, &device);
    g_ptr_array_insert(views, 0, live);
    Edition edition = {.folder = "book/live", .kit = options->kit, .views = views};
    g_autoptr(json_t) result = describe_book(options, book, live);
    const Chapter *first = g_hash_table_lookup(book->by_slug, json_get_text(job, "first"));
    if (first && weave_one_chapter(book, &edition, first)) {
        json_t *early = json_copy(result);
        json_object_set_new(early, "early", json_string(first->slug));
        work_send(early);
    }
    weave_edition(book, &edition);
    if (mistakes_report(book->mistakes))
        return EXIT_FAILURE;
    progress_publish(json_object_get(result, "exercises"));
    work_send(g_steal_pointer(&result));
    return EXIT_SUCCESS;
}

static int run_lesson(const RunOptions *options, const json_t *job)
{
    RunOptions one = *options;
    one.only = (char *[]){(char *)json_get_text(job, "slug"), NULL};
    g_autoptr(Book) book = open_book(one.only);
    Device device = results_device_from_json(json_object_get(job, "device"));
    Tally tally = {0};
    if (book)
        results_free(run_lessons(book, &one, &device, &tally));
    return book ? EXIT_SUCCESS : EXIT_FAILURE;
}

int work_do_job(const RunOptions *options)
{
    g_autoptr(json_t) job = work_receive();
    const char *kind = json_get_text(job, "job");
    if (g_str_equal(kind, "devices"))
        return list_devices(options);
    if (g_str_equal(kind, "scratch"))
        return list_devices_in_scratch(options);
    if (g_str_equal(kind, "weave"))
        return weave_live(options, job);
    if (g_str_equal(kind, "lesson"))
        return run_lesson(options, job);
    if (g_str_equal(kind, "mark"))
        return work_mark(options, job);
    return (g_str_equal(kind, "check") ? work_check : work_run)(options, job);
}
