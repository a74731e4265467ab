/* The lexer, the formatting of numbers, verdicts and the theme's words. */
#include "base/lexer.h"
#include "base/process.h"
#include "unit.h"
#include "weave/internal.h"

static bool same_code(const char *a, const char *b, Syntax syntax)
{
    g_autofree char *a_essence = lexer_essence(a, syntax);
    g_autofree char *b_essence = lexer_essence(b, syntax);
    return g_str_equal(a_essence, b_essence);
}

TEST(only_comments_and_layout_are_ignored)
{
    assert_true(same_code("a = b; // x", "/* 注 */ a=b\n;", SYNTAX_C));
    assert_true(same_code("ls # list", "ls", SYNTAX_SCRIPT));
    assert_false(same_code("\"a // x\"", "\"a // y\"", SYNTAX_C));
    assert_false(same_code("\"a b\"", "\"a  b\"", SYNTAX_C));
    assert_false(same_code("a++ + b", "a + ++b", SYNTAX_C));
    assert_false(same_code("int a", "inta", SYNTAX_C));
    assert_false(same_code("echo $# a", "echo $# b", SYNTAX_SCRIPT));
}

TEST(unclosed_tokens_end_with_the_text)
{
    assert_true(same_code("a /* open", "a", SYNTAX_C));
    assert_false(same_code("\"open\\", "\"open", SYNTAX_C));
}

TEST(numbers_keep_three_digits_and_counts_keep_all)
{
    static const struct {
        double number;
        const char *text;
    } cases[] = {{0, "0"},
                 {524288, "524,288"},
                 {-1234, "-1,234"},
                 {3.14159, "3.14"},
                 {9.996, "10.0"},
                 {99.96, "100"},
                 {0.012345, "0.0123"},
                 {1234.5, "1,235"},
                 {1.2e-7, "1.2×10⁻⁷"}};
    g_autoptr(Pool) pool = pool_new();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_string_equal(value_format_number(pool, cases[i].number), cases[i].text);
}

static Value timing(double ms, double work, double spread)
{
    return (Value){.kind = VALUE_TIMING,
                   .number = ms,
                   .low = ms - spread,
                   .high = ms + spread,
                   .work = work,
                   .unit = "GB/s"};
}

static double speedup(double a_ms, double a_work, double b_ms, double b_work, double spread)
{
    Value a = timing(a_ms, a_work, spread);
    Value b = timing(b_ms, b_work, spread);
    return value_speedup(value_of_record(&a, FIELD_VALUE), value_of_record(&b, FIELD_VALUE));
}

TEST(verdicts_respect_spread_and_size)
{
    assert_float_equal(speedup(2, 1, 8, 1, 0.5), 4, 1e-6);
    assert_float_equal(speedup(2, 1, 2.8, 1, 0.5), 1, 0);
    assert_float_equal(speedup(100, 1, 102, 1, 0), 1, 0);
    assert_float_equal(speedup(4, 8, 2, 1, 0), 4, 1e-6);
}

TEST(terminal_codes_are_removed)
{
    const char bytes[] = "\033[1;31ma\033[0m\033]0;title\ab\r\n\tc\0";
    g_autofree char *clean = process_clean_text(bytes, sizeof bytes - 1);
    assert_string_equal(clean, "ab\n\tc\uFFFD");
}

TEST(both_languages_have_every_word)
{
    g_autoptr(Pool) pool = pool_new();
    GHashTable *english = words_english()->words, *chinese = words_new_language(pool, "zh")->words;
    g_autoptr(GList) keys = g_hash_table_get_keys(english);
    for (const GList *key = keys; key; key = key->next)
        if (!g_hash_table_contains(chinese, key->data))
            fail_msg("%s has no translation", (char *)key->data);
    assert_int_equal(g_hash_table_size(chinese), g_hash_table_size(english));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_comments_and_layout_are_ignored),
        cmocka_unit_test(unclosed_tokens_end_with_the_text),
        cmocka_unit_test(numbers_keep_three_digits_and_counts_keep_all),
        cmocka_unit_test(verdicts_respect_spread_and_size),
        cmocka_unit_test(terminal_codes_are_removed),
        cmocka_unit_test(both_languages_have_every_word)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
