/* The commands that put the stages together: tangle, book, run, record and publish. */
#include "base/files.h"
#include "cli/commands.h"
#include "grade/grade.h"
#include "grade/progress.h"
#include "open.h"
#include "play/play.h"
#include "weave/weave.h"

#include <stdio.h>
#include <stdlib.h>

Book *command_open_book(const Options *options)
{
    return open_book(options->run.only);
}

/* Freeing a book piece by piece would only delay the exit. */
static Book *open_until_exit(const Options *options)
{
    return pool_keep(pool_lasting(), command_open_book(options), (GDestroyNotify)book_free);
}

int command_tangle(const Options *options)
{
    g_autoptr(Book) book = command_open_book(options);
    return book ? EXIT_SUCCESS : EXIT_FAILURE;
}

static void print_summary(const Book *book, const Results *results, const Device *device,
                          Tally tally)
{
    printf("Runs: %d passed, %d skipped, %d failed", tally.passed, tally.skipped, tally.failed);
    if (tally.reused > 0)
        printf(" (%d %s unchanged)", tally.reused, tally.reused == 1 ? "lesson" : "lessons");
    putchar('\n');
    EACH (Chapter, chapter, book->chapters)
        if (tally.failed > 0 &&
            results_count(results_lesson(results, chapter->slug), STATUS_FAILED))
            printf("Failed: %s\n", chapter->slug);
    printf("Device: %s (%s, driver %s)\n", device->name, device->platform, device->driver);
}

static void report_missing_words(const Book *book)
{
    EACH (const Language, lang, book->languages)
        words_report_missing(lang);
}

int command_run(const Options *options)
{
    g_autoptr(Book) book = command_open_book(options);
    if (!book)
        return EXIT_FAILURE;
    Device device = run_choose_device(&options->run);
    Tally tally = {0};
    g_autoptr(Results) results = run_lessons(book, &options->run, &device, &tally);
    if (!options->run.under_oclgrind)
        grade_verify_exercises(book, &options->run, &device);
    print_summary(book, results, &device, tally);
    return mistakes_report(book->mistakes) || tally.failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

int command_book(const Options *options)
{
    g_autoptr(GPtrArray) views = results_load_recordings();
    Book *book = open_until_exit(options);
    if (!book)
        return EXIT_FAILURE;
    Device device = run_choose_device(&options->run);
    Tally tally = {0};
    g_ptr_array_insert(views, 0, run_lessons(book, &options->run, &device, &tally));
    bool woven = weave_edition(
        book, &(Edition){.folder = "book/live", .kit = options->run.kit, .views = views});
    grade_verify_exercises(book, &options->run, &device);
    print_summary(book, views->pdata[0], &device, tally);
    if (woven) {
        report_missing_words(book);
        g_autoptr(json_t) exercises = progress_list_exercises(book);
        progress_publish(exercises);
        puts("Open book/live/index.html");
    }
    return mistakes_report(book->mistakes) || tally.failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

/* A failed lesson keeps its earlier recording. */
static void update_recording(Results *recording, const Book *book, const RunOptions *options,
                             const Results *results)
{
    for (guint i = recording->lessons->len; i-- > 0;) {
        const char *slug = ((const LessonRecord *)recording->lessons->pdata[i])->slug;
        const Chapter *chapter = g_hash_table_lookup(book->by_slug, slug);
        if (!options->only && (!chapter || chapter->runs->len == 0))
            results_remove_lesson(recording, slug);
    }
    EACH (Chapter, chapter, book->chapters) {
        LessonRecord *lesson = results_lesson(results, chapter->slug);
        if (lesson && run_is_selected(options, chapter) && !results_count(lesson, STATUS_FAILED))
            results_set_lesson(recording, lesson);
    }
}

static void check_replacing(const Results *recording, const Device *device, bool is_allowed)
{
    if (results_is_simulator(device))
        die("the simulator times nothing, so it cannot be recorded; choose another DEVICE");
    EACH (LessonRecord, lesson, recording->lessons)
        if (!is_allowed && !g_str_equal(lesson->device.name, device->name))
            die("chapters/recorded/%s.json holds results from %s, and this device is %s.\nChoose "
                "another name with "
                "AS=, or replace them with: make record AS=%s REPLACE=1",
                recording->name, lesson->device.name, device->name, recording->name);
}

int command_record(const Options *options)
{
    const char *name = options->argument;
    if (!name || !g_regex_match_simple("^\\w[\\w.-]*\\z", name, 0, 0) || g_str_equal(name, "live"))
        die("name the recording, as in: make record AS=gpu. A name is letters, digits, . _ and -, "
            "and is not \"live\".");
    g_autoptr(Book) book = command_open_book(options);
    if (!book)
        return EXIT_FAILURE;
    g_autoptr(Results) recording = results_load_recording(name);
    Device device = run_choose_device(&options->run);
    check_replacing(recording, &device, options->replace);
    g_setenv("CLBOOK_RECORDING", "1", TRUE);
    Tally tally = {0};
    g_autoptr(Results) results = run_lessons(book, &options->run, &device, &tally);
    update_recording(recording, book, &options->run, results);
    results_save_recording(recording);
    print_summary(book, results, &device, tally);
    printf("Recorded in chapters/recorded/%s.json%s\n", name,
           tally.failed ? ", except the lessons that failed" : "");
    return tally.failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

static void list_outdated(const Book *book, const Results *recording)
{
    EACH (Chapter, chapter, book->chapters) {
        const LessonRecord *lesson = results_lesson(recording, chapter->slug);
        if (chapter->runs->len > 0 && (!lesson || !g_str_equal(lesson->code, chapter->code_hash)))
            printf("%s: %s; to renew it: make record AS=%s ONLY=%s\n", chapter->slug,
                   lesson ? "outdated recording" : "not recorded", recording->name, chapter->slug);
    }
}

int command_clean(const Options *options)
{
    (void)options;
    if (!g_file_test("chapters", G_FILE_TEST_IS_DIR))
        die("there is no chapters/ here; run clbook in a book's root");
    files_lock_book();
    files_remove("book/live");
    g_autoptr(GPtrArray) names = files_list("build");
    EACH (char, name, names) {
        g_autofree char *path = g_build_filename("build", name, NULL);
        if (!g_str_equal(name, "lock"))
            files_remove(path);
    }
    files_remove_and_prune("build/lock");
    return EXIT_SUCCESS;
}

char **command_sources(void)
{
    char **paths = NULL;
    const char *names = g_getenv("CLBOOK_SOURCES");
    return names && g_shell_parse_argv(names, NULL, &paths, NULL) ? paths : NULL;
}

static void add_sources(Book *book, const Play *play, char **paths)
{
    g_autofree char *title = g_ascii_strdown(book_first_page(book->landing)->title, -1);
    g_strcanon(title, G_CSET_a_2_z G_CSET_DIGITS, '-');
    g_hash_table_insert(play->files, BOOK_SOURCES,
                        play_archive(book->pool, g_ascii_isalnum(*title) ? title : "book", paths));
}

bool command_publish_with(const Options *options, char **sources)
{
    g_autoptr(GPtrArray) views = results_load_recordings();
    Book *book = open_until_exit(options);
    if (!book)
        return false;
    EACH (Results, recording, views)
        list_outdated(book, recording);
    if (views->len == 0) {
        puts(
            "There are no recordings, so no results are shown; make one with: make record AS=NAME");
        g_ptr_array_add(views, results_new("none"));
    }
    Play play = play_prepare(book, &options->run);
    if (sources)
        add_sources(book, &play, sources);
    if (weave_edition(book, &(Edition){.folder = "book",
                                       .kit = options->run.kit,
                                       .views = views,
                                       .files = play.files,
                                       .playable = play.playable}))
        report_missing_words(book);
    return !mistakes_report(book->mistakes);
}

int command_publish(const Options *options)
{
    g_auto(GStrv) sources = command_sources();
    if (!command_publish_with(options, sources))
        return EXIT_FAILURE;
    puts("Open book/index.html");
    return EXIT_SUCCESS;
}
