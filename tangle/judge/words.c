/* A judgement's words, and its list of findings. */
#include "base/fill.h"
#include "judge/judge.h"

#include <stdlib.h>
#include <string.h>

/* One mistake often causes others. */
enum { MAX_FINDINGS = 10 };

Judgement judgement_new(Reporter reporter)
{
    return (Judgement){.reporter = reporter, .detail = "", .output = ""};
}

void judgement_free(Judgement *judgement)
{
    arena_free(&judgement->arena);
}

const char *judge_say(Judgement *judgement, const char *key, const char *const *pairs)
{
    const char *pattern = judgement->reporter.word(judgement->reporter.words, key);
    char *text = fill_text(pattern ? pattern : key, pairs);
    const char *kept = arena_copy(&judgement->arena, text, strlen(text));
    free(text);
    return kept;
}

const char *judge_number(Judgement *judgement, long long number)
{
    if (number < 1000)
        return arena_printf(&judgement->arena, "%lld", number);
    return arena_printf(&judgement->arena, "%s,%03lld", judge_number(judgement, number / 1000),
                        number % 1000);
}

static bool same_spot(Spot a, Spot b)
{
    return a.line == b.line && strcmp(a.file ? a.file : "", b.file ? b.file : "") == 0;
}

void judge_add(Judgement *judgement, Finding finding)
{
    const Reporter *reporter = &judgement->reporter;
    if (reporter->locate && finding.spot.file)
        reporter->locate(reporter->map, &finding.spot);
    if (reporter->locate && finding.other.file)
        reporter->locate(reporter->map, &finding.other);
    if (same_spot(finding.spot, finding.other))
        finding.other = (Spot){0};
    for (uint32_t i = 0; i < judgement->findings.count; i++) {
        const Finding *old = &judgement->findings.items[i];
        bool is_there =
            (same_spot(old->spot, finding.spot) && same_spot(old->other, finding.other)) ||
            (same_spot(old->spot, finding.other) && same_spot(old->other, finding.spot));
        if (is_there && strcmp(old->kind, finding.kind) == 0 &&
            (finding.spot.file || strcmp(old->text, finding.text) == 0))
            return;
    }
    if (judgement->findings.count < MAX_FINDINGS)
        PUSH(&judgement->arena, judgement->findings, finding);
}
