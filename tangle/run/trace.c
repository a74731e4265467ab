/* Runs with under=trace: builds Oclgrind's plugin, and keeps what it records. */
#include "base/files.h"
#include "run/internal.h"

#include <stdlib.h>
#include <string.h>

static bool any_traced(const GPtrArray *chapters)
{
    EACH (Chapter, chapter, chapters)
        EACH (Run, run, chapter->runs)
            if (run->traced)
                return true;
    return false;
}

void trace_prepare(Runner *runner, const GPtrArray *chapters)
{
    if (!runner->has_oclgrind || !any_traced(chapters))
        return;
    g_auto(Outcome) headers = compile_goal(runner->options, "build/obj/trace.ready");
    runner->can_trace = process_succeeded(&headers);
    if (!runner->can_trace)
        return;
    g_auto(Outcome) plugin = compile_goal(runner->options, TRACE_PLUGIN);
    if (!process_succeeded(&plugin))
        g_hash_table_insert(runner->broken, TRACE_PLUGIN, pool_copy(runner->pool, plugin.output));
}

void trace_add_settings(Pool *pool, const char *scratch, GPtrArray *argv)
{
    g_ptr_array_add(argv, pool_printf(pool, "CLBOOK_TRACE=%s/trace", scratch));
    g_ptr_array_add(argv, "OCLGRIND_PLUGINS=" TRACE_PLUGIN);
    /* The optimizer would merge and move the very accesses that the source shows. */
    g_ptr_array_add(argv, "OCLGRIND_BUILD_OPTIONS=-cl-opt-disable");
}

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

bool trace_collect(Pool *pool, const char *scratch, StepRecord *step)
{
    const char *path = pool_printf(pool, "%s/trace", scratch);
    const char *text = pool_take(pool, files_read(path, NULL));
    files_remove(path);
    if (!text)
        return false;
    json_t *launches = json_array();
    json_t *sources = json_array();
    g_autoptr(json_t) trace = json_pack("{s:o, s:o}", "launches", launches, "sources", sources);
    for (const char *line = text; *line; line += strspn(line, "\n")) {
        size_t length = strcspn(line, "\n");
        json_t *launch = json_loadb(line, length, 0, NULL);
        if (json_array_append_new(launches, launch) != 0)
            return false;
        share_source(launch, sources);
        line += length;
    }
    /* As one string, since a recording would give each of its numbers a line. */
    char *compact = json_dumps(trace, JSON_COMPACT | JSON_SORT_KEYS | JSON_REAL_PRECISION(6));
    step->trace = pool_copy(pool, compact);
    free(compact);
    return true;
}
