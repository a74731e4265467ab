/* A listing whose code lies in a file beside the chapter: all of it, its lines=3-9, or the
 * part=NAME between comments that say "ANCHOR: NAME" and "ANCHOR_END: NAME". */
#include "read/internal.h"

#include <string.h>

/* From line `first` to `last`, counting from 1. */
typedef struct {
    guint first, last;
} Range;

static bool find_lines(Reader *reader, const char *wanted, const char *path, Range *range)
{
    g_auto(GStrv) ends = g_strsplit(wanted, "-", 2);
    guint64 first = 0, last = range->last;
    bool is_range = *ends && g_ascii_string_to_unsigned(ends[0], 10, 1, last, &first, NULL);
    if (is_range && !ends[1])
        last = first;
    else if (is_range && *ends[1])
        is_range = g_ascii_string_to_unsigned(ends[1], 10, first, range->last, &last, NULL);
    if (!is_range)
        READER_MISTAKE(reader, "found lines=%s; expected FIRST-LAST, within the %u lines of %s",
                       wanted, range->last, path);
    *range = (Range){(guint)first, (guint)last};
    return is_range;
}

static bool find_part(Reader *reader, const char *name, const char *path, char **lines,
                      Range *range)
{
    const char *pattern = pool_printf(reader->pool, "ANCHOR(_END)?: *%s(?![\\w-])",
                                      pool_take(reader->pool, g_regex_escape_string(name, -1)));
    guint first = 0;
    for (guint i = 0; lines[i]; i++) {
        if (!strstr(lines[i], "ANCHOR") || !g_regex_match_simple(pattern, lines[i], 0, 0))
            continue;
        if (!strstr(lines[i], "ANCHOR_END")) {
            first = i + 2;
        } else if (first) {
            *range = (Range){first, i};
            return true;
        }
    }
    READER_MISTAKE(reader, "%s has no comments \"ANCHOR: %s\" and then \"ANCHOR_END: %s\"", path,
                   name, name);
    return false;
}

void include_read(Reader *reader, const Tag *tag, Block *block)
{
    const char *name = tag_get(tag, "include");
    const char *numbers = tag_get(tag, "lines"), *part = tag_get(tag, "part");
    const char *path = pool_take(reader->pool, book_path_from(block->chapter->folder, name));
    if (!path || !g_str_has_prefix(path, "chapters/") ||
        !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        READER_MISTAKE(reader, "include=%s names no file in chapters/", name);
        return;
    }
    if (block->text[strspn(block->text, " \t\n")] || (numbers && part)) {
        READER_MISTAKE(reader, numbers && part ? "give lines= or part=, not both"
                                               : "a block with include= must be empty");
        return;
    }
    g_auto(GStrv) lines = g_strsplit(source_load_plain(reader->book, path), "\n", -1);
    Range range = {1, MAX(g_strv_length(lines), 1) - 1};
    if ((numbers && !find_lines(reader, numbers, path, &range)) ||
        (part && !find_part(reader, part, path, lines, &range)))
        return;
    GString *text = pool_string(reader->pool);
    for (guint i = range.first; i <= range.last; i++)
        g_string_append_printf(text, "%s\n", lines[i - 1]);
    block->text = text->str;
    block->before_text = (Place){path, (int)range.first - 1};
}
