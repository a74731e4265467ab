/* Rewrites the locations that compilers, drivers and Oclgrind print, to name a chapter's line. */
#include "extract/extract.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    LineMap map;
    const TangledFile *quoted; /* the file of the last location, whose lines a compiler may quote */
} Mapper;

/* The one kernel file among the arguments, or else that the program names, or else in the chapter.
 */
static const TangledFile *sole_kernel(const Book *book, const char *program, char **arguments)
{
    const TangledFile *source = program ? g_hash_table_lookup(book->files, program) : NULL;
    if (!source || strstr(source->text->str, "kernel void")) /* it holds a kernel in a string */
        return NULL;
    g_autoptr(GPtrArray) given = g_ptr_array_new();
    for (; arguments && *arguments; arguments++)
        g_ptr_array_add(given, *arguments);
    const GPtrArray *candidates[] = {given, source->named, source->chapter->uses};
    for (size_t i = 0; i < G_N_ELEMENTS(candidates); i++) {
        const TangledFile *found = NULL;
        EACH (char, path, candidates[i]) {
            const TangledFile *file = g_hash_table_lookup(book->files, path);
            if (!file || !g_str_has_prefix(path, "kernels/") || file == found)
                continue;
            if (found)
                return NULL;
            found = file;
        }
        if (found)
            return found;
    }
    return NULL;
}

static const TangledFile *file_named(const LineMap *map, const char *name)
{
    g_autofree char *full = g_canonicalize_filename(name, "/");
    const TangledFile *file = g_hash_table_lookup(map->book->files, full + 1);
    if (file)
        return file;
    bool temporary = strstr(name, "tempfile") || g_str_equal(name, "input.cl") ||
                     g_str_equal(name, "<kernel>") || g_str_equal(name, "<source>");
    return temporary ? map->kernel : NULL;
}

static Place place_of(const LineMap *map, const TangledFile *file, guint line)
{
    Origin origin = g_array_index(file->origins, Origin, line - 1);
    const Block *block = origin.block;
    if (block->chapter == map->page)
        return (Place){pool_printf(map->book->pool, "#code.%d", block->number), origin.row};
    return (Place){block->before_text.path, block->before_text.line + origin.row};
}

void extract_locate(const LineMap *map, Spot *spot)
{
    const TangledFile *file = file_named(map, spot->file);
    if (file && spot->line > 0 && (guint)spot->line <= file->origins->len) {
        Place place = place_of(map, file, (guint)spot->line);
        *spot = (Spot){place.path, place.line};
    }
}

static gboolean replace(const GMatchInfo *match, GString *out, void *data)
{
    Mapper *mapper = data;
    g_autofree char *whole = g_match_info_fetch(match, 0);
    g_autofree char *name = g_match_info_fetch_named(match, "file");
    g_autofree char *number = g_match_info_fetch_named(match, "line");
    bool is_margin = g_str_has_suffix(whole, " |");
    if (!is_margin)
        mapper->quoted = file_named(&mapper->map, name);
    const TangledFile *file = mapper->quoted;
    unsigned long line = strtoul(number, NULL, 10);
    if (!file || line == 0 || line > file->origins->len) {
        g_string_append(out, whole);
        return FALSE;
    }
    Place place = place_of(&mapper->map, file, (guint)line);
    if (is_margin)
        g_string_append_printf(out, "%*d |", (int)strlen(whole) - 2, place.line);
    else
        g_string_append_printf(out, "%s%s:%d", g_str_has_prefix(whole, "At line") ? "At " : "",
                               place.path, place.line);
    return FALSE;
}

char *extract_map_text(LineMap map, const char *text)
{
    Mapper mapper = {map, NULL};
    /* A column counts the indent that tangling added, so it is dropped. */
    g_autoptr(GRegex) location =
        g_regex_new("At line (?<line>\\d+) \\(column \\d+\\) of (?<file>[^\\s:]+)"
                    "|(?<![^\\s:(='\"])(?<file>[^\\s:(='\"]{1,400}):(?<line>\\d+)(?::\\d+)?"
                    "|^ {1,8}(?<line>\\d+) \\|",
                    G_REGEX_DUPNAMES | G_REGEX_MULTILINE, 0, NULL);
    char *mapped = g_regex_replace_eval(location, text, -1, 0, 0, replace, &mapper, NULL);
    return mapped ? mapped : g_strdup(text);
}

LineMap extract_line_map(const Book *book, const Step *step)
{
    return (LineMap){book, step ? sole_kernel(book, step->source, step->argv) : NULL, NULL};
}
