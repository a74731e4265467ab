/* Finds data races by what barriers promise, whatever order this run happened to take.
 *
 * Two accesses race if they come from different work-items, at least one writes, they are not both
 * atomic, and no barrier with a fence for that memory lies between them. Two plain writes of the
 * same value are let pass. For each cell and kind of access it is enough to keep two: the latest,
 * and the one that is hardest to order before whatever comes next. */
#include "../machine/machine.h"

enum { PAGE_BYTES = 1024, KINDS = 3 };

typedef struct {
    uint32_t item; /* in the whole launch, from 1 */
    uint32_t time, place;
} Visit;

typedef struct {
    Visit latest, other;
} Cell;

/* Cells are words until some access is narrower, and then bytes. */
typedef struct {
    Cell *cells[KINDS];
    bool is_fine;
} Page;

typedef struct {
    Page *pages;
    size_t count;
} Shadow;

typedef struct {
    uint32_t now;
    uint32_t fenced[2], warp_fenced[SIM_MAX_GROUP / SIM_WARP + 1][2]; /* for local, and global */
} Clock;

typedef struct {
    Machine *machine;
    Shadow local[MAX_RESIDENT], *global; /* the second by object; only a memory's first has one */
    uint32_t *owner;                     /* that first object, for each */
    Clock clocks[MAX_RESIDENT];
} Races;

/* How far an earlier visit is from being ordered before the present one. */
typedef enum { ORDERED, SAME_WARP, SAME_GROUP, OTHER_GROUP } Distance;

typedef struct {
    Visit visit;
    uint32_t group_first, group_span, warp; /* the group's work-items, and its copier after them */
    uint32_t fenced, warp_fenced;
    bool is_local;
} Present;

static Shadow new_shadow(size_t bytes)
{
    return (Shadow){must_alloc(bytes / PAGE_BYTES + 1, sizeof(Page)), bytes / PAGE_BYTES + 1};
}

static void free_shadow(Shadow *shadow)
{
    for (size_t i = 0; i < shadow->count; i++)
        for (int kind = 0; kind < KINDS; kind++)
            free(shadow->pages[i].cells[kind]);
    free(shadow->pages);
}

static void *begin(Machine *machine)
{
    Races *races = NEW(&machine->arena, Races);
    races->machine = machine;
    races->global = arena_alloc(&machine->arena, machine->object_count * sizeof(Shadow));
    races->owner = arena_alloc(&machine->arena, machine->object_count * sizeof(uint32_t));
    for (int slot = 0; slot < MAX_RESIDENT; slot++)
        races->local[slot] = new_shadow(machine->local_bytes);
    for (uint32_t i = 1 + machine->launch->program->variable_count, first = i;
         i < machine->object_count; i++) {
        const SimMemory *memory = machine->objects[i].memory;
        for (races->owner[i] = first; machine->objects[races->owner[i]].memory != memory;)
            races->owner[i]++;
        if (memory && races->owner[i] == i)
            races->global[i] = new_shadow(memory->size);
    }
    return races;
}

static void end(void *state)
{
    Races *races = state;
    for (int slot = 0; slot < MAX_RESIDENT; slot++)
        free_shadow(&races->local[slot]);
    for (uint32_t i = 0; i < races->machine->object_count; i++)
        free_shadow(&races->global[i]);
}

static void barrier(void *state, const Group *group, const Warp *warp, uint32_t place,
                    uint32_t fences)
{
    (void)place;
    Clock *clock = &((Races *)state)->clocks[group->slot];
    uint32_t *fenced = warp ? clock->warp_fenced[warp->first / SIM_WARP] : clock->fenced;
    clock->now++;
    if (fences & SIM_FENCE_LOCAL)
        fenced[0] = clock->now;
    if (fences & SIM_FENCE_GLOBAL)
        fenced[1] = clock->now;
}

SIM_INLINE Distance distance(const Visit *old, const Present *present)
{
    uint32_t within = old->item - present->group_first;
    if (!old->item || old->item == present->visit.item)
        return ORDERED;
    if (within >= present->group_span)
        return present->is_local ? ORDERED : OTHER_GROUP;
    if (old->time < present->fenced)
        return ORDERED;
    if (within / SIM_WARP != present->warp)
        return SAME_GROUP;
    return old->time < present->warp_fenced ? ORDERED : SAME_WARP;
}

static void report(Races *races, const Access *access, uint32_t lane, size_t offset,
                   const Present *present, const Visit *old, AccessKind old_kind)
{
    Machine *machine = races->machine;
    const Object *object = access->objects[lane];
    uint32_t span = present->group_span;
    bool both_write = old_kind != ACCESS_READ && access->kind != ACCESS_READ;
    REPORT(machine, distance(old, present) == OTHER_GROUP ? "race-across" : "race", access->place,
           old->place, "\tspace=%s\tname=%s\tindex=%zu\titem=%s\tother_item=%s\taccess=%s",
           space_name(object->space), object->name,
           (offset - object->start) /
               (object->image ? access->size : sim_type_size(object->element)),
           item_name(machine, access->warp->group->number, access->warp->first + lane),
           item_name(machine, (old->item - 1) / span, (old->item - 1) % span),
           both_write ? "write-write" : "read-write");
}

static void refine(Page *page)
{
    for (int kind = 0; kind < KINDS; kind++) {
        Cell *words = page->cells[kind];
        page->cells[kind] = words ? must_alloc(PAGE_BYTES, sizeof *words) : NULL;
        for (size_t i = 0; words && i < PAGE_BYTES; i++)
            page->cells[kind][i] = words[i / 4];
        free(words);
    }
    page->is_fine = true;
}

/* Returns the bytes that the cell stands for. */
SIM_INLINE size_t visit(Races *races, const Access *access, uint32_t lane, Page *page,
                        size_t offset, const Present *present)
{
    size_t index = offset % PAGE_BYTES / (page->is_fine ? 1 : 4);
    for (AccessKind kind = 0; kind < (AccessKind)KINDS; kind++) {
        bool is_harmless =
            kind == access->kind && (kind != ACCESS_WRITE || !(access->changed >> lane & 1));
        const Cell *cell = page->cells[kind] && !is_harmless ? &page->cells[kind][index] : NULL;
        if (cell && distance(&cell->latest, present))
            report(races, access, lane, offset, present, &cell->latest, kind);
        else if (cell && distance(&cell->other, present))
            report(races, access, lane, offset, present, &cell->other, kind);
    }
    if (!page->cells[access->kind])
        page->cells[access->kind] = must_alloc(PAGE_BYTES / (page->is_fine ? 1 : 4), sizeof(Cell));
    Cell *cell = &page->cells[access->kind][index];
    if (distance(&cell->latest, present) > distance(&cell->other, present))
        cell->other = cell->latest;
    cell->latest = present->visit;
    return page->is_fine ? 1 : 4;
}

static void watch_access(void *state, const Access *access)
{
    Races *races = state;
    const Machine *machine = races->machine;
    const Warp *warp = access->warp;
    const Clock *clock = &races->clocks[warp->group->slot];
    bool is_local = access->objects[__builtin_ctz(access->lanes)]->space == SIM_LOCAL;
    Present present = {.visit = {0, clock->now, access->place},
                       .group_first = warp->group->number * (machine->group_size + 1) + 1,
                       .group_span = machine->group_size + 1,
                       .warp = warp->first / SIM_WARP,
                       .fenced = clock->fenced[!is_local],
                       .warp_fenced = clock->warp_fenced[warp->first / SIM_WARP][!is_local],
                       .is_local = is_local};
    EACH_LANE (lane, access->lanes) {
        const Object *object = access->objects[lane];
        const Shadow *shadow = object->memory
                                   ? &races->global[races->owner[object - machine->objects]]
                                   : &races->local[warp->group->slot];
        size_t offset = object->start + access->offsets[lane], end = offset + access->size;
        present.visit.item = present.group_first + warp->first + lane;
        for (bool is_narrow = (offset | end) % 4; offset < end;) {
            Page *page = &shadow->pages[offset / PAGE_BYTES];
            if (is_narrow && !page->is_fine)
                refine(page);
            offset += visit(races, access, lane, page, offset, &present);
        }
    }
}

const Watcher race_watcher = {
    .begin = begin, .access = watch_access, .barrier = barrier, .end = end};
