/* Checks a book's exercises as its listings are checked. One that has passed is remembered in
 * build/exercises/, by all that its grades depend on. */
#include "base/files.h"
#include "base/hash.h"
#include "base/words.h"
#include "extract/extract.h"
#include "grade/grade.h"

#include <stdio.h>

typedef struct {
    Book *book;
    const RunOptions *options;
    const Device *device;
    const Chapter *chapter;
    const Exercise *exercise;
    const TangledFile *answer;
} Trying;

static void locate(void *data, Spot *spot)
{
    const Trying *trying = data;
    if (grade_is_answer(spot->file))
        *spot = (Spot){trying->answer->path, spot->line + 1};
    LineMap map = extract_line_map(trying->book, NULL);
    extract_locate(&map, spot);
}

static Judgement try_file(Trying *trying, const TangledFile *answer)
{
    Grader grader = {trying->options, NULL, words_reporter(words_english()), false};
    grader.reporter.locate = locate;
    grader.reporter.map = trying;
    trying->answer = answer;
    Judgement judgement =
        grade_answer(&grader, trying->chapter, trying->exercise, grade_text_of(answer));
    if (judgement.status != STATUS_SKIPPED)
        return judgement;
    judgement_free(&judgement);
    grader.device = trying->device;
    return grade_answer(&grader, trying->chapter, trying->exercise, grade_text_of(answer));
}

static void blame(const Trying *trying, const TangledFile *file, const char *what,
                  const Judgement *judgement)
{
    Book *book = trying->book;
    const Finding *finding = judgement->findings.count ? judgement->findings.items : NULL;
    Place place = ((const Block *)file->blocks->pdata[0])->place;
    if (finding && finding->spot.file && g_str_has_prefix(finding->spot.file, "chapters/"))
        place = (Place){pool_copy(book->pool, finding->spot.file), finding->spot.line};
    g_autofree char *output =
        g_strchomp(extract_map_text(extract_line_map(book, NULL), judgement->output));
    mistakes_add(book->mistakes, place, "in the exercise \"%s\", %s%s%s%s%s",
                 trying->exercise->name, what, finding ? ": " : "", finding ? finding->text : "",
                 *output ? "\n" : "", output);
}

static bool blame_broken_checker(const Trying *trying, Judgement *judgement)
{
    if (!grade_has_broken_checker(judgement))
        return false;
    judgement->findings.count = 0;
    blame(trying, trying->exercise->checker, "the checker does not compile", judgement);
    return true;
}

/* False also if it was skipped, so that it is tried again. */
static bool verify(Trying *trying)
{
    const Exercise *exercise = trying->exercise;
    if (exercise->solution) {
        Judgement solution = try_file(trying, exercise->solution);
        if (!blame_broken_checker(trying, &solution) && solution.status == STATUS_FAILED)
            blame(trying, exercise->solution, "the solution fails", &solution);
        judgement_free(&solution);
        if (solution.status != STATUS_PASSED)
            return false;
    }
    Judgement starter = try_file(trying, exercise->starter);
    bool is_sound = starter.status == STATUS_FAILED && starter.reason != REASON_COMPILE;
    if (!is_sound && (exercise->solution || starter.status != STATUS_SKIPPED) &&
        !blame_broken_checker(trying, &starter))
        blame(trying, exercise->starter,
              starter.reason == REASON_COMPILE ? "the starter does not compile"
                                               : "the starter does not fail",
              &starter);
    judgement_free(&starter);
    return is_sound;
}

static const char *key_of(Pool *pool, const Exercise *exercise)
{
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA256);
    bool is_host = book_asks_for_host_code(exercise->name);
    hash_text(hash,
              pool_take(pool, run_program_key(is_host ? "build/obj/runtime.a" : exercise->binary)));
    hash_text(hash, exercise->sum);
    hash_text(hash, exercise->starter->text->str);
    hash_text(hash, exercise->solution ? exercise->solution->text->str : NULL);
    return pool_copy(pool, g_checksum_get_string(hash));
}

bool grade_verify_exercises(Book *book, const RunOptions *options, const Device *device)
{
    guint before = mistakes_count(book->mistakes), tried = 0;
    run_compile_checkers(book, options);
    EACH (Chapter, chapter, book->chapters) {
        EACH (Exercise, exercise, chapter->exercises) {
            if (!run_is_selected(options, chapter))
                break;
            const char *path =
                pool_printf(book->pool, "build/exercises/%s/%s", chapter->slug, exercise->name);
            const char *key = key_of(book->pool, exercise);
            if (!options->force && files_hold(path, key, strlen(key)))
                continue;
            if (tried++ == 0)
                puts("Checking exercises");
            if (verify(&(Trying){book, options, device, chapter, exercise, NULL}))
                files_write_text(path, key);
        }
    }
    return mistakes_count(book->mistakes) == before;
}
