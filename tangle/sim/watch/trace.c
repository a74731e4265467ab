/* Records which work-items touch which cells between barriers: one line of JSON for each launch,
 * in the form that docs/traces.md gives. */
#include "../machine/machine.h"

#include <math.h>

enum { MAX_GROUP_SIZE = 64, MAX_CELLS = 256, MAX_STEPS = 256, MAX_ACCESSES = 4096 };

typedef struct {
    uint32_t item, place, object, cell;
    bool writes;
    SimValue value;
} Touch;

typedef struct {
    uint32_t position; /* among the buffers in the order of their first use, from 1 */
    bool is_read;
    const uint8_t *first_bytes;
} Shown;

typedef struct {
    Machine *machine;
    bool is_too_large;
    LIST(Touch) touches; /* of this step */
    LIST(uint32_t) buffers;
    LIST(const SimPlace *) functions;
    Shown *shown;
    Text steps;
    size_t step_count, access_count;
} Tracer;

static void give_up(Tracer *tracer, uint32_t place, const char *what, int limit)
{
    Machine *machine = tracer->machine;
    if (!machine->launch->trace_if_small && !tracer->is_too_large) {
        machine->is_stopped = true;
        REPORT(machine, "trace-limit", place, NO_PLACE, "\twhat=%s\tlimit=%d", what, limit);
    }
    tracer->is_too_large = true;
}

static size_t cells_in(const Object *object)
{
    return object->size / sim_type_size(object->element);
}

static void *begin(Machine *machine)
{
    if (!machine->launch->trace)
        return NULL;
    Tracer *tracer = NEW(&machine->arena, Tracer);
    tracer->machine = machine;
    tracer->shown = arena_alloc(&machine->arena, machine->object_count * sizeof(Shown));
    if (machine->group_size > MAX_GROUP_SIZE)
        give_up(tracer, machine->kernel->code->place, "work-items in a work-group", MAX_GROUP_SIZE);
    for (uint32_t i = 0; i < machine->object_count; i++) {
        const Object *object = &machine->objects[i];
        if (object->memory && cells_in(object) <= MAX_CELLS)
            tracer->shown[i].first_bytes = (const uint8_t *)arena_copy(
                &machine->arena, (const char *)object->memory->bytes + object->start, object->size);
    }
    machine->is_serial = true;
    return tracer;
}

static SimValue cell_at(const uint8_t *bytes, SimType type)
{
    uint64_t bits = 0;
    memcpy(&bits, bytes, sim_type_size(type));
    return sim_value_of_bits(bits, type);
}

static void touch_cells(Tracer *tracer, const Access *access, uint32_t lane, bool writes)
{
    const Object *object = access->objects[lane];
    const SimValue *values = writes ? access->after : access->before;
    size_t size = sim_type_size(object->element), offset = access->offsets[lane];
    for (size_t cell = offset / size;
         cell * size < offset + access->size && cell < cells_in(object); cell++) {
        Touch touch = {access->warp->first + lane,
                       access->place,
                       (uint32_t)(object - tracer->machine->objects),
                       (uint32_t)cell,
                       writes,
                       cell_at(values && access->size == size
                                   ? (const uint8_t *)&values[lane]
                                   : access->bytes[lane] - offset + cell * size,
                               object->element)};
        PUSH(&tracer->machine->arena, tracer->touches, touch);
        if (++tracer->access_count > MAX_ACCESSES)
            give_up(tracer, access->place, "reads and writes", MAX_ACCESSES);
    }
}

static void watch_access(void *state, const Access *access)
{
    Tracer *tracer = state;
    if (access->warp->first == tracer->machine->group_size)
        give_up(tracer, access->place, "asynchronous copies", 0);
    EACH_LANE (lane, tracer->is_too_large ? 0 : access->lanes) {
        const Object *object = access->objects[lane];
        if (object->image)
            continue;
        if (cells_in(object) > MAX_CELLS) {
            give_up(tracer, access->place,
                    arena_printf(&tracer->machine->arena, "cells in %s", object->name), MAX_CELLS);
            return;
        }
        if (access->kind != ACCESS_WRITE)
            touch_cells(tracer, access, lane, false);
        if (access->kind != ACCESS_READ)
            touch_cells(tracer, access, lane, true);
    }
}

/* ---- JSON ---- */

static void put_string(Text *out, const char *text)
{
    text_add(out, "\"", 1);
    for (; *text; text++) {
        if ((uint8_t)*text < ' ' || *text == '"' || *text == '\\')
            text_printf(out, "\\u%04x", *text);
        else
            text_add(out, text, 1);
    }
    text_add(out, "\"", 1);
}

static void put_sizes(Text *out, const char *before, const uint64_t *sizes, uint32_t dimensions)
{
    for (uint32_t d = 0; d < dimensions; d++)
        text_printf(out, "%s%s%llu", d ? "" : before, d ? "," : "[", (unsigned long long)sizes[d]);
    text_add(out, "]", 1);
}

/* What a JSON number might not hold is written as a string. */
static void put_value(Text *out, SimValue value, SimType type)
{
    char digits[32];
    double real = sim_real_of(value, type);
    if (type >= SIM_F32)
        snprintf(digits, sizeof digits, "%g", real);
    else if (sim_type_is_signed(type))
        snprintf(digits, sizeof digits, "%lld", (long long)value.i);
    else
        snprintf(digits, sizeof digits, "%llu", (unsigned long long)value.u);
    if (type >= SIM_F32 && !isfinite(real))
        put_string(out, isnan(real) ? "NaN" : real < 0 ? "-∞" : "∞");
    else
        text_printf(out, strlen(digits) > 15 ? "\"%s\"" : "%s", digits);
}

/* Notes the function around a place, in order of line, and returns the place's own line. */
static int note_line(Tracer *tracer, uint32_t place)
{
    const SimPlace *at = &tracer->machine->launch->program->places[place];
    const SimKernel *kernel = tracer->machine->kernel;
    if (strcmp(at->file,
               tracer->machine->launch->program->places[kernel->code[kernel->code_length - 1].place]
                   .file) != 0)
        return 0;
    for (uint32_t i = 0; i < tracer->functions.count; i++)
        if (tracer->functions.items[i]->function_text == at->function_text)
            return at->line;
    PUSH(&tracer->machine->arena, tracer->functions, at);
    for (const SimPlace **last = &tracer->functions.items[tracer->functions.count - 1];
         last > tracer->functions.items && last[-1]->function_first > at->function_first; last--) {
        last[0] = last[-1];
        last[-1] = at;
    }
    return at->line;
}

static void put_touch(Tracer *tracer, const Touch *touch)
{
    Shown *shown = &tracer->shown[touch->object];
    if (!shown->position) {
        PUSH(&tracer->machine->arena, tracer->buffers, touch->object);
        shown->position = tracer->buffers.count;
    }
    shown->is_read |= !touch->writes;
    text_printf(&tracer->steps, "%s[%u,%d,%d,%u,%u,",
                tracer->steps.bytes[tracer->steps.length - 1] == '[' ? "" : ",", touch->item,
                note_line(tracer, touch->place), touch->writes, shown->position - 1, touch->cell);
    put_value(&tracer->steps, touch->value, tracer->machine->objects[touch->object].element);
    text_add(&tracer->steps, "]", 1);
}

/* A step lists its accesses work-item by work-item. */
static void end_step(Tracer *tracer, const Group *group, int place)
{
    const Machine *machine = tracer->machine;
    if (++tracer->step_count > MAX_STEPS)
        give_up(tracer, machine->kernel->code->place, "steps", MAX_STEPS);
    if (tracer->is_too_large)
        return;
    put_sizes(&tracer->steps, tracer->step_count > 1 ? ",[" : "[", group->id,
              machine->launch->dimensions);
    if (place == NO_PLACE)
        text_printf(&tracer->steps, ",null,[");
    else
        text_printf(&tracer->steps, ",%d,[", note_line(tracer, (uint32_t)place));
    for (uint32_t item = 0; item < machine->group_size; item++)
        for (uint32_t i = 0; i < tracer->touches.count; i++)
            if (tracer->touches.items[i].item == item)
                put_touch(tracer, &tracer->touches.items[i]);
    text_add(&tracer->steps, "]]", 2);
    tracer->touches.count = 0;
}

static void barrier(void *state, const Group *group, const Warp *warp, uint32_t place,
                    uint32_t fences)
{
    (void)fences;
    if (!warp)
        end_step(state, group, (int)place);
}

static void group_end(void *state, const Group *group)
{
    end_step(state, group, NO_PLACE);
}

static void put_buffer(Text *out, const Object *object, const Shown *shown)
{
    text_printf(out, "%s{\"name\":\"%s\",\"space\":\"%s\",\"length\":%zu",
                shown->position > 1 ? "," : "", object->name, object->memory ? "global" : "local",
                cells_in(object));
    if (object->row)
        text_printf(out, ",\"width\":%u", object->row);
    bool has_cells = shown->is_read && object->memory;
    for (size_t cell = 0; has_cells && cell < cells_in(object); cell++) {
        text_printf(out, cell ? "," : ",\"cells\":[");
        put_value(
            out,
            cell_at(shown->first_bytes + cell * sim_type_size(object->element), object->element),
            object->element);
    }
    text_printf(out, has_cells ? "]}" : "}");
}

static void end(void *state)
{
    Tracer *tracer = state;
    const SimLaunch *launch = tracer->machine->launch;
    Text out = {0};
    text_printf(&out, "{\"kernel\":\"%s\"", launch->kernel->name);
    put_sizes(&out, ",\"global\":", launch->global, launch->dimensions);
    put_sizes(&out, ",\"local\":", launch->local, launch->dimensions);
    text_printf(&out, ",\"source\":[");
    for (uint32_t i = 0; i < tracer->functions.count; i++) {
        text_printf(&out, "%s[%d,", i ? "," : "", tracer->functions.items[i]->function_first);
        put_string(&out, tracer->functions.items[i]->function_text);
        text_add(&out, "]", 1);
    }
    text_printf(&out, "],\"buffers\":[");
    for (const uint32_t *object = tracer->buffers.items;
         object && object < tracer->buffers.items + tracer->buffers.count; object++)
        put_buffer(&out, &tracer->machine->objects[*object], &tracer->shown[*object]);
    if (!tracer->is_too_large && !tracer->machine->is_stopped)
        fprintf(launch->trace, "%s],\"steps\":[%s]}\n", out.bytes, tracer->steps.bytes);
    fflush(launch->trace);
    free(out.bytes);
    free(tracer->steps.bytes);
}

const Watcher trace_watcher = {begin, NULL, watch_access, barrier, group_end, end};
