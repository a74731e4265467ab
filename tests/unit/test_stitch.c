/* Seeded properties of stitching, on random books: fragments in quotes and lists, with any line
 * end, and with empty twins or translated copies. */
#include "author/internal.h"
#include "base/files.h"
#include "extract/extract.h"
#include "read/read.h"
#include "unit.h"

#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

enum { SEEDS = 100, BLOCKS = 6 };

#define TANGLED "src/t/a.c"
#define PICK(random, ...)                                                                          \
    (((const char *[]){__VA_ARGS__})[g_rand_int_range(                                             \
        random, 0, sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *))])

static const char *const paths[] = {"chapters/100-t/en.md", "chapters/100-t/zh.md"};

/* Lines "vN = N;" are unique. Block N is used once, by block N - 1, or else continues the file. */
static GString *random_code(Pool *pool, GRand *random, int block, bool uses_next)
{
    GString *code = pool_string(pool);
    for (int i = 0, count = g_rand_int_range(random, 2, 5); i < count; i++) {
        g_string_append(code, PICK(random, "", "", "\n", "}\n", "// note\n"));
        g_string_append_printf(code, "%sv%d%d = 0;%s\n", PICK(random, "", "  ", "\t"), block, i,
                               PICK(random, "", " // note"));
        if (uses_next && i == 1)
            g_string_append_printf(code, "%s<<f%d>>\n", PICK(random, "", "    ", "\t"), block + 1);
    }
    return code;
}

static void add_block(Pool *pool, GRand *random, GString *page, const char *tag, const char *code)
{
    static const char *const margins[][2] = {
        {"", ""}, {"> ", "> "}, {"1. ", "   "}, {"> - > ", ">   > "}, {">", "> "}, {"  ", "  "}};
    const char *const *margin = margins[g_rand_int_range(random, 0, G_N_ELEMENTS(margins))];
    const char *marks = PICK(random, "```", "~~~~");
    g_string_append_printf(page, "\nProse. \n\n%s%s%s\n", margin[0], marks, tag);
    const GPtrArray *lines = diff_lines(pool, code);
    EACH (char, line, lines)
        g_string_append_printf(page, "%s%s%s\n", margin[1], line, PICK(random, "", "", " "));
    g_string_append_printf(page, "%s%s\n", margin[1], marks);
}

static Book *read_expanded(void)
{
    Book *book = book_new();
    read_book(book);
    extract_expand(book);
    g_autofree char *mistakes = mistakes_text(book->mistakes);
    assert_string_equal(mistakes, "");
    return book;
}

static void tangle(void)
{
    g_autoptr(Book) book = read_expanded();
    assert_true(extract_write(book));
}

/* Removes the old file first, since replacing one waits for the disk. */
static void put(const char *path, const char *text)
{
    files_remove(path);
    files_write_text(path, text);
}

static void make_book(Pool *pool, GRand *random)
{
    GString *pages[] = {pool_string(pool), pool_string(pool)};
    bool is_fragment = false;
    for (int block = 0; block < BLOCKS; block++) {
        const char *tag = is_fragment ? pool_printf(pool, "{.c #f%d}", block) : "{.c file=a.c}";
        is_fragment = block + 1 < BLOCKS && g_rand_boolean(random);
        GString *code = random_code(pool, random, block, is_fragment);
        const char *holder = PICK(random, "en", "zh", "both");
        add_block(pool, random, pages[0], tag, *holder == 'z' ? "" : code->str);
        if (*holder == 'b')
            g_string_replace(code, "note", "注释", 0);
        add_block(pool, random, pages[1], tag, *holder == 'e' ? "" : code->str);
    }
    for (size_t lang = 0; lang < G_N_ELEMENTS(pages); lang++) {
        g_string_replace(pages[lang], "\n", PICK(random, "\n", "\r\n", "\r"), 0);
        put(paths[lang], g_string_prepend(pages[lang], PICK(random, "", BOM))->str);
    }
    files_remove("src");
    tangle();
}

static const char *contents(Pool *pool, const char *path)
{
    return pool_take(pool, files_read(path, NULL));
}

static const char *both_pages(Pool *pool)
{
    return pool_printf(pool, "%s%s", contents(pool, paths[0]), contents(pool, paths[1]));
}

/* Stitches this text of the file and tangles again. Returns false if that was refused. */
static bool stitch(const char *text)
{
    put(TANGLED, text);
    g_autoptr(Book) book = read_expanded();
    fflush(stdout);
    int terminal = dup(STDOUT_FILENO);
    assert_non_null(freopen("/dev/null", "w", stdout));
    author_stitch(book);
    fflush(stdout);
    dup2(terminal, STDOUT_FILENO);
    close(terminal);
    g_autofree char *mistakes = mistakes_text(book->mistakes);
    assert_null(strstr(mistakes, "would not come back"));
    if (!*mistakes)
        tangle();
    return !*mistakes;
}

TEST(tangle_then_stitch_changes_nothing)
{
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        g_autoptr(Pool) pool = pool_new();
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        make_book(pool, random);
        const char *before = both_pages(pool);
        GString *saved = g_string_append(pool_string(pool), contents(pool, TANGLED));
        g_string_replace(saved, "\n", PICK(random, "\n", " \r\n"), 0);
        assert_true(stitch(saved->str));
        assert_string_equal(both_pages(pool), before);
    }
}

TEST(a_changed_line_changes_only_those_bytes)
{
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        g_autoptr(Pool) pool = pool_new();
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        make_book(pool, random);
        const char *old = pool_printf(pool, "v%d1 = 0", g_rand_int_range(random, 0, BLOCKS));
        GString *edited = g_string_append(pool_string(pool), contents(pool, TANGLED));
        GString *wanted = g_string_append(pool_string(pool), both_pages(pool));
        assert_int_equal(g_string_replace(edited, old, "changed()", 0), 1);
        g_string_replace(wanted, old, "changed()", 0);
        /* The line that is replaced loses its own trailing space. */
        g_autoptr(GRegex) trailing =
            g_regex_new("changed\\(\\);[^\\r\\n]*?\\K (?=[\\r\\n])", 0, 0, NULL);
        g_autofree char *trimmed = g_regex_replace(trailing, wanted->str, -1, 0, "", 0, NULL);
        assert_true(stitch(edited->str));
        assert_string_equal(contents(pool, TANGLED), edited->str);
        assert_string_equal(both_pages(pool), trimmed);
    }
}

static const char *random_edit(Pool *pool, GRand *random, const char *text)
{
    GPtrArray *lines = diff_lines(pool, text);
    for (int count = g_rand_int_range(random, 1, 4); count > 0; count--) {
        int at = g_rand_int_range(random, 1, (int)lines->len);
        const char *near = lines->pdata[at];
        if (g_rand_boolean(random))
            g_ptr_array_remove_index(lines, at);
        for (int added = g_rand_int_range(random, 0, 3); added > 0; added--)
            g_ptr_array_insert(lines, at,
                               pool_printf(pool, "%.*s%s", (int)strspn(near, " \t"), near,
                                           PICK(random, "}", "> x;", "\t核; // 新", "/* new */")));
    }
    g_ptr_array_add(lines, "");
    g_ptr_array_add(lines, NULL);
    return pool_take(pool, g_strjoinv("\n", (char **)lines->pdata));
}

TEST(any_edit_survives_or_is_refused_whole)
{
    int carried = 0;
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        g_autoptr(Pool) pool = pool_new();
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        make_book(pool, random);
        const char *before = both_pages(pool);
        const char *edited = random_edit(pool, random, contents(pool, TANGLED));
        if (stitch(edited))
            carried++;
        else
            assert_string_equal(both_pages(pool), before);
        assert_string_equal(contents(pool, TANGLED), edited);
    }
    assert_in_range(carried, SEEDS / 2, SEEDS - 1);
}

int main(void)
{
    g_autofree char *folder = g_dir_make_tmp("clbook-XXXXXX", NULL);
    if (!folder || g_chdir(folder) != 0)
        return 1;
    files_write_text("chapters/book.en.md", "# Book\n");
    const struct CMUnitTest tests[] = {cmocka_unit_test(tangle_then_stitch_changes_nothing),
                                       cmocka_unit_test(a_changed_line_changes_only_those_bytes),
                                       cmocka_unit_test(any_edit_survives_or_is_refused_whole)};
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    files_remove(folder);
    return failed;
}
