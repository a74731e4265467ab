/* Keeps what the simulator records for a run with under=trace. */
#include "run/internal.h"

#include <stdlib.h>
#include <string.h>

/* Launches of one kernel share its text: each keeps only an index into `sources`. */
static void share_source(json_t *launch, json_t *sources)
{
    json_t *source = json_object_get(launch, "source");
    size_t index = 0;
    while (index < json_array_size(sources) && !json_equal(json_array_get(sources, index), source))
        index++;
    if (index == json_array_size(sources))
        json_array_append(sources, source);
    json_object_set_new(launch, "source", json_integer((json_int_t)index));
}

const char *trace_pack(Pool *pool, const char *text)
{
    if (!text || !*text)
        return NULL;
    json_t *launches = json_array();
    json_t *sources = json_array();
    g_autoptr(json_t) trace = json_pack("{s:o, s:o}", "launches", launches, "sources", sources);
    for (const char *line = text; *line; line += strspn(line, "\n")) {
        size_t length = strcspn(line, "\n");
        json_t *launch = json_loadb(line, length, 0, NULL);
        if (json_array_append_new(launches, launch) != 0)
            return NULL;
        share_source(launch, sources);
        line += length;
    }
    /* As one string, since a recording would give each of its numbers a line. */
    char *compact = json_dumps(trace, JSON_COMPACT | JSON_SORT_KEYS | JSON_REAL_PRECISION(6));
    const char *kept = pool_copy(pool, compact);
    free(compact);
    return kept;
}
