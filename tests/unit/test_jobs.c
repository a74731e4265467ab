/* Parallel jobs, and the digest that keys the caches. */
#include "base/digest.h"
#include "base/parallel.h"
#include "book.h"
#include "unit.h"

#include <string.h>

enum { JOBS = 500 };

static void note_turn(guint index, void *turns)
{
    parallel_await_turn();
    g_array_append_val((GArray *)turns, index);
}

TEST(each_job_runs_once_and_can_await_its_turn)
{
    g_autoptr(GArray) turns = g_array_new(FALSE, FALSE, sizeof(guint));
    parallel_for(0, note_turn, turns);
    parallel_for(JOBS, note_turn, turns);
    assert_int_equal(turns->len, JOBS);
    for (guint i = 0; i < JOBS; i++)
        assert_int_equal(g_array_index(turns, guint, i), i);
}

static void make_mistakes(Book *book, guint index, void *texts)
{
    ((char **)texts)[index] = pool_printf(book->pool, "a.md:%u: wrong\n", index + 1);
    mistakes_add(book->mistakes, (Place){"a.md", (int)index + 1}, "wrong");
    mistakes_add(book->mistakes, (Place){"a.md", 1}, "wrong");
}

TEST(what_jobs_make_joins_the_book_in_order)
{
    g_autoptr(Book) book = book_new();
    char *texts[JOBS + 1] = {0};
    book_in_parallel(book, JOBS, make_mistakes, (void *)texts);
    g_autofree char *wanted = g_strjoinv("", texts), *got = mistakes_text(book->mistakes);
    assert_string_equal(got, wanted);
}

static bool is_new(GHashTable *seen, const char *bytes, size_t size, size_t split)
{
    Digest digest = {0};
    digest_add(&digest, bytes, split);
    digest_add(&digest, bytes + split, size - split);
    return g_hash_table_add(seen, digest_text(digest));
}

TEST(a_digest_notices_each_bit_and_length_and_split)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    char bytes[50] = {0};
    for (size_t size = 0; size <= sizeof bytes; size++) {
        for (size_t split = 0; split <= size; split++)
            assert_true(is_new(seen, bytes, size, split));
        for (size_t bit = 0; bit < 8 * size; bit++) {
            bytes[bit / 8] = (char)(1 << bit % 8);
            assert_true(is_new(seen, bytes, size, 0));
            bytes[bit / 8] = 0;
        }
    }
    assert_false(is_new(seen, bytes, sizeof bytes, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_job_runs_once_and_can_await_its_turn),
        cmocka_unit_test(what_jobs_make_joins_the_book_in_order),
        cmocka_unit_test(a_digest_notices_each_bit_and_length_and_split)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
