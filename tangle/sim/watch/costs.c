/* Counts what each line costs, under the model in docs/simulator.md. */
#include "../machine/machine.h"

enum { SECTOR_BYTES = 32, BANKS = 32, BANK_BYTES = 4, WIDEST_BYTES = 16 };

// clang-format off
#define COUNTERS(F)                                                                                \
    F(sectors) F(fewest) F(conflicts) F(loads) F(read) F(written) F(operations) F(lanes) F(idle)   \
    F(barriers) F(atomics) F(local_atomics) F(contention)
// clang-format on

typedef struct {
#define FIELD(name) uint64_t name;
    COUNTERS(FIELD)
} Cost;

/* What began at an instruction, less what ended before it. */
typedef struct {
    uint64_t runs, lanes;
} Change;

typedef struct {
    uint64_t together, alone[SIM_WARP];
} Steps;

typedef struct {
    Machine *machine;
    Cost *by_place;
    Change *changes;
    Steps *steps; /* for each warp of each resident group */
    uint64_t waits[MAX_RESIDENT];
    uint32_t **hits; /* for each object, the atomics on each of its words */
    uint64_t most_steps, most_waits;
} Costs;

static void *begin(Machine *machine)
{
    Costs *costs = NEW(&machine->arena, Costs);
    *costs = (Costs){
        .machine = machine,
        .by_place =
            arena_alloc(&machine->arena, machine->launch->program->place_count * sizeof(Cost)),
        .changes =
            arena_alloc(&machine->arena, (machine->kernel->code_length + 1) * sizeof(Change)),
        .steps = arena_alloc(&machine->arena, MAX_RESIDENT * machine->warp_count * sizeof(Steps)),
        .hits = arena_alloc(&machine->arena, machine->object_count * sizeof(uint32_t *))};
    return costs;
}

static Steps *steps_of(const Costs *costs, const Group *group)
{
    return &costs->steps[(uint32_t)group->slot * costs->machine->warp_count];
}

static void ran(void *state, const Warp *warp, Lanes lanes, uint32_t first, uint32_t end)
{
    Costs *costs = state;
    uint64_t count = (uint64_t)__builtin_popcount(lanes);
    costs->changes[first].runs++;
    costs->changes[first].lanes += count;
    costs->changes[end].runs--;
    costs->changes[end].lanes -= count;
    Steps *steps = steps_of(costs, warp->group) + warp->first / SIM_WARP;
    if (lanes == warp->present)
        steps->together += end - first;
    else
        EACH_LANE (lane, lanes)
            steps->alone[lane] += end - first;
}

static void raise_to(uint64_t *most, uint64_t value)
{
    *most = value > *most ? value : *most;
}

static void barrier(void *state, const Group *group, const Warp *warp, uint32_t place,
                    uint32_t fences)
{
    (void)fences;
    Costs *costs = state;
    costs->by_place[place].barriers += !warp;
    costs->waits[group->slot] += !warp;
}

static void group_end(void *state, const Group *group)
{
    Costs *costs = state;
    Steps *steps = steps_of(costs, group);
    for (uint32_t warp = 0; warp < costs->machine->warp_count; warp++) {
        for (int lane = 0; lane < SIM_WARP; lane++)
            raise_to(&costs->most_steps, steps[warp].together + steps[warp].alone[lane]);
        steps[warp] = (Steps){0};
    }
    raise_to(&costs->most_waits, costs->waits[group->slot]);
    costs->waits[group->slot] = 0;
}

/* Lanes usually go in order, which an insertion sort is quick at. */
static void count_sectors(const Costs *costs, const Access *access, Cost *cost)
{
    uint64_t starts[SIM_WARP];
    int count = 0;
    EACH_LANE (lane, access->lanes) {
        const Object *object = access->objects[lane];
        uint64_t start = ((uint64_t)(object - costs->machine->objects) << 32) + object->start +
                         access->offsets[lane];
        int i = count++;
        for (; i > 0 && starts[i - 1] > start; i--)
            starts[i] = starts[i - 1];
        starts[i] = start;
    }
    uint64_t covered = 0, next_sector = 0, bytes = 0;
    for (int i = 0; i < count; i++) {
        uint64_t end = starts[i] + access->size,
                 end_sector = (end + SECTOR_BYTES - 1) / SECTOR_BYTES;
        raise_to(&covered, starts[i]);
        raise_to(&next_sector, starts[i] / SECTOR_BYTES);
        bytes += end - covered;
        cost->sectors += end_sector - next_sector;
        covered = end;
        next_sector = end_sector;
    }
    cost->fewest += (bytes + SECTOR_BYTES - 1) / SECTOR_BYTES;
}

/* The extra passes for the `width` bytes at `at` in each of these lanes' accesses. */
static uint64_t extra_passes(const Access *access, Lanes lanes, size_t at, size_t width)
{
    size_t words[BANKS][2 * SIM_WARP];
    uint8_t counts[BANKS] = {0};
    uint64_t most = 1;
    EACH_LANE (lane, lanes) {
        size_t start = access->objects[lane]->start + access->offsets[lane] + at;
        for (size_t word = start / BANK_BYTES; word * BANK_BYTES < start + width; word++) {
            size_t bank = word % BANKS, known = 0;
            while (known < counts[bank] && words[bank][known] != word)
                known++;
            words[bank][known] = word;
            raise_to(&most, counts[bank] += known == counts[bank]);
        }
    }
    return most - 1;
}

/* A pass moves 128 bytes, so wider accesses are served half or a quarter of a warp at a time. */
static void count_conflicts(const Access *access, Cost *cost)
{
    for (size_t at = 0; at < access->size; at += WIDEST_BYTES) {
        size_t width = access->size - at < WIDEST_BYTES ? access->size - at : WIDEST_BYTES;
        int together = width <= 4 ? SIM_WARP : width <= 8 ? SIM_WARP / 2 : SIM_WARP / 4;
        for (int first = 0; first < SIM_WARP; first += together)
            cost->conflicts += extra_passes(
                access, access->lanes & ~0U >> (SIM_WARP - together) << first, at, width);
    }
}

static void count_contention(Costs *costs, const Access *access, Cost *cost)
{
    EACH_LANE (lane, access->lanes) {
        const Object *object = access->objects[lane];
        uint32_t **hits = &costs->hits[object - costs->machine->objects];
        if (!*hits)
            *hits = arena_alloc(&costs->machine->arena, object->size);
        raise_to(&cost->contention, ++(*hits)[access->offsets[lane] / sizeof **hits]);
    }
}

static void watch_access(void *state, const Access *access)
{
    Costs *costs = state;
    Cost *cost = &costs->by_place[access->place];
    const Object *object = access->objects[__builtin_ctz(access->lanes)];
    uint64_t lanes = (uint64_t)__builtin_popcount(access->lanes);
    bool is_copier = access->warp->first == costs->machine->group_size;
    if (!object->memory) {
        count_conflicts(access, cost);
        cost->local_atomics += access->kind == ACCESS_ATOMIC ? lanes : 0;
        return;
    }
    if (!object->image && !is_copier)
        count_sectors(costs, access, cost);
    if (access->kind == ACCESS_ATOMIC) {
        cost->atomics += lanes;
        count_contention(costs, access, cost);
    } else if (access->kind == ACCESS_READ) {
        cost->loads += lanes;
        cost->read += lanes * access->size;
    } else {
        cost->written += lanes * access->size;
    }
}

static void share_out_steps(Costs *costs)
{
    const SimKernel *kernel = costs->machine->kernel;
    Change running = {0};
    for (uint32_t i = 0; i < kernel->code_length; i++) {
        running.runs += costs->changes[i].runs;
        running.lanes += costs->changes[i].lanes;
        SimOpcode opcode = kernel->code[i].opcode;
        Cost *cost = &costs->by_place[kernel->code[i].place];
        if (opcode == SIM_RETURN || opcode == SIM_UNSET || opcode == SIM_FORGET)
            continue;
        cost->lanes += running.lanes;
        cost->idle += running.runs * SIM_WARP - running.lanes;
        cost->operations +=
            (opcode >= SIM_ADD && opcode <= SIM_NEGATE) || opcode == SIM_CALL ? running.lanes : 0;
    }
}

static void end(void *state)
{
    Costs *costs = state;
    const Machine *machine = costs->machine;
    FILE *log = machine->launch->log;
    share_out_steps(costs);
    for (uint32_t place = 0; place < machine->launch->program->place_count; place++) {
        const Cost *cost = &costs->by_place[place];
        if (!cost->lanes)
            continue;
        log_place(machine, "cost", place);
#define PRINT(name)                                                                                \
    if (cost->name)                                                                                \
        fprintf(log, "\t" #name "=%llu", (unsigned long long)cost->name);
        COUNTERS(PRINT)
        fputc('\n', log);
    }
    fprintf(log, "launch\tkernel=%s\titems=%llu\tsteps=%llu\twaits=%llu\n", machine->kernel->name,
            (unsigned long long)machine->group_count * machine->group_size,
            (unsigned long long)costs->most_steps, (unsigned long long)costs->most_waits);
}

const Watcher cost_watcher = {begin, ran, watch_access, barrier, group_end, end};
