/* A page opened from disk cannot fetch, so the counts reach it as a script. */
#include "grade/progress.h"
#include "grade/answers.h"

#include <stdlib.h>

json_t *progress_list_exercises(const Book *book)
{
    json_t *exercises = json_object();
    EACH (Chapter, chapter, book->chapters) {
        json_t *names = json_object();
        EACH (Exercise, exercise, chapter->exercises)
            json_object_set_new(names, exercise->name, json_string(exercise->sum));
        json_object_set_new(exercises, chapter->slug, names);
    }
    return exercises;
}

json_t *progress_count(json_t *exercises)
{
    json_t *counts = json_object();
    const char *slug = NULL;
    json_t *names = NULL;
    json_object_foreach (exercises, slug, names) {
        int passed = 0;
        int all = (int)json_object_size(names);
        const char *name = NULL;
        json_t *sum = NULL;
        json_object_foreach (names, name, sum)
            passed +=
                g_str_equal(answers_state(slug, name, json_string_value(sum), NULL), "passed");
        if (all > 0)
            json_object_set_new(counts, slug, json_pack("[i, i]", passed, all));
    }
    return counts;
}

void progress_publish(json_t *exercises)
{
    g_autoptr(json_t) counts = progress_count(exercises);
    char *text = json_dumps(counts, JSON_SORT_KEYS);
    g_autofree char *script = g_strdup_printf(
        "dispatchEvent(new CustomEvent(\"clbook-progress\", { detail: %s }));\n", text);
    free(text);
    g_autofree char *old = NULL;
    g_file_get_contents("book/live/progress.js", &old, NULL, NULL);
    if (g_strcmp0(old, script) != 0)
        g_file_set_contents("book/live/progress.js", script, -1, NULL);
}
