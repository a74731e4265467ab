/* Loads a chapter and removes the differences that editors introduce, keeping every line's number.
 */
#include "read/internal.h"

#include <glib/gstdio.h>
#include <string.h>

enum { MAX_CHAPTER_MIB = 8, MAX_COLUMNS = 100 };
enum { NO_BREAK_SPACE = 0xA0, FULL_WIDTH_SPACE = 0x3000 };

size_t source_trimmed_length(const char *line, size_t length)
{
    for (const char *last = NULL; (last = g_utf8_find_prev_char(line, line + length));) {
        gunichar c = g_utf8_get_char_validated(last, line + length - last);
        if (c != ' ' && c != '\t' && c != NO_BREAK_SPACE && c != FULL_WIDTH_SPACE)
            break;
        length = (size_t)(last - line);
    }
    return length;
}

/* cmark-gfm fills every short row with empty cells, so a few kilobytes of a wide table would take
 * gigabytes. */
static bool check_table_widths(Book *book, const char *path, const char *text)
{
    Place place = {path, 1};
    for (; *text; text += strcspn(text, "\n") + 1, place.line++) {
        size_t length = strspn(text, "|-:> \t");
        int bars = 0;
        for (size_t i = 0; text[length] == '\n' && i < length; i++)
            bars += text[i] == '|';
        if (bars > MAX_COLUMNS + 1) {
            mistakes_add(book->mistakes, place, "this table is over the limit of %d columns",
                         MAX_COLUMNS);
            return false;
        }
    }
    return true;
}

/* "# Title" if the front matter has a title and the text after it starts with none; or else "". */
static char *title_heading(const char *text, int end)
{
    g_autofree char *matter = g_strndup(text, (size_t)end);
    g_auto(GStrv) parts = g_regex_split_simple("^title: *(?|\"(.+)\"|'(.+)'|[>|]-?\\n +(.+)|(.+))$",
                                               matter, G_REGEX_MULTILINE, 0);
    bool has_own = g_regex_match_simple("\\A\\n*(# |.+\\n=+\\n)", text + end, 0, 0);
    return g_strv_length(parts) < 2 || has_own ? g_strdup("") : g_strconcat("# ", parts[1], NULL);
}

static void blank_front_matter(GString *text)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_str_has_prefix(text->str, "---\n"))
        return;
    g_autoptr(GRegex) pattern = g_regex_new(
        "\\A---\\n(?:(?=[\\w-]+:|#).*?\\n)?(?:---|\\.\\.\\.)\\n", G_REGEX_DOTALL, 0, NULL);
    int end = 0;
    if (!g_regex_match(pattern, text->str, 0, &match) ||
        !g_match_info_fetch_pos(match, 0, NULL, &end))
        return;
    int lines = 0;
    for (int i = 0; i < end; i++)
        lines += text->str[i] == '\n';
    g_autofree char *heading = title_heading(text->str, end);
    memset(text->str, '\n', (size_t)lines);
    g_string_erase(text, lines, end - lines);
    g_string_insert(text, lines - 1, heading);
}

/* NULL after a mistake, as with load. */
static GString *clean(Book *book, const char *path, const char *bytes, size_t size)
{
    const char *invalid = NULL;
    if (!g_utf8_validate_len(bytes, size, &invalid)) {
        Place place = {path, 1};
        for (const char *at = bytes; at < invalid; at++)
            place.line += *at == '\n';
        mistakes_add(book->mistakes, place, "this is not UTF-8 text%s; save the file as UTF-8",
                     *invalid ? "" : ", for it holds a NUL byte");
        return NULL;
    }
    GString *text = pool_string(book->pool);
    size_t start = size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    for (size_t end = start; start < size; start = ++end) {
        while (end < size && bytes[end] != '\r' && bytes[end] != '\n')
            end++;
        g_string_append_len(text, bytes + start,
                            (gssize)source_trimmed_length(bytes + start, end - start));
        if (end < size)
            g_string_append_c(text, '\n');
        end += end + 1 < size && bytes[end] == '\r' && bytes[end + 1] == '\n';
    }
    if (!g_str_has_suffix(text->str, "\n"))
        g_string_append_c(text, '\n');
    return text;
}

static GString *load(Book *book, const char *path)
{
    const char *draft = g_hash_table_lookup(book->drafts, path);
    if (draft)
        return clean(book, path, draft, strlen(draft));
    GStatBuf status;
    if (g_stat(path, &status) == 0 && status.st_size > MAX_CHAPTER_MIB << 20) {
        mistakes_add(book->mistakes, (Place){path, 1},
                     "this chapter is over the limit of %d MiB; split it", MAX_CHAPTER_MIB);
        return NULL;
    }
    g_autofree char *bytes = NULL;
    g_autoptr(GError) error = NULL;
    size_t size = 0;
    if (!g_file_get_contents(path, &bytes, &size, &error)) {
        mistakes_add(book->mistakes, (Place){path, 1}, "%s", error->message);
        return NULL;
    }
    return clean(book, path, bytes, size);
}

static const char *as_page(Book *book, const char *path, GString *text)
{
    if (!text)
        return "";
    blank_front_matter(text);
    return check_table_widths(book, path, text->str) ? text->str : "";
}

const char *source_clean(Book *book, const char *path, const char *bytes, size_t size)
{
    return as_page(book, path, clean(book, path, bytes, size));
}

const char *source_load(Book *book, const char *path)
{
    return as_page(book, path, load(book, path));
}

const char *source_load_plain(Book *book, const char *path)
{
    const GString *text = load(book, path);
    return text ? text->str : "";
}
