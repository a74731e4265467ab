/* A judgement as JSON, written by hand since the published page has no library for it. */
#include "judge/judge.h"

#include <stdlib.h>
#include <string.h>

static void put_string(Text *out, const char *key, const char *text)
{
    text_printf(out, "\"%s\":\"", key);
    for (; *text; text++) {
        if ((uint8_t)*text < ' ' || *text == '"' || *text == '\\')
            text_printf(out, "\\u%04x", *text);
        else
            text_add(out, text, 1);
    }
    text_add(out, "\",", 2);
}

/* Every value is followed by a comma, and the last one's gives way to the bracket. */
static void put_end(Text *out, const char *bracket)
{
    out->length -= out->bytes[out->length - 1] == ',';
    text_printf(out, "%s,", bracket);
}

static void put_note(Text *out, const Finding *finding)
{
    const Spot spots[] = {finding->spot, finding->other};
    text_add(out, "{", 1);
    put_string(out, "kind", finding->kind);
    put_string(out, "text", finding->text);
    text_printf(out, "\"places\":[");
    for (size_t i = 0; i < COUNT(spots) && spots[i].file; i++) {
        text_printf(out, "{\"line\":%d,", spots[i].line);
        put_string(out, "file", spots[i].file);
        put_end(out, "}");
    }
    put_end(out, "]}");
}

static void put_notes(Text *out, const char *key, const Finding *findings, uint32_t count)
{
    text_printf(out, "\"%s\":[", key);
    for (uint32_t i = 0; i < count; i++)
        put_note(out, &findings[i]);
    put_end(out, "]");
}

/* Kernels that share a function share its lines. */
static void put_margins(Text *out, Judgement *judgement)
{
    text_printf(out, "\"costs\":[");
    for (uint32_t i = 0; i < judgement->lines.count; i++) {
        LineCost sum = judgement->lines.items[i];
        bool is_first = true;
        for (uint32_t j = 0; j < judgement->lines.count && is_first; j++) {
            const LineCost *other = &judgement->lines.items[j];
            if (j == i || other->spot.line != sum.spot.line ||
                strcmp(other->spot.file, sum.spot.file) != 0)
                continue;
            is_first = j > i;
            for (Cost cost = 0; cost < COST_CONTENTION; cost++)
                sum.costs[cost] += other->costs[cost];
        }
        const char *text = is_first ? judge_margin(judgement, &sum) : "";
        if (*text)
            put_note(out, &(Finding){"cost", sum.spot, .text = text});
    }
    put_end(out, "]");
}

const char *judge_to_json(Judgement *judgement)
{
    Text out = {0};
    text_printf(&out, "{\"simulated\":%s,", judgement->is_simulated ? "true" : "false");
    put_string(&out, "status", judge_status_names[judgement->status]);
    put_string(&out, "cause", judge_reason_names[judgement->reason]);
    put_string(&out, "reason",
               judgement->reason == REASON_NONE
                   ? ""
                   : JUDGE_SAY(judgement,
                               arena_printf(&judgement->arena, "reason-%s",
                                            judge_reason_names[judgement->reason]),
                               "detail", judgement->detail));
    put_string(&out, "output", judgement->output);
    put_string(&out, "trace", judgement->trace ? judgement->trace : "");
    put_notes(&out, "notes", judgement->findings.items, judgement->findings.count);
    put_notes(&out, "advice", judgement->advice.items, judgement->advice.count);
    put_margins(&out, judgement);
    put_end(&out, "}");
    const char *kept = arena_copy(&judgement->arena, out.bytes, out.length - 1);
    free(out.bytes);
    return kept;
}
