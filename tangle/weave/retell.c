/* Puts the simulator's words in a run's output into the page's language. A record serves every
 * language, so it holds them in English; whatever fits none of the English patterns stays as it is.
 */
#include "base/fill.h"
#include "weave/internal.h"

#include <string.h>

enum { MAX_PLACEHOLDERS = 12 };

/* The reverse of fill_text: whether `text` is `pattern` filled in, and with what. */
static bool unfill(Weaver *weaver, const char *pattern, const char *text, const char **pairs)
{
    const char **open = NULL; /* the value that the next piece ends */
    FillPiece piece;
    for (int count = 0; count < MAX_PLACEHOLDERS && fill_next(&pattern, &piece); count++) {
        const char *at = text;
        while (open && *at && strncmp(at, piece.text, piece.length) != 0)
            at++;
        if (strncmp(at, piece.text, piece.length) != 0)
            return false;
        if (open)
            *open = pool_printf(weaver->pool, "%.*s", (int)(at - text), text);
        text = at + piece.length;
        open = *piece.name ? &pairs[2 * count + 1] : NULL;
        if (open)
            pairs[2 * count] = pool_copy(weaver->pool, piece.name);
    }
    if (open)
        *open = text;
    return !*pattern && (open || !*text);
}

/* `text` in the page's language, if it was made from a word whose key starts with `prefix`. */
static const char *retell(Weaver *weaver, const char *prefix, const char *text)
{
    GHashTableIter words;
    g_hash_table_iter_init(&words, words_english()->words);
    for (void *key = NULL, *pattern = NULL; g_hash_table_iter_next(&words, &key, &pattern);) {
        const char *pairs[2 * MAX_PLACEHOLDERS + 1] = {0};
        if (!g_str_has_prefix(key, prefix) || !unfill(weaver, pattern, text, pairs))
            continue;
        for (const char **pair = pairs; *pair; pair += 2)
            if (g_str_equal(*pair, "space"))
                pair[1] = retell(weaver, "memory-", pair[1]);
        return pool_take(weaver->pool, words_text(weaver->lang, key, pairs));
    }
    return text;
}

static void add_margins(Weaver *weaver, GString *out, const char *margins)
{
    g_auto(GStrv) parts = g_strsplit(margins, " · ", -1);
    for (char **part = parts; *part; part++)
        g_string_append_printf(out, "%s%s", part == parts ? "" : " · ",
                               retell(weaver, "margin-", *part));
}

/* A finding follows its place, as judge_describe prints it; a row of judge_describe_costs starts
 * with its line's number and ends with its margin. */
static void add_line(Weaver *weaver, GString *out, const char *line)
{
    const char *place = strstr(line, ": "), *margins = g_strrstr(line, "  ");
    bool is_row = margins && g_ascii_isdigit(line[strspn(line, " ")]);
    if (is_row) {
        g_string_append_len(out, line, margins + 2 - line);
        add_margins(weaver, out, margins + 2);
    } else if (place && place > line && g_ascii_isdigit(place[-1])) {
        g_string_append_len(out, line, place + 2 - line);
        g_string_append(out, retell(weaver, "finding-", place + 2));
    } else {
        g_string_append(out, retell(weaver, "printed-", line));
    }
}

const char *retell_output(Weaver *weaver, const char *output)
{
    if (words_is_language(weaver->lang, "en"))
        return output;
    GString *out = pool_string(weaver->pool);
    g_auto(GStrv) lines = g_strsplit(output, "\n", -1);
    for (char **line = lines; *line; line++) {
        add_line(weaver, out, *line);
        g_string_append(out, line[1] ? "\n" : "");
    }
    return out->str;
}
