/* The input is what a program reported, or a recording's record of a lesson. Either is woven into
 * every kind of reference and chart. */
#include "base/files.h"
#include "fuzz.h"
#include "run/internal.h"

#include <glib/gstdio.h>

static const char chapter[] =
    "# T\n```{.c file=m.c}\n```\n```{.run #r}\nm\n```\n"
    "{{r.a}} {{r.a.rate}} {{r.a.size}} {{r.a.spread}} {{r.a / r.b}} {{r.a % r.b}} {{r.a vs r.b}}\n"
    "{{r.n}} {{device}} {{device.local_bytes}}\n\n"
    "> [!IF r.a faster r.b and r.n > 2]\n> Yes.\n\n> [!ELSE IF gpu]\n> No.\n\n"
    "```{.chart #a}\nC\nr.a | A\nr.b | B\nr.n | N\n```\n"
    "```{.chart #b show=rate}\nC\nr.a | A\n```\n"
    "```{.chart #c kind=lines}\nC\nr.s | S\n```\n"
    "```{.chart #d kind=lines log=xy}\nC\nr.s | S\n```\n"
    "```{.chart #e kind=timeline}\nC\nr | R\n```\n"
    "```{.table #f}\nC\nr.a | A\nr.b | B\n```\n"
    "```{.picture #g}\nC\nr.p | P\n```\n";

static LessonRecord *collect(Pool *pool, const uint8_t *data, size_t size)
{
    files_make_folder("scratch");
    g_file_set_contents_full("scratch/results", (const char *)data, (gssize)size,
                             G_FILE_SET_CONTENTS_NONE, 0666, NULL);
    LessonRecord *lesson = results_lesson_from_json(pool, "t", NULL);
    RunRecord *run = results_new_run(pool, "r");
    run->status = STATUS_PASSED;
    g_ptr_array_add(lesson->runs, run);
    const char *problem = collect_scratch(pool, "scratch", run);
    g_remove("scratch/results");
    return problem ? NULL : lesson;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(Book) book = fuzz_read(chapter);
    g_assert(!mistakes_any(book->mistakes));
    g_autoptr(json_t) json = json_loadb((const char *)data, size, 0, NULL);
    LessonRecord *lesson =
        json ? results_lesson_from_json(book->pool, "t", json) : collect(book->pool, data, size);
    if (lesson) {
        g_autoptr(Results) results = results_new("fuzz");
        results_set_lesson(results, lesson);
        fuzz_weave(book, results);
    }
    return 0;
}
