/* Verdicts, findings and budgets; the keys of the cache; and the map from tangled lines to
 * chapters. */
#include "base/files.h"
#include "base/words.h"
#include "extract/extract.h"
#include "read/read.h"
#include "run/internal.h"
#include "unit.h"

#include <glib/gstdio.h>

static Judgement judged(Attempt attempt, Expect expect, const char *match)
{
    Judgement judgement = judgement_new(words_reporter(words_english()));
    attempt.output = attempt.output ? attempt.output : "";
    judge_attempt(&judgement, &attempt, expect, match);
    return judgement;
}

TEST(each_ending_has_its_verdict)
{
    static const struct {
        Attempt attempt;
        Expect expect;
        const char *match;
        Status status;
        Reason reason;
    } cases[] = {
        {{.code = 0}, EXPECT_PASS, NULL, STATUS_PASSED, REASON_NONE},
        {{.code = 1}, EXPECT_PASS, NULL, STATUS_FAILED, REASON_EXIT},
        {{.code = 77}, EXPECT_PASS, NULL, STATUS_SKIPPED, REASON_LACKS},
        {{.code = 77, .has_oclgrind_findings = true},
         EXPECT_PASS,
         NULL,
         STATUS_FAILED,
         REASON_FINDINGS},
        {{.ending = ENDED_SIGNAL, .code = 77}, EXPECT_PASS, NULL, STATUS_FAILED, REASON_SIGNAL},
        {{.code = 0}, EXPECT_FAIL, NULL, STATUS_FAILED, REASON_DID_NOT_FAIL},
        {{.code = 1, .output = "-54"}, EXPECT_FAIL, "-54", STATUS_PASSED, REASON_NONE},
        {{.code = 1, .output = "-52"}, EXPECT_FAIL, "-54", STATUS_FAILED, REASON_NO_MATCH},
        {{.code = 77}, EXPECT_FAIL, NULL, STATUS_SKIPPED, REASON_LACKS},
        {{.ending = ENDED_TIMEOUT}, EXPECT_FAIL, NULL, STATUS_FAILED, REASON_TIMEOUT},
        {{.did_not_compile = true}, EXPECT_FAIL, NULL, STATUS_FAILED, REASON_COMPILE},
        {{.did_not_compile = true}, EXPECT_COMPILE_ERROR, NULL, STATUS_PASSED, REASON_NONE},
        {{.code = 1}, EXPECT_COMPILE_ERROR, NULL, STATUS_FAILED, REASON_EXIT}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Judgement judgement = judged(cases[i].attempt, cases[i].expect, cases[i].match);
        assert_int_equal(judgement.status, cases[i].status);
        assert_int_equal(judgement.reason, cases[i].reason);
        judgement_free(&judgement);
    }
}

TEST(each_compiler_names_its_line)
{
    static const char *const outputs[] = {"a.cl:7:3: error: no x\n", "error: a.cl:7:3: no x\n",
                                          "a.cl:7: error: no x\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(outputs); i++) {
        Judgement judgement = judged((Attempt){.code = 1, .output = outputs[i]}, EXPECT_PASS, NULL);
        assert_int_equal(judgement.findings.count, 1);
        assert_string_equal(judgement.findings.items[0].spot.file, "a.cl");
        assert_int_equal(judgement.findings.items[0].spot.line, 7);
        assert_non_null(strstr(judgement.findings.items[0].text, "no x"));
        judgement_free(&judgement);
    }
}

/* It makes atomic operations, and is wrong under the schedule that `data` names. */
static Attempt run_checker(void *data, int schedule, bool traces)
{
    (void)traces;
    return (Attempt){.code = schedule == *(int *)data,
                     .output = "",
                     .log = "cost\tkernel=k\tfile=answer.cl\tline=3\tatomics=9\n"};
}

TEST(an_answer_must_hold_in_every_order_and_within_its_budget)
{
    static const struct {
        int wrong_under, atomics;
        const char *kind;
    } cases[] = {{-1, 9, NULL}, {2, 9, "other-order"}, {-1, 8, "over-atomics"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Limit budgets[BUDGET_COUNT] = {[BUDGET_ATOMICS] = {true, cases[i].atomics}};
        Judgement judgement = judgement_new(words_reporter(words_english()));
        judge_answer(&judgement, budgets, run_checker, &(int){cases[i].wrong_under});
        assert_int_equal(judgement.status, cases[i].kind ? STATUS_FAILED : STATUS_PASSED);
        if (cases[i].kind)
            assert_string_equal(judgement.findings.items[0].kind, cases[i].kind);
        judgement_free(&judgement);
    }
}

static const char chapter_text[] =
    "# T\n%s\n```{.c file=main.c}\nconst char *a = \"kernels/t/k.cl\", *b = \"in.txt\";\n```\n"
    "```{.opencl file=k.cl}\nkernel void k(void)\n{\n    <<body>>\n}\n```\n"
    "```{.opencl #body}\n%s\n```\n```{.run #r %s}\nmain\n```\n";

static Book *book_with(const char *prose, const char *body, const char *attributes)
{
    g_autofree char *text = g_strdup_printf(chapter_text, prose, body, attributes);
    files_write_text("chapters/book.en.md", "# Book\n");
    files_write_text("chapters/100-t/en.md", text);
    Book *book = book_new();
    read_book(book);
    extract_expand(book);
    assert_true(!mistakes_report(book->mistakes) && extract_write(book));
    return book;
}

static const char *key_with(const char *prose, const char *body, const char *attributes,
                            const char *driver)
{
    g_autoptr(Book) book = book_with(prose, body, attributes);
    const Chapter *chapter = book->chapters->pdata[0];
    Device device = {.name = "d", .platform = "p", .driver = driver, .version = "v"};
    Runner runner = {.broken = pool_table(book->pool),
                     .book = book,
                     .options = &(RunOptions){0},
                     .device = &device,
                     .pool = book->pool};
    g_autofree char *lesson = cache_lesson_key(&runner, chapter);
    g_autofree char *run = cache_run_key(&runner, lesson, chapter->runs->pdata[0]);
    return g_intern_string(run);
}

TEST(a_key_follows_code_data_settings_and_device_but_not_prose)
{
    files_write_text("in.txt", "1");
    const char *key = key_with("", "x;", "", "1");
    assert_string_equal(key, key_with("Some\nwords.\n", "x;", "", "1"));
    assert_string_not_equal(key, key_with("", "y;", "", "1"));
    assert_string_not_equal(key, key_with("", "x;", "env=\"A=1\"", "1"));
    assert_string_not_equal(key, key_with("", "x;", "", "2"));
    files_write_text("in.txt", "2");
    assert_string_not_equal(key, key_with("", "x;", "", "1"));
}

TEST(a_tangled_line_maps_to_its_chapter_or_its_listing)
{
    g_autoptr(Book) book = book_with("", "x;", "");
    const Chapter *chapter = book->chapters->pdata[0];
    const TangledFile *file = g_hash_table_lookup(book->files, "kernels/t/k.cl");
    int line = 1;
    for (const char *at = strstr(file->text->str, "x;"); at > file->text->str; at--)
        line += *at == '\n';
    LineMap map = extract_line_map(book, ((Run *)chapter->runs->pdata[0])->steps->pdata[0]);
    g_autofree char *said =
        g_strdup_printf("/tmp/tempfile_a.cl:%d:5: no; other.cl:%d: no", line, line);
    g_autofree char *wanted = g_strdup_printf("chapters/100-t/en.md:13: no; other.cl:%d: no", line);
    g_autofree char *mapped = extract_map_text(map, said);
    assert_string_equal(mapped, wanted);
    map.page = chapter;
    Spot spot = {"./kernels/t/k.cl", line}, beyond = {"kernels/t/k.cl", 99};
    extract_locate(&map, &spot);
    extract_locate(&map, &beyond);
    assert_string_equal(spot.file, "#code.3");
    assert_int_equal(spot.line, 1);
    assert_int_equal(beyond.line, 99);
}

int main(void)
{
    g_autofree char *folder = g_dir_make_tmp("clbook-XXXXXX", NULL);
    if (!folder || g_chdir(folder) != 0)
        return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_ending_has_its_verdict),
        cmocka_unit_test(each_compiler_names_its_line),
        cmocka_unit_test(an_answer_must_hold_in_every_order_and_within_its_budget),
        cmocka_unit_test(a_key_follows_code_data_settings_and_device_but_not_prose),
        cmocka_unit_test(a_tangled_line_maps_to_its_chapter_or_its_listing)};
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    files_remove(folder);
    return failed;
}
