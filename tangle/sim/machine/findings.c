/* Writes findings to the log, in the form that docs/simulator.md gives. */
#include "machine.h"

enum { MAX_FINDINGS = 64 };

const char *space_name(SimSpace space)
{
    return (const char *[]){"private", "local", "global", "constant"}[space];
}

const char *item_name(Machine *machine, uint32_t group, uint32_t item)
{
    const SimLaunch *launch = machine->launch;
    if (item >= machine->group_size)
        return "async_work_group_copy";
    unsigned long long id[3];
    for (int d = 0; d < 3; d++) {
        id[d] = launch->offset[d] + group % machine->groups[d] * launch->local[d] +
                item % launch->local[d];
        group /= (uint32_t)machine->groups[d];
        item /= (uint32_t)launch->local[d];
    }
    if (launch->dimensions == 3)
        return arena_printf(&machine->arena, "(%llu, %llu, %llu)", id[0], id[1], id[2]);
    return launch->dimensions == 2 ? arena_printf(&machine->arena, "(%llu, %llu)", id[0], id[1])
                                   : arena_printf(&machine->arena, "%llu", id[0]);
}

static void log_text(FILE *log, const char *key, const char *text)
{
    fprintf(log, "\t%s=", key);
    for (text += strspn(text, " \t"); *text && *text != '\n'; text++)
        fputc(*text == '\t' ? ' ' : *text, log);
}

void log_place(const Machine *machine, const char *type, uint32_t place)
{
    FILE *log = machine->launch->log;
    const SimPlace *at = &machine->launch->program->places[place];
    fprintf(log, "%s\tkernel=%s\tline=%d", type, machine->kernel->name, at->line);
    log_text(log, "file", at->file);
    if (strcspn(at->text, "\n") < 500)
        log_text(log, "text", at->text);
}

bool finding_is_new(Machine *machine, const char *kind, int place, int other)
{
    for (uint32_t i = 0; i < machine->reported.count; i++) {
        const Reported *old = &machine->reported.items[i];
        bool is_there = (old->place == place && old->other == other) ||
                        (old->place == other && old->other == place);
        if (is_there && strcmp(old->kind, kind) == 0)
            return false;
    }
    if (machine->reported.count == MAX_FINDINGS)
        return machine->is_stopped;
    PUSH(&machine->arena, machine->reported, (Reported){kind, place, other});
    return true;
}

void finding_write(Machine *machine, const char *kind, int place, int other, const char *details,
                   ...)
{
    FILE *log = machine->launch->log;
    log_place(machine, "finding", (uint32_t)place);
    fprintf(log, "\tkind=%s", kind);
    if (other != NO_PLACE) {
        const SimPlace *at = &machine->launch->program->places[other];
        fprintf(log, "\tother=%d", at->line);
        log_text(log, "other_file", at->file);
    }
    va_list arguments;
    va_start(arguments, details);
    vfprintf(log, details, arguments);
    va_end(arguments);
    fputc('\n', log);
    fflush(log);
}

void step_use(const Step *step, const Register *used)
{
    Lanes unset = used->unset & step->lanes;
    if (!unset)
        return;
    Machine *machine = step->machine;
    const SimInstruction *origin = &machine->kernel->code[used->origin.instruction];
    const Object *object = &machine->objects[used->origin.object];
    bool is_variable = origin->opcode == SIM_UNSET;
    const char *kind = is_variable || object->name       ? "unset"
                       : origin->opcode == SIM_SUB_GROUP ? "bad-lane"
                                                         : "divide-by-zero";
    uint32_t use = step->instruction->place,
             item = step->warp->first + (uint32_t)__builtin_ctz(unset);
    REPORT(machine, kind, is_variable ? use : origin->place, is_variable ? origin->place : use,
           "\tspace=%s\tname=%s\titem=%s", space_name(object->space),
           is_variable    ? origin->name
           : object->name ? object->name
                          : "",
           item_name(machine, step->warp->group->number, item));
}
