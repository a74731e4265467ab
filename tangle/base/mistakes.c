#include "base/mistakes.h"
#include "base/parallel.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Suggestions cost time for each known name, and help no one among hundreds of mistakes. */
enum { MAX_SUGGESTIONS = 200, MAX_COMPARED_BYTES = 64 };

struct Mistakes {
    GHashTable *lines;
};

Mistakes *mistakes_new(void)
{
    Mistakes *mistakes = g_new(Mistakes, 1);
    mistakes->lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return mistakes;
}

void mistakes_free(Mistakes *mistakes)
{
    g_hash_table_unref(mistakes->lines);
    g_free(mistakes);
}

void mistakes_add(Mistakes *mistakes, Place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_hash_table_add(mistakes->lines, g_strdup_printf("%s:%d: %s", place.path, place.line, cause));
}

void mistakes_take(Mistakes *mistakes, Mistakes *others)
{
    GHashTableIter lines;
    g_hash_table_iter_init(&lines, others->lines);
    for (void *line = NULL; g_hash_table_iter_next(&lines, &line, NULL);)
        g_hash_table_add(mistakes->lines, line);
    g_hash_table_steal_all(others->lines);
}

static size_t edit_distance(const char *a, const char *b)
{
    size_t a_length = MIN(strlen(a), MAX_COMPARED_BYTES);
    size_t b_length = MIN(strlen(b), MAX_COMPARED_BYTES);
    size_t row[MAX_COMPARED_BYTES + 1];
    for (size_t j = 0; j <= b_length; j++)
        row[j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= b_length; j++) {
            size_t replaced = diagonal + (a[i - 1] != b[j - 1]);
            diagonal = row[j];
            row[j] = MIN(replaced, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[b_length];
}

bool mistakes_resembles(const char *name, const char *word)
{
    size_t same = 0;
    while (name[same] && name[same] == word[same])
        same++;
    bool is_swap = name[same] && word[same] && name[same] == word[same + 1] &&
                   name[same + 1] == word[same] && g_str_equal(name + same + 2, word + same + 2);
    return is_swap || edit_distance(name, word) <= (strlen(word) + 1) / 3;
}

void mistakes_add_unknown(Mistakes *mistakes, Place place, const char *what, const char *name,
                          const char *const *known)
{
    const char *nearest = NULL;
    size_t least = G_MAXSIZE;
    for (; *known && g_hash_table_size(mistakes->lines) < MAX_SUGGESTIONS; known++) {
        size_t distance = edit_distance(name, *known);
        if (distance < least || (distance == least && g_strcmp0(*known, nearest) < 0)) {
            least = distance;
            nearest = *known;
        }
    }
    if (nearest)
        mistakes_add(mistakes, place, "unknown %s \"%s\"; did you mean \"%s\"?", what, name,
                     nearest);
    else
        mistakes_add(mistakes, place, "unknown %s \"%s\"", what, name);
}

void mistakes_add_unknown_key(Mistakes *mistakes, Place place, const char *what, const char *name,
                              GHashTable *known)
{
    void **keys = g_hash_table_size(mistakes->lines) < MAX_SUGGESTIONS
                      ? g_hash_table_get_keys_as_array(known, NULL)
                      : g_new0(void *, 1);
    mistakes_add_unknown(mistakes, place, what, name, (const char *const *)keys);
    g_free(keys);
}

static int compare_places(const void *left, const void *right)
{
    const char *a = left;
    const char *b = right;
    size_t path = strcspn(a, ":") + 1;
    if (strncmp(a, b, path) == 0) {
        long difference = strtol(a + path, NULL, 10) - strtol(b + path, NULL, 10);
        if (difference != 0)
            return difference < 0 ? -1 : 1;
    }
    return strcmp(a, b);
}

char *mistakes_text(const Mistakes *mistakes)
{
    GString *text = g_string_new(NULL);
    g_autoptr(GList) lines = g_list_sort(g_hash_table_get_keys(mistakes->lines), compare_places);
    for (const GList *line = lines; line; line = line->next)
        g_string_append_printf(text, "%s\n", (const char *)line->data);
    return g_string_free(text, FALSE);
}

bool mistakes_any(const Mistakes *mistakes)
{
    return g_hash_table_size(mistakes->lines) > 0;
}

guint mistakes_count(const Mistakes *mistakes)
{
    return g_hash_table_size(mistakes->lines);
}

bool mistakes_report(const Mistakes *mistakes)
{
    guint count = g_hash_table_size(mistakes->lines);
    if (count == 0)
        return false;
    g_autofree char *text = mistakes_text(mistakes);
    fprintf(stderr, "%sclbook: stopped by %u %s\n", text, count,
            count == 1 ? "mistake" : "mistakes");
    return true;
}

void die(const char *format, ...)
{
    parallel_await_turn();
    va_list arguments;
    va_start(arguments, format);
    fflush(stdout);
    fprintf(stderr, "clbook: %s\n", g_strdup_vprintf(format, arguments));
    va_end(arguments);
    _Exit(EXIT_FAILURE);
}
