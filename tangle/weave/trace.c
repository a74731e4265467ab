/* A traced run: the data and the frame of its player, which theme/scripts/trace.js brings to life,
 * and a table of the same steps for paper and for a browser without scripts.
 *
 * A trace is the same whatever the device, so it is written apart from the line that says where it
 * came from, and all the views share one copy. docs/traces.md gives its form. */
#include "base/lexer.h"
#include "weave/internal.h"

#include <stdlib.h>
#include <string.h>

enum { STEP_GROUP, STEP_BARRIER, STEP_ACCESSES };
enum { ACCESS_ITEM, ACCESS_LINE, ACCESS_WRITES, ACCESS_BUFFER, ACCESS_CELL, ACCESS_VALUE };
enum { MAX_CELLS = 256 };

static size_t integer_at(const json_t *array, size_t index)
{
    return (size_t)json_integer_value(json_array_get(array, index));
}

/* ---- The source ---- */

/* Comments are in one language, and the chapter's listings have them. Line ends stay. */
static char **lines_without_comments(const char *code)
{
    g_autoptr(GString) bare = g_string_new(NULL);
    for (Token token; (token = lexer_next(&code, SYNTAX_C)).kind != TOKEN_END;)
        for (size_t i = 0; i < token.length; i++)
            if (token.kind != TOKEN_COMMENT || token.start[i] == '\n')
                g_string_append_c(bare, token.start[i]);
    return g_strsplit(bare->str, "\n", -1);
}

static void put_function(Weaver *weaver, const json_t *function)
{
    const char *code = json_string_value(json_array_get(function, 1));
    g_auto(GStrv) lines = lines_without_comments(code ? code : "");
    for (size_t i = 0; lines[i]; i++) {
        if (!*g_strchomp(lines[i]))
            continue;
        GString *outer = capture_begin(weaver);
        put_code(weaver, lines[i], "opencl", NULL);
        const char *markup = capture_end(weaver, outer);
        PUT(weaver, "trace-line", "number", number_text(weaver, (int)(integer_at(function, 0) + i)),
            "code", markup);
        g_string_append_c(weaver->out, '\n');
    }
}

static const char *sources_markup(Weaver *weaver, const json_t *sources)
{
    GString *page = capture_begin(weaver);
    for (size_t i = 0; i < json_array_size(sources); i++) {
        const json_t *functions = json_array_get(sources, i);
        GString *outer = capture_begin(weaver);
        for (size_t f = 0; f < json_array_size(functions); f++)
            put_function(weaver, json_array_get(functions, f));
        const char *lines = capture_end(weaver, outer);
        PUT(weaver, "trace-source", "lines", lines);
    }
    return capture_end(weaver, page);
}

/* ---- The table ---- */

/* "0–3, 7". */
static const char *ranges_text(Pool *pool, const json_t *const cells[MAX_CELLS])
{
    GString *text = pool_string(pool);
    for (size_t first = 0; first < MAX_CELLS; first++) {
        if (!cells[first])
            continue;
        g_string_append_printf(text, "%s%zu", text->len ? ", " : "", first);
        size_t last = first;
        while (last + 1 < MAX_CELLS && cells[last + 1])
            last++;
        if (last > first)
            g_string_append_printf(text, "–%zu", last);
        first = last;
    }
    return text->str;
}

static const char *values_text(Pool *pool, const json_t *const cells[MAX_CELLS])
{
    GString *text = pool_string(pool);
    for (size_t i = 0; i < MAX_CELLS; i++) {
        if (json_is_string(cells[i]))
            g_string_append_printf(text, " %s", json_string_value(cells[i]));
        else if (cells[i])
            g_string_append_printf(text, " %.*g", json_is_integer(cells[i]) ? 15 : 2,
                                   json_number_value(cells[i]));
    }
    return text->str;
}

/* The cells of each buffer that a step reads, or those that it writes and their new values. */
static const char *cells_markup(Weaver *weaver, const json_t *buffers, const json_t *step,
                                bool writes)
{
    const json_t *accesses = json_array_get(step, STEP_ACCESSES);
    GString *outer = capture_begin(weaver);
    for (size_t buffer = 0; buffer < json_array_size(buffers); buffer++) {
        const json_t *cells[MAX_CELLS] = {0};
        for (size_t i = 0; i < json_array_size(accesses); i++) {
            const json_t *access = json_array_get(accesses, i);
            size_t cell = integer_at(access, ACCESS_CELL);
            if (integer_at(access, ACCESS_BUFFER) == buffer && cell < MAX_CELLS &&
                integer_at(access, ACCESS_WRITES) == writes)
                cells[cell] = json_array_get(access, ACCESS_VALUE);
        }
        const char *ranges = ranges_text(weaver->pool, cells);
        if (*ranges)
            PUT(weaver, writes ? "trace-written" : "trace-read", "name",
                json_get_text(json_array_get(buffers, buffer), "name"), "cells", ranges, "values",
                values_text(weaver->pool, cells));
    }
    return capture_end(weaver, outer);
}

/* The steps of each launch's first work-group. */
static const char *rows_markup(Weaver *weaver, const json_t *launches)
{
    GString *outer = capture_begin(weaver);
    int number = 0;
    for (size_t i = 0; i < json_array_size(launches); i++) {
        const json_t *buffers = json_object_get(json_array_get(launches, i), "buffers");
        const json_t *steps = json_object_get(json_array_get(launches, i), "steps");
        for (size_t s = 0; s < json_array_size(steps); s++) {
            const json_t *step = json_array_get(steps, s);
            bool is_last = json_is_null(json_array_get(step, STEP_BARRIER));
            const char *line = number_text(weaver, (int)integer_at(step, STEP_BARRIER));
            PUT(weaver, "trace-row", "number", number_text(weaver, number + (int)s + 1), "reads",
                cells_markup(weaver, buffers, step, false), "writes",
                cells_markup(weaver, buffers, step, true), "ending",
                WORDS(weaver, is_last ? "trace-row-end" : "trace-row-barrier", "line", line));
            if (is_last)
                break;
        }
        number += (int)json_array_size(steps);
    }
    return capture_end(weaver, outer);
}

/* ---- The run ---- */

/* Gives buffers the widths that the block asks for, and adds every buffer's name to `names`. */
static void set_widths(Pool *pool, GHashTable *widths, const json_t *launches, GPtrArray *names)
{
    for (size_t i = 0; i < json_array_size(launches); i++) {
        const json_t *buffers = json_object_get(json_array_get(launches, i), "buffers");
        for (size_t b = 0; b < json_array_size(buffers); b++) {
            json_t *buffer = json_array_get(buffers, b);
            char *name = pool_copy(pool, json_get_text(buffer, "name"));
            g_ptr_array_add(names, name);
            int width = widths ? GPOINTER_TO_INT(g_hash_table_lookup(widths, name)) : 0;
            if (width)
                json_object_set_new(buffer, "width", json_integer(width));
        }
    }
}

static void check_widths(Weaver *weaver, const Block *block, GHashTable *names)
{
    g_autoptr(GList) wanted = g_hash_table_get_keys(block->run->widths);
    for (GList *name = wanted; name; name = name->next)
        if (!g_hash_table_contains(names, name->data))
            mistakes_add_unknown_key(weaver->site->book->mistakes, block->place,
                                     "buffer in widths=,", name->data, names);
}

typedef struct {
    const Block *block;
    GHashTable *made; /* a step's command and trace, to its Player */
} Players;

typedef struct {
    const char *markup;
    GPtrArray *names; /* of its buffers */
} Player;

static void put_player(Weaver *weaver, const StepRecord *step, GHashTable *widths, GPtrArray *names)
{
    g_autoptr(json_t) trace = json_loads(step->trace, 0, NULL);
    const json_t *launches = json_object_get(trace, "launches");
    if (json_array_size(launches) == 0)
        return;
    set_widths(weaver->pool, widths, launches, names);
    char *data = json_dumps(launches, JSON_COMPACT | JSON_SORT_KEYS | JSON_REAL_PRECISION(6));
    PUT(weaver, "trace", "command", step->command, "data", data, "sources",
        sources_markup(weaver, json_object_get(trace, "sources")), "rows",
        rows_markup(weaver, launches));
    free(data);
}

static const Player *player_of(Weaver *weaver, const Players *players, const StepRecord *step)
{
    char *key = pool_take(weaver->pool, g_strconcat(step->command, "\n", step->trace, NULL));
    Player *player = g_hash_table_lookup(players->made, key);
    if (player)
        return player;
    g_hash_table_insert(players->made, key, player = POOL_NEW(weaver->pool, Player));
    player->names = pool_array(weaver->pool);
    GString *outer = capture_begin(weaver);
    put_player(weaver, step, players->block->run->widths, player->names);
    player->markup = capture_end(weaver, outer);
    return player;
}

static Source source_of(Weaver *weaver, int view, const Block *block)
{
    Operand whole = {.kind = OPERAND_RESULT, .chapter = block->chapter, .run = block->run->name};
    return view_source(weaver, view, (Operand *[]){&whole}, 1);
}

static void write_players(Weaver *weaver, int view, const void *subject)
{
    const Players *players = subject;
    const Block *block = players->block;
    Source source = source_of(weaver, view, block);
    const RunRecord *run =
        results_run(view_lesson(source.results, block->chapter), block->run->name);
    if (!run)
        return;
    GHashTable *names = pool_table(weaver->pool);
    EACH (StepRecord, step, run->steps) {
        if (!step->trace)
            continue;
        const Player *player = player_of(weaver, players, step);
        g_string_append(weaver->out, player->markup);
        EACH (char, name, player->names)
            g_hash_table_add(names, name);
    }
    if (block->run->widths && g_hash_table_size(names) > 0 &&
        !view_is_older(source.results, block->chapter))
        check_widths(weaver, block, names);
}

/* Why this view has no trace of its own. A recording's reader is told only if none stands in. */
static void write_trouble(Weaver *weaver, int view, const void *subject)
{
    Source source = source_of(weaver, view, subject);
    if (source.borrowed && (!source.results || !view_results(weaver, view)->name))
        put_own_record(weaver, view, subject);
}

static void write_provenance(Weaver *weaver, int view, const void *subject)
{
    const Block *block = subject;
    Source source = source_of(weaver, view, block);
    if (source.results)
        PUT(weaver, source.results->name ? "trace-recorded" : "trace-measured", "date",
            view_lesson(source.results, block->chapter)->date, "older",
            view_older(weaver, source.results, block->chapter));
}

void put_trace(Weaver *weaver, const Block *block)
{
    put_for_each_view(weaver, "view-block", write_trouble, block);
    put_for_each_view(weaver, "view-block", write_players,
                      &(Players){block, pool_table(weaver->pool)});
    put_for_each_view(weaver, "view-block", write_provenance, block);
}
