/* Reads what the simulator and the harness log: a record on each line, made of its type and then
 * fields of key=value, with tabs between. */
#include "base/fill.h"
#include "judge/judge.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_FIELDS = 24, MAX_RECORD = 4096 };

const char *const judge_cost_names[COST_COUNT] = {
    "sectors", "conflicts", "fewest",   "loads",   "read",          "written",   "operations",
    "lanes",   "idle",      "barriers", "atomics", "local_atomics", "contention"};

typedef const char *Fields[2 * MAX_FIELDS + 1];

static void split(char *record, Fields fields)
{
    int count = 0;
    for (char *tab = strchr(record, '\t'); tab && count < 2 * MAX_FIELDS;) {
        char *field = tab + 1;
        *tab = '\0';
        tab = strchr(field, '\t');
        char *equals = field + strcspn(field, "=\t");
        if (*equals != '=')
            continue;
        *equals = '\0';
        fields[count++] = field;
        fields[count++] = equals + 1;
    }
    fields[count] = NULL;
}

static const char *text_of(Fields fields, const char *key)
{
    const char *text = fill_lookup(fields, key);
    return text ? text : "";
}

static long long number_of(Fields fields, const char *key)
{
    unsigned long long number = strtoull(text_of(fields, key), NULL, 10);
    return number < 1ULL << 40 ? (long long)number : 1LL << 40;
}

static const char *kept(Judgement *judgement, const char *text)
{
    return text ? arena_copy(&judgement->arena, text, strlen(text)) : NULL;
}

static Spot spot_of(Judgement *judgement, Fields fields, const char *file, const char *line)
{
    return (Spot){kept(judgement, fill_lookup(fields, file)),
                  (int)(number_of(fields, line) % INT32_MAX)};
}

static void read_finding(Judgement *judgement, Fields fields)
{
    const char *kind = kept(judgement, text_of(fields, "kind"));
    for (const char **field = fields; *field; field += 2)
        if (strcmp(*field, "space") == 0)
            field[1] =
                JUDGE_SAY(judgement, arena_printf(&judgement->arena, "memory-%s", field[1]), NULL);
    const char *text =
        judge_say(judgement, arena_printf(&judgement->arena, "finding-%s", kind), fields);
    judge_add(judgement, (Finding){kind, spot_of(judgement, fields, "file", "line"),
                                   spot_of(judgement, fields, "other_file", "other"), text});
}

static void count(long long *costs, Cost cost, long long more)
{
    if (cost != COST_CONTENTION)
        costs[cost] += more;
    else if (more > costs[cost])
        costs[cost] = more;
}

/* A launch lists its lines in the same order as the last one did, so the search starts at *last. */
static void read_cost(Judgement *judgement, Fields fields, uint32_t *last)
{
    const char *kernel = text_of(fields, "kernel"), *file = text_of(fields, "file");
    long long number = number_of(fields, "line");
    LineCost *line = NULL;
    for (uint32_t i = 0; i < judgement->lines.count && !line; i++) {
        LineCost *old = &judgement->lines.items[ *last = (*last + 1) % judgement->lines.count];
        if (old->spot.line == number && strcmp(old->kernel, kernel) == 0 &&
            strcmp(old->spot.file, file) == 0)
            line = old;
    }
    if (!line) {
        LineCost fresh = {kept(judgement, kernel),
                          {kept(judgement, file), (int)(number % INT32_MAX)},
                          kept(judgement, text_of(fields, "text")),
                          {0}};
        PUSH(&judgement->arena, judgement->lines, fresh);
        line = &judgement->lines.items[ *last = judgement->lines.count - 1];
    }
    for (Cost cost = 0; cost < COST_COUNT; cost++) {
        long long more = number_of(fields, judge_cost_names[cost]);
        count(line->costs, cost, more);
        count(judgement->totals, cost, more);
    }
}

static void read_launch(Judgement *judgement, Fields fields)
{
    long long steps = number_of(fields, "steps"), waits = number_of(fields, "waits");
    judgement->is_simulated = true;
    judgement->steps = steps > judgement->steps ? steps : judgement->steps;
    judgement->waits = waits > judgement->waits ? waits : judgement->waits;
}

/* The harness times each launch that is larger than those before, so the last record counts. */
static void read_speed(Judgement *judgement, Fields fields)
{
    judgement->speed = judge_say(judgement, "advice-speed", fields);
}

static int compare_lines(const void *left, const void *right)
{
    const LineCost *a = left, *b = right;
    int order = strcmp(a->kernel, b->kernel);
    order = order ? order : strcmp(a->spot.file, b->spot.file);
    return order ? order : (a->spot.line > b->spot.line) - (a->spot.line < b->spot.line);
}

void judge_read_log(Judgement *judgement, const char *log)
{
    uint32_t last = 0;
    for (size_t length = 0; log && *log; log += length + (log[length] == '\n')) {
        char record[MAX_RECORD] = "";
        Fields fields;
        length = strcspn(log, "\n");
        memcpy(record, log, length < MAX_RECORD ? length : MAX_RECORD - 1);
        split(record, fields);
        if (strcmp(record, "finding") == 0)
            read_finding(judgement, fields);
        else if (strcmp(record, "cost") == 0)
            read_cost(judgement, fields, &last);
        else if (strcmp(record, "launch") == 0)
            read_launch(judgement, fields);
        else if (strcmp(record, "speed") == 0)
            read_speed(judgement, fields);
    }
    if (judgement->lines.count > 0)
        qsort(judgement->lines.items, judgement->lines.count, sizeof(LineCost), compare_lines);
    for (uint32_t i = 0; judgement->reporter.locate && i < judgement->lines.count; i++)
        judgement->reporter.locate(judgement->reporter.map, &judgement->lines.items[i].spot);
}
