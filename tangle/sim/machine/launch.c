/* Starts work-groups and takes turns among their warps.
 *
 * A few groups are resident at once, so that their atomics interleave. Schedule 0 goes forward
 * through groups, warps and lanes, and changes warp at every atomic. Schedule 1 does the same
 * backward. Schedule 2 lets each warp go on for as long as it can, and shuffles its lanes. */
#include "machine.h"

/* What memory holds until it is set: a large number as an int, and not a number as a float. */
enum { UNSET_BYTE = 0xFF, MAX_RESIDENT_BYTES = 64 << 20 };

static SimMemory new_memory(size_t size)
{
    return (SimMemory){must_alloc(size, 1), must_alloc(size, 1), size};
}

static void forget(const SimMemory *memory)
{
    memset(memory->bytes, UNSET_BYTE, memory->size);
    memset(memory->unset, 1, memory->size);
}

static void fill(Register *target, SimValue value)
{
    for (int lane = 0; lane < SIM_WARP; lane++)
        target->lane[lane] = value;
    target->unset = 0;
}

static void build_group(Machine *machine, Group *group, int slot)
{
    const SimKernel *kernel = machine->kernel;
    *group = (Group){.slot = slot,
                     .warps = must_alloc(machine->warp_count, sizeof(Warp)),
                     .local = new_memory(machine->local_bytes),
                     .private = new_memory(machine->private_bytes * machine->group_size)};
    for (uint32_t i = 0; i < machine->warp_count; i++) {
        Warp *warp = &group->warps[i];
        uint32_t left = machine->group_size - i * SIM_WARP;
        *warp = (Warp){.group = group,
                       .first = i * SIM_WARP,
                       .present = left < SIM_WARP ? (1U << left) - 1 : ~0U,
                       .registers = must_alloc(kernel->register_count, sizeof(Register))};
        for (uint32_t r = 0; r < kernel->constant_count; r++)
            fill(&warp->registers[r], kernel->constants[r]);
    }
}

static void free_group(const Machine *machine, Group *group)
{
    for (uint32_t i = 0; i < machine->warp_count; i++)
        free(group->warps[i].registers);
    free(group->warps);
    free(group->local.bytes);
    free(group->local.unset);
    free(group->private.bytes);
    free(group->private.unset);
}

static void pass_argument(const Machine *machine, Warp *warp, uint32_t index)
{
    const SimParameter *parameter = &machine->kernel->parameters[index];
    const uint8_t *value = machine->launch->arguments[index].value;
    if (parameter->kind == SIM_PARAMETER_STRUCTURE) {
        EACH_LANE (lane, warp->present) {
            size_t at = (warp->first + lane) * machine->private_bytes +
                        machine->objects[parameter->first].start;
            memcpy(warp->group->private.bytes + at, value, parameter->size);
            memset(warp->group->private.unset + at, 0, parameter->size);
        }
        return;
    }
    size_t size = parameter->kind == SIM_PARAMETER_SAMPLER ? sizeof(uint32_t)
                                                           : sim_type_size(parameter->element);
    for (uint32_t i = 0; i < parameter->count; i++) {
        uint64_t bits = machine->argument_values[index];
        if (value)
            memcpy(&bits, value + i * size, size);
        fill(&warp->registers[parameter->first + i],
             sim_value_of_bits(bits, value ? parameter->element : SIM_U64));
    }
}

static void start_group(const Machine *machine, Group *group, uint32_t number)
{
    group->is_running = true;
    group->number = number;
    group->steps = 0;
    group->copies.count = 0;
    for (int d = 0; d < 3; d++) {
        group->id[d] = number % machine->groups[d];
        number /= (uint32_t)machine->groups[d];
    }
    forget(&group->local);
    forget(&group->private);
    for (Warp *warp = group->warps; warp < group->warps + machine->warp_count; warp++) {
        warp->ready = warp->present;
        warp->waiting = warp->copies = 0;
        memset(warp->next, 0, sizeof warp->next);
        for (uint32_t i = 0; i < machine->kernel->parameter_count; i++)
            pass_argument(machine, warp, i);
    }
}

/* Runs a group until it is over, or has warps that gave way. */
static void give_turn(Machine *machine, Group *group)
{
    bool is_backward = machine->launch->schedule == 1;
    do {
        Lanes ready = 0;
        for (uint32_t i = 0; i < machine->warp_count && !machine->is_stopped; i++) {
            Warp *warp = &group->warps[is_backward ? machine->warp_count - 1 - i : i];
            warp_run(machine, warp);
            ready |= warp->ready;
        }
        if (ready || machine->is_stopped)
            return;
    } while (group_pass_barrier(machine, group));
    group->is_running = false;
    TELL(machine, group_end, group);
}

static void run_groups(Machine *machine)
{
    size_t bytes = machine->group_size * (2 * machine->private_bytes +
                                          machine->kernel->register_count * sizeof(SimValue));
    int resident = machine->is_serial || bytes > MAX_RESIDENT_BYTES ? 1 : MAX_RESIDENT;
    Group groups[MAX_RESIDENT];
    int built = 0;
    for (uint32_t started = 0, running = 1; running > 0 && !machine->is_stopped;) {
        running = 0;
        for (int slot = 0; slot < resident; slot++) {
            if (slot == built && started < machine->group_count)
                build_group(machine, &groups[built++], slot);
            if (slot < built && !groups[slot].is_running && started < machine->group_count) {
                bool is_backward = machine->launch->schedule == 1;
                start_group(machine, &groups[slot],
                            is_backward ? machine->group_count - 1 - started : started);
                started++;
            }
            if (slot < built && groups[slot].is_running) {
                give_turn(machine, &groups[slot]);
                running++;
            }
        }
    }
    for (int slot = 0; slot < built; slot++)
        free_group(machine, &groups[slot]);
}

SimEnding sim_launch(const SimLaunch *launch)
{
    Machine machine = {
        .launch = launch, .kernel = launch->kernel, .group_count = 1, .group_size = 1};
    for (int d = 0; d < 3; d++) {
        machine.groups[d] = launch->global[d] / launch->local[d];
        machine.group_count *= (uint32_t)machine.groups[d];
        machine.group_size *= (uint32_t)launch->local[d];
    }
    machine.warp_count = (machine.group_size + SIM_WARP - 1) / SIM_WARP;
    objects_lay_out(&machine);

    const Watcher *const watchers[WATCHERS] = {&race_watcher, &cost_watcher, &trace_watcher};
    for (int i = 0; i < WATCHERS; i++) {
        machine.watching[machine.watcher_count].watcher = watchers[i];
        machine.watching[machine.watcher_count].state = watchers[i]->begin(&machine);
        machine.watcher_count += machine.watching[machine.watcher_count].state != NULL;
    }
    run_groups(&machine);
    for (int i = 0; i < machine.watcher_count; i++)
        machine.watching[i].watcher->end(machine.watching[i].state);

    fflush(launch->log);
    fflush(launch->output);
    for (int lane = 0; lane < SIM_WARP; lane++)
        free(machine.printed[lane].bytes);
    arena_free(&machine.arena);
    return machine.is_stopped ? SIM_STOPPED : SIM_FINISHED;
}
