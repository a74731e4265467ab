/* Grades a list of answers in order. It sends "ready", and then a "grade" for each. */
#include "extract/extract.h"
#include "grade/grade.h"
#include "read/read.h"
#include "results_json.h"
#include "work/work.h"

#include <stdlib.h>

static void mark(const Book *book, const Grader *grader, Lang lang, const json_t *answer)
{
    const Chapter *chapter = g_hash_table_lookup(book->by_slug, json_get_text(answer, "slug"));
    const Exercise *exercise = book_find_exercise(chapter, json_get_text(answer, "name"));
    if (!exercise)
        die("the chapters changed while the class was being marked");
    const char *text = json_get_text(answer, "text");
    Judgement grade = grade_answer(grader, chapter, exercise, text);
    g_autofree char *path = book_answer_file(chapter->slug, exercise->name);
    g_autofree char *report = grade_report(lang, path, text, &grade);
    g_autofree char *clean = process_clean_text(report, strlen(report));
    work_send(json_pack("{s:s, s:s, s:s}", "type",
                        grade_has_broken_checker(&grade) ? "broken" : "grade", "status",
                        judge_status_names[grade.status], "text", clean));
    judgement_free(&grade);
}

int work_mark(const RunOptions *options, const json_t *job)
{
    g_autoptr(Book) book = book_new();
    read_book(book);
    extract_expand(book);
    if (mistakes_report(book->mistakes))
        return EXIT_FAILURE;
    RunOptions there = work_enter_scratch(options, book);
    Lang lang = words_user_lang(book->languages);
    Device device = results_device_from_json(json_object_get(job, "device"));
    Grader grader = {&there, *device.name ? &device : NULL, words_reporter(lang), false};
    work_send(json_pack("{s:s}", "type", "ready"));
    const json_t *answers = json_object_get(job, "answers");
    for (size_t i = 0; i < json_array_size(answers); i++)
        mark(book, &grader, lang, json_array_get(answers, i));
    return EXIT_SUCCESS;
}
