/* Reads a code fence: a listing, a run, a formula or a figure drawn from results. */
#include "read/internal.h"

#include <string.h>

enum { DEFAULT_TIMEOUT_S = 120, MAX_TIMEOUT_S = 86400 };

static size_t run_of(const char *text, char c)
{
    return strspn(text, (char[]){c, '\0'});
}

/* CommonMark lets a fence run to the end of its container, or up to another fence's closing line.
 * Either is almost always a forgotten line. */
static void check_closed(Reader *reader, cmark_node *fence, const char *text)
{
    int length = 0;
    int offset = 0;
    char mark = '\0';
    if (!cmark_node_get_fenced(fence, &length, &offset, &mark))
        return;
    guint line = (guint)reader->line;
    for (const char *at = text; *at; at += strcspn(at, "\n") + 1, line++) {
        if (run_of(at, mark) >= (size_t)length) {
            READER_MISTAKE(reader,
                           "this fence is still open where line %u starts another; close it, or "
                           "make it longer to show that one",
                           line + 1);
            return;
        }
    }
    const char *closing = line < reader->lines->len ? reader->lines->pdata[line] : "";
    closing += strspn(closing, "> \t");
    size_t marks = run_of(closing, mark);
    if (marks < (size_t)length || closing[marks] != '\n')
        READER_MISTAKE(reader, "this fence is never closed");
}

static const char *output_path(Reader *reader, const char *file)
{
    GString *path = pool_string(reader->pool);
    g_auto(GStrv) parts = g_strsplit(file, "/", -1);
    bool leaves = *file == '/' || g_strv_contains((const char *const *)parts, "..");
    for (char **part = parts; *part; part++)
        if (**part && !g_str_equal(*part, "."))
            g_string_append_printf(path, "%s%s", path->len ? "/" : "", *part);
    if (leaves)
        READER_MISTAKE(reader,
                       "file=%s is refused: it must be a relative path that stays inside "
                       "the chapter's output folder",
                       file);
    else if (!path->len || g_str_has_suffix(file, "/") || strpbrk(file, "\\\t\n") ||
             *path->str == '.' || strstr(path->str, "/."))
        READER_MISTAKE(reader,
                       "file=%s is refused: expected a file name with no backslash and no "
                       "leading dot",
                       file);
    else
        return path->str;
    return NULL;
}

static char **split_arguments(Reader *reader, Place place, const char *line)
{
    char **argv = NULL;
    g_autoptr(GError) error = NULL;
    if (!g_shell_parse_argv(line, NULL, &argv, &error) && error->code != G_SHELL_ERROR_EMPTY_STRING)
        mistakes_add(reader->book->mistakes, place, "a quote or backslash is left open in: %s",
                     line);
    return pool_keep(reader->pool, argv, (GDestroyNotify)g_strfreev);
}

static void read_steps(Reader *reader, Run *run, const char *text)
{
    Place place = reader_place(reader);
    for (const char *at = text; *at; at += strcspn(at, "\n") + 1) {
        place.line++;
        char *command = g_strstrip(pool_take(reader->pool, g_strndup(at, strcspn(at, "\n"))));
        char **argv = *command && *command != '#' ? split_arguments(reader, place, command) : NULL;
        if (!argv)
            continue;
        Step *step = POOL_NEW(reader->pool, Step);
        *step = (Step){.place = place, .command = command, .argv = argv};
        g_ptr_array_add(run->steps, step);
    }
}

static Run *read_run(Reader *reader, const Tag *tag, const char *text)
{
    tag_allow(reader, tag,
              (const char *[]){"timeout", "env", "under", "expect", "match", "widths", NULL});
    Run *run = POOL_NEW(reader->pool, Run);
    run->name = tag->name;
    run->steps = pool_array(reader->pool);
    run->match = tag_get(tag, "match");
    int under =
        tag_choice(reader, tag, "under", (const char *[]){"oclgrind", "simulator", "trace", NULL});
    run->under = under < 0 ? UNDER_DEVICE : under == 0 ? UNDER_OCLGRIND : UNDER_SIMULATOR;
    run->traced = under == 2;
    trace_read_widths(reader, tag, run);
    int expect = tag_choice(reader, tag, "expect", (const char *[]){"fail", "compile-error", NULL});
    run->expect = expect < 0 ? EXPECT_PASS : expect == 0 ? EXPECT_FAIL : EXPECT_COMPILE_ERROR;
    if (run->match && !tag_get(tag, "expect"))
        READER_MISTAKE(reader, "match= needs expect=fail or expect=compile-error");
    if (run->name && strpbrk(run->name, "./ "))
        READER_MISTAKE(reader, "a run's name may not hold a dot, a slash or a space");

    const char *timeout = tag_get(tag, "timeout");
    gint64 seconds = DEFAULT_TIMEOUT_S;
    if (timeout && !g_ascii_string_to_signed(timeout, 10, 1, MAX_TIMEOUT_S, &seconds, NULL))
        READER_MISTAKE(reader, "found timeout=%s; expected whole seconds from 1 to %d", timeout,
                       MAX_TIMEOUT_S);
    run->timeout_s = (int)seconds;

    if (tag_get(tag, "env"))
        run->env = split_arguments(reader, reader_place(reader), tag_get(tag, "env"));
    for (char **setting = run->env; setting && *setting; setting++)
        if (!g_regex_match_simple("^[A-Za-z_]\\w*=", *setting, 0, 0))
            READER_MISTAKE(reader, "found \"%s\" in env=; expected NAME=value", *setting);
    read_steps(reader, run, text);
    return run;
}

/* Other tools give a listing attributes of their own, which do no harm while it is only shown. A
 * tag that looks like a slip for one of ours is not among those. */
static bool is_only_shown(const Tag *tag)
{
    if (tag->name || tag_get(tag, "include"))
        return false;
    for (const char *const *own = (const char *[]){"run", "chart", "table", "picture", NULL}; *own;
         own++)
        if (mistakes_resembles(tag->language, *own))
            return false;
    g_autofree void **keys = g_hash_table_get_keys_as_array(tag->attributes, NULL);
    for (void **key = keys; *key; key++)
        if (!g_str_equal(*key, "title") &&
            (mistakes_resembles(*key, "file") || mistakes_resembles(*key, "include")))
            return false;
    EACH (char, word, tag->loose)
        if (strchr(word + !!*word, '.') || mistakes_resembles(word, "file"))
            return false;
    return true;
}

static Node *read_listing(Reader *reader, const Tag *tag, const char *text)
{
    Block *block = POOL_NEW(reader->pool, Block);
    *block = (Block){.place = reader_place(reader),
                     .language = tag->language,
                     .name = tag->name,
                     .text = text,
                     .written = text,
                     .before_text = reader_place(reader),
                     .lang = reader->page->lang,
                     .twins = pool_array(reader->pool),
                     .chapter = reader->page->chapter};
    if (tag->tagged && g_str_equal(tag->language, "run")) {
        block->run = read_run(reader, tag, text);
    } else if (is_only_shown(tag)) {
        block->title = tag_get(tag, tag_get(tag, "title") ? "title" : "filename");
    } else {
        bool includes = tag_get(tag, "include");
        tag_allow(
            reader, tag,
            (const char *[]){"file", "include", includes ? "lines" : NULL, "part", "title", NULL});
        block->title = tag_get(tag, "title");
        if (includes)
            include_read(reader, tag, block);
        if (tag_get(tag, "file"))
            block->file = output_path(reader, tag_get(tag, "file"));
    }
    if (block->run || block->name || block->file) {
        slips_check_code(reader, block);
        g_ptr_array_add(reader->page->blocks, block);
    }
    Node *node = page_new_node(reader, NODE_LISTING);
    node->block = block;
    return node;
}

Node *fence_read(Reader *reader, cmark_node *fence)
{
    const char *text = chinese_unmark(pool_copy(reader->pool, cmark_node_get_literal(fence)));
    check_closed(reader, fence, text);
    Tag tag = tag_parse(reader,
                        chinese_unmark(pool_copy(reader->pool, cmark_node_get_fence_info(fence))));
    if (g_str_equal(tag.language, "math")) {
        Node *node = page_new_node(reader, NODE_MATH);
        node->text = text;
        node->number = 1;
        g_ptr_array_add(reader->page->formulas, node);
        return node;
    }
    if (tag.tagged && g_str_equal(tag.language, "index"))
        return page_new_node(reader, NODE_INDEX);
    if (tag.tagged && g_str_equal(tag.language, "ndrange")) {
        tag_allow(reader, &tag, (const char *[]){NULL});
        return page_new_node(reader, NODE_NDRANGE);
    }
    if (tag.tagged &&
        g_strv_contains((const char *[]){"chart", "table", "picture", NULL}, tag.language))
        return figure_from_fence(reader, &tag, text);
    return read_listing(reader, &tag, text);
}
