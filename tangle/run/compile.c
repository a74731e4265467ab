/* Has GNU Make compile the lessons. Each gets a few generated lines in build/rules/, and
 * make/programs.mk holds the recipes. */
#include "base/files.h"
#include "extract/extract.h"
#include "run/internal.h"

#include <stdio.h>
#include <string.h>

enum { COMPILE_TIMEOUT_S = 1800 };

static Outcome run_make(const RunOptions *options, const char *makefile, const char *lessons,
                        const GPtrArray *goals)
{
    g_autoptr(Pool) pool = pool_new();
    const char *make = g_getenv("CLBOOK_MAKE");
    /* The outer make's flags and command-line variables would override those of lesson.mk. The
     * C locale keeps compilers' messages in the words that match= expects. */
    const char *words[] = {"env",
                           "MAKEFLAGS=",
                           "MFLAGS=",
                           "MAKELEVEL=",
                           "LC_ALL=C",
                           make ? make : "make",
                           "-rsk",
                           pool_printf(pool, "-j%u", g_get_num_processors()),
                           pool_printf(pool, "-f%s/make/%s", options->kit, makefile),
                           pool_printf(pool, "KIT=%s", options->kit),
                           pool_printf(pool, "LESSONS=%s", lessons)};
    GPtrArray *argv = pool_array(pool);
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        g_ptr_array_add(argv, (char *)words[i]);
    g_ptr_array_extend(argv, (GPtrArray *)goals, NULL, NULL);
    Outcome outcome = process_run(argv, COMPILE_TIMEOUT_S);
    g_autoptr(GRegex) chatter =
        g_regex_new("^g?make: (?:\\*\\*\\* \\[.*\\] Error \\d+|Target .* not remade.*)\\n",
                    G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *output = outcome.output;
    outcome.output = g_regex_replace_literal(chatter, output, -1, 0, "", 0, NULL);
    return outcome;
}

static Outcome call_make(const RunOptions *options, const char *lessons, const GPtrArray *goals)
{
    stamps_remove_stale(lessons);
    Outcome outcome = run_make(options, "programs.mk", lessons, goals);
    stamps_write(lessons);
    return outcome;
}

static Outcome make_one(const RunOptions *options, const char *lessons, const char *goal)
{
    g_autoptr(GPtrArray) goals = g_ptr_array_new();
    g_ptr_array_add(goals, (char *)goal);
    return call_make(options, lessons, goals);
}

Outcome compile_probe(const RunOptions *options)
{
    g_autoptr(GPtrArray) goals = g_ptr_array_new();
    g_ptr_array_add(goals, "build/probe");
    if (options->launcher)
        g_ptr_array_add(goals, LAUNCH_SUPERVISOR);
    return call_make(options, "", goals);
}

static const Step *first_step_of(const Chapter *chapter, const TangledFile *file)
{
    EACH (Run, run, chapter->runs)
        EACH (Step, step, run->steps)
            if (step->source == file->path)
                return step;
    return NULL;
}

static void append_rules(GString *rules, const Chapter *chapter)
{
    g_autofree char *own_path = g_build_filename(chapter->folder, "lesson.mk", NULL);
    g_autofree char *own = files_read(own_path, NULL);
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, own ? own : "", -1);
    g_string_append_printf(rules, "# lesson.mk: %s\n", sum);
    g_string_append_printf(rules, "$(eval $(call begin-lesson,%s))\n", chapter->slug);
    bool uses_pictures = false;
    EACH (TangledFile, file, chapter->files) {
        uses_pictures = uses_pictures || strstr(file->text->str, "picture.h");
        const Step *step = first_step_of(chapter, file);
        if (step)
            g_string_append_printf(rules, "$(eval $(call program,$(BIN)%s,%s))\n",
                                   strrchr(step->binary, '/'), step->source);
    }
    EACH (Exercise, exercise, chapter->exercises) {
        g_autofree char *with_answer =
            g_strdup_printf(RUN_GRADE_FOLDER "/" RUN_HOST_ANSWER, chapter->slug, exercise->name);
        g_string_append_printf(
            rules, "$(eval $(call program,$(BIN)%s,%s))\n", strrchr(exercise->binary, '/'),
            book_asks_for_host_code(exercise->name) ? with_answer : exercise->checker->path);
    }
    g_string_append_printf(rules, "$(eval $(call end-lesson,%s,%s))\n", chapter->folder,
                           uses_pictures ? "yes" : "");
}

static void remove_built(const char *slug)
{
    g_autofree char *programs = g_build_filename("build/bin", slug, NULL);
    g_autofree char *notes = g_build_filename("build/obj", slug, NULL);
    files_remove(programs);
    files_remove(notes);
}

/* Make cannot see that a source, a flag or a program is gone, so new rules start from nothing. */
static void write_rules(const Chapter *chapter)
{
    g_autoptr(GString) rules = g_string_new(NULL);
    append_rules(rules, chapter);
    g_autofree char *path = g_strdup_printf("build/rules/%s.mk", chapter->slug);
    if (files_hold(path, rules->str, rules->len))
        return;
    remove_built(chapter->slug);
    files_write_text(path, rules->str);
}

static void remove_programs_of_lost_chapters(const Book *book)
{
    g_autoptr(GPtrArray) slugs = files_list("build/bin");
    EACH (char, slug, slugs)
        if (!g_hash_table_contains(book->by_slug, slug))
            remove_built(slug);
}

Outcome run_compile(const RunOptions *options, const Chapter *chapter, const char *binary)
{
    write_rules(chapter);
    return make_one(options, chapter->slug, binary);
}

Outcome run_compile_modules(const RunOptions *options, const GPtrArray *chapters,
                            const GPtrArray *goals)
{
    g_autoptr(GString) lessons = g_string_new(NULL);
    EACH (Chapter, chapter, chapters) {
        write_rules(chapter);
        g_string_append_printf(lessons, "%s ", chapter->slug);
    }
    return run_make(options, "modules.mk", lessons->str, goals);
}

void run_compile_checkers(const Book *book, const RunOptions *options)
{
    g_autoptr(Pool) pool = pool_new();
    GString *lessons = pool_string(pool);
    GPtrArray *goals = pool_array(pool);
    EACH (Chapter, chapter, book->chapters) {
        const GPtrArray *exercises = chapter->exercises;
        if (exercises->len == 0 || !run_is_selected(options, chapter))
            continue;
        write_rules(chapter);
        g_string_append_printf(lessons, "%s ", chapter->slug);
        EACH (Exercise, exercise, exercises)
            if (!book_asks_for_host_code(exercise->name))
                g_ptr_array_add(goals, (char *)exercise->binary);
    }
    if (goals->len > 0)
        g_free(call_make(options, lessons->str, goals).output);
}

static void add_goals(const Chapter *chapter, GPtrArray *goals)
{
    EACH (Run, run, chapter->runs)
        EACH (Step, step, run->steps)
            if (run->expect != EXPECT_COMPILE_ERROR &&
                !g_ptr_array_find_with_equal_func(goals, step->binary, g_str_equal, NULL))
                g_ptr_array_add(goals, (char *)step->binary);
}

Outcome run_describe_programs(const RunOptions *options, const Chapter *chapter)
{
    g_autoptr(Pool) pool = pool_new();
    GPtrArray *goals = pool_array(pool);
    add_goals(chapter, goals);
    EACH (char, goal, goals)
        goals->pdata[goal_index] =
            pool_printf(pool, "build/described/%s", goal + strlen("build/bin/"));
    write_rules(chapter);
    return run_make(options, "project.mk", chapter->slug, goals);
}

/* One parallel make cannot say whose each message is, so after a failure we ask for each program.
 */
static void find_broken(Runner *runner, const Chapter *chapter)
{
    g_autoptr(GPtrArray) goals = g_ptr_array_new();
    add_goals(chapter, goals);
    EACH (char, binary, goals) {
        g_auto(Outcome) outcome = make_one(runner->options, chapter->slug, binary);
        if (!process_succeeded(&outcome))
            g_hash_table_insert(runner->broken, binary, pool_copy(runner->pool, outcome.output));
    }
}

void compile_lessons(Runner *runner, const GPtrArray *chapters)
{
    g_autoptr(GString) lessons = g_string_new(NULL);
    g_autoptr(GPtrArray) goals = g_ptr_array_new();
    g_ptr_array_add(goals, "build/probe");
    remove_programs_of_lost_chapters(runner->book);
    if (runner->options->force)
        files_remove("build/obj/runtime.d");
    EACH (Chapter, chapter, chapters) {
        if (runner->options->force)
            remove_built(chapter->slug);
        write_rules(chapter);
        g_string_append_printf(lessons, "%s ", chapter->slug);
        add_goals(chapter, goals);
    }
    guint missing = 0;
    EACH (char, goal, goals)
        missing += !g_file_test(goal, G_FILE_TEST_EXISTS);
    if (missing > 0)
        printf("Compiling %u %s\n", missing, missing == 1 ? "program" : "programs");

    g_auto(Outcome) outcome = call_make(runner->options, lessons->str, goals);
    if (process_succeeded(&outcome)) {
        g_autofree char *warnings =
            extract_map_text(extract_line_map(runner->book, NULL), outcome.output);
        fputs(warnings, stderr);
        return;
    }
    EACH (Chapter, chapter, chapters)
        find_broken(runner, chapter);
}

void compile_add_commands(Pool *pool, LessonRecord *lesson)
{
    g_autofree char *folder = g_strdup_printf("build/obj/%s", lesson->slug);
    g_autoptr(GPtrArray) names = files_list(folder);
    EACH (char, name, names) {
        if (!g_str_has_suffix(name, ".line") || g_str_has_suffix(name, ".check.line"))
            continue;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *line = files_read(path, NULL);
        *strrchr(name, '.') = '\0';
        if (line)
            g_hash_table_insert(lesson->commands, pool_copy(pool, name),
                                pool_take(pool, g_utf8_make_valid(g_strchomp(line), -1)));
    }
}
