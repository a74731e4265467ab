/* A few plain sentences on what costs most. */
#include "judge/judge.h"

#include <stdlib.h>
#include <string.h>

enum { CROWDED = 32 };

static long long wasted_sectors(const long long *costs)
{
    return costs[COST_SECTORS] - costs[COST_FEWEST];
}

/* For COST_FEWEST, the line that is furthest from it. */
const LineCost *judge_costliest(const Judgement *judgement, Cost cost)
{
    const LineCost *worst = NULL;
    long long most = 0;
    for (uint32_t i = 0; i < judgement->lines.count; i++) {
        const LineCost *line = &judgement->lines.items[i];
        long long amount = cost == COST_FEWEST ? wasted_sectors(line->costs) : line->costs[cost];
        if (amount > most) {
            most = amount;
            worst = line;
        }
    }
    return worst;
}

static long long idle_percent(const long long *costs)
{
    return costs[COST_IDLE] ? 100 * costs[COST_IDLE] / (costs[COST_IDLE] + costs[COST_LANES]) : 0;
}

static const char *say_of(Judgement *judgement, const char *prefix, const char *kind,
                          const LineCost *line)
{
    const char *pairs[2 * COST_COUNT + 5] = {"kernel", line->kernel, "percent",
                                             judge_number(judgement, idle_percent(line->costs))};
    for (Cost cost = 0; cost < COST_COUNT; cost++) {
        pairs[4 + 2 * cost] = judge_cost_names[cost];
        pairs[5 + 2 * cost] = judge_number(judgement, line->costs[cost]);
    }
    return judge_say(judgement, arena_printf(&judgement->arena, "%s-%s", prefix, kind), pairs);
}

static void advise(Judgement *judgement, const char *kind, const LineCost *line)
{
    Finding finding = {kind, line->spot, .text = say_of(judgement, "advice", kind, line)};
    PUSH(&judgement->arena, judgement->advice, finding);
}

/* A warp that straddles a sector's edge wastes a little, and that is not worth a word. */
static bool is_scattered(const LineCost *line)
{
    return 2 * line->costs[COST_SECTORS] > 3 * line->costs[COST_FEWEST];
}

void judge_advise(Judgement *judgement)
{
    const LineCost *line = judge_costliest(judgement, COST_FEWEST);
    if (line && is_scattered(line) &&
        10 * wasted_sectors(line->costs) > judgement->totals[COST_SECTORS])
        advise(judgement, "scattered", line);
    else if ((line = judge_costliest(judgement, COST_SECTORS)))
        advise(judgement, "traffic", line);
    if ((line = judge_costliest(judgement, COST_CONFLICTS)))
        advise(judgement, "conflicts", line);
    if ((line = judge_costliest(judgement, COST_CONTENTION)) &&
        line->costs[COST_CONTENTION] >= CROWDED)
        advise(judgement, "contention", line);
    if ((line = judge_costliest(judgement, COST_IDLE)) && idle_percent(judgement->totals) >= 50)
        advise(judgement, "idle", line);
}

const char *judge_margin(Judgement *judgement, const LineCost *line)
{
    const long long *costs = line->costs;
    const char *kinds[] = {!costs[COST_SECTORS] ? NULL
                           : is_scattered(line) ? "scattered"
                                                : "sectors",
                           costs[COST_CONFLICTS] ? "conflicts" : NULL,
                           costs[COST_ATOMICS] ? "atomics" : NULL,
                           costs[COST_BARRIERS] ? "barriers" : NULL};
    const char *text = "";
    for (size_t i = 0; i < COUNT(kinds); i++)
        if (kinds[i])
            text = arena_printf(&judgement->arena, "%s%s%s", text, *text ? " · " : "",
                                say_of(judgement, "margin", kinds[i], line));
    return *text || idle_percent(costs) < 50 ? text : say_of(judgement, "margin", "idle", line);
}

const char *judge_describe_costs(Judgement *judgement)
{
    enum { MAX_ROWS = 20, SOURCE_BYTES = 36 };
    Text text = {0};
    text_add(&text, "", 0);
    const char *kernel = "";
    for (uint32_t i = 0, rows = 0; i < judgement->lines.count; i++) {
        const LineCost *line = &judgement->lines.items[i];
        const char *margin = judge_margin(judgement, line);
        if (!*margin)
            continue;
        if (strcmp(kernel, line->kernel) != 0) {
            text_printf(&text, "%s, %s\n", kernel = line->kernel, line->spot.file);
            rows = 0;
        }
        int shown = (int)strlen(line->source);
        for (shown = shown < SOURCE_BYTES ? shown : SOURCE_BYTES;
             (line->source[shown] & 0xc0) == 0x80;)
            shown--;
        if (rows++ < MAX_ROWS)
            text_printf(&text, "%4d  %-*.*s  %s\n", line->spot.line, SOURCE_BYTES, shown,
                        line->source, margin);
    }
    const char *kept = arena_copy(&judgement->arena, text.bytes, text.length);
    free(text.bytes);
    return kept;
}
