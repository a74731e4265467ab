/* What work-items must do together: barriers, sub-group functions and asynchronous copies. */
#include "machine.h"

#include <math.h>

enum { MAX_COPIES = 1 << 20 };

static SimValue fold(SimFold how, SimType type, SimValue a, SimValue b)
{
    if (how == SIM_FOLD_ADD)
        return sim_operate(SIM_ADD, type, a, b);
    return sim_less(type, a, b) == (how == SIM_FOLD_MIN) ? a : b;
}

static SimValue identity(SimFold how, SimType type)
{
    if (how == SIM_FOLD_ADD)
        return (SimValue){0};
    if (type >= SIM_F32)
        return sim_real(how == SIM_FOLD_MIN ? INFINITY : -INFINITY, type);
    return (SimValue){.u = how == SIM_FOLD_MIN ? sim_largest(type) : (uint64_t)sim_smallest(type)};
}

static void fold_lanes(const Step *step, Register *d, const Register *a)
{
    const SimInstruction *instruction = step->instruction;
    SimFold how = (SimFold)instruction->number;
    SimValue total = identity(how, instruction->type);
    Lanes unset = 0;
    EACH_LANE (lane, step->lanes) {
        SimValue before = total;
        total = fold(how, instruction->type, total, a->lane[lane]);
        d->lane[lane] = instruction->variant == SIM_SCAN_EXCLUSIVE ? before : total;
        if (a->unset >> lane & 1)
            unset |= instruction->variant == SIM_REDUCE
                         ? ~0U
                         : (instruction->variant == SIM_SCAN_EXCLUSIVE ? ~1U : ~0U) << lane;
    }
    if (instruction->variant == SIM_REDUCE)
        EACH_LANE (lane, step->lanes)
            d->lane[lane] = total;
    step_mark(step, d, unset, a->origin);
}

static void shuffle(const Step *step, Register *d, const Register *a)
{
    const Register sources = *step_register(step, step->instruction->b);
    Lanes unset = 0, absent = 0;
    step_use(step, &sources);
    EACH_LANE (lane, step->lanes) {
        uint64_t source = sources.lane[lane].u;
        bool is_there = source < SIM_WARP && step->lanes >> source & 1;
        d->lane[lane] = is_there ? a->lane[source] : (SimValue){0};
        absent |= (Lanes)!is_there << lane;
        unset |= (Lanes)(is_there && a->unset >> source & 1) << lane;
    }
    step_mark(step, d, unset | absent, absent ? step_origin(step, 0) : a->origin);
}

static bool all_came(const Step *step)
{
    if (step->lanes != step->warp->present)
        REPORT(step->machine, "divergent-call", step->instruction->place, NO_PLACE, "%s", "");
    return step->lanes == step->warp->present;
}

void step_sub_group(const Step *step)
{
    const SimInstruction *instruction = step->instruction;
    const Register a = *step_register(step, instruction->a);
    if (instruction->opcode == SIM_BARRIER || instruction->variant != SIM_SHUFFLE)
        all_came(step);
    if (instruction->opcode == SIM_BARRIER) {
        TELL(step->machine, barrier, step->warp->group, step->warp, instruction->place,
             (uint32_t)a.lane[__builtin_ctz(step->lanes)].u);
    } else if (instruction->variant >= SIM_BROADCAST) {
        shuffle(step, step_register(step, instruction->d), &a);
    } else {
        fold_lanes(step, step_register(step, instruction->d), &a);
    }
}

/* ---- Asynchronous copies happen when they are waited for. An event is a copy's number. ---- */

enum { TO, FROM, ELEMENTS, STRIDE, EVENT };

void step_async_copy(const Step *step)
{
    Warp *warp = step->warp;
    Group *group = warp->group;
    AsyncCopy copy = {.instruction = step->instruction};
    bool agrees = all_came(step);
    for (uint32_t i = 0; i < COUNT(copy.operands); i++) {
        const Register *operand = step_operand(step, i);
        step_use(step, operand);
        copy.operands[i] = operand->lane[__builtin_ctz(step->lanes)].u;
        EACH_LANE (lane, step->lanes)
            agrees &= operand->lane[lane].u == copy.operands[i];
    }
    if (!copy.operands[EVENT])
        copy.operands[EVENT] = warp->copies + 1;
    if (warp->copies == group->copies.count && warp->copies < MAX_COPIES)
        PUSH(&step->machine->arena, group->copies, copy);
    if (!agrees || warp->copies == MAX_COPIES ||
        memcmp(group->copies.items[warp->copies++].operands, copy.operands, sizeof copy.operands) !=
            0) {
        step->machine->is_stopped = true;
        REPORT(step->machine, "divergent-call", step->instruction->place, NO_PLACE, "%s", "");
    }
    Register *d = step_register(step, step->instruction->d);
    EACH_LANE (lane, step->lanes)
        d->lane[lane].u = copy.operands[EVENT];
    step_mark(step, d, 0, (Origin){0});
}

static void make_copy(Machine *machine, Group *group, AsyncCopy *copy)
{
    const Warp copier = {.group = group, .first = machine->group_size};
    const uint64_t *operands = copy->operands;
    uint64_t target = operands[TO] >> SIM_OBJECT_SHIFT;
    bool to_local = target < machine->object_count && machine->objects[target].space == SIM_LOCAL;
    int64_t size = copy->instruction->number;
    bool is_valid = true;
    for (uint64_t i = 0; i < operands[ELEMENTS] && is_valid && i < SIM_MAX_ITEMS; i++) {
        int64_t near = (int64_t)i, far = (int64_t)(i * operands[STRIDE]);
        Access to, from;
        access_begin(&from, &copier, copy->instruction->place, ACCESS_READ, (size_t)size);
        access_begin(&to, &copier, copy->instruction->place, ACCESS_WRITE, (size_t)size);
        is_valid =
            access_add(machine, &from, 0, sim_moved(operands[FROM], to_local ? far : near, size),
                       1) &&
            access_add(machine, &to, 0, sim_moved(operands[TO], to_local ? near : far, size), 1);
        access_copy(machine, &to, &from);
        group->steps++;
    }
    copy->is_done = true;
}

static void wait_for_copies(Machine *machine, Group *group, const SimInstruction *wait)
{
    const Warp *warp = group->warps;
    for (int64_t i = 0; i < warp->registers[wait->a].lane[0].i; i++) {
        Access access;
        uint64_t event = 0;
        access_begin(&access, warp, wait->place, ACCESS_READ, sizeof event);
        if (!access_add(machine, &access, 0,
                        sim_moved(warp->registers[wait->b].lane[0].u, i, sizeof event), 1))
            return;
        memcpy(&event, access.bytes[0], sizeof event);
        for (uint64_t next = event - 1; next < group->copies.count; next++)
            if (group->copies.items[next].operands[EVENT] == event &&
                !group->copies.items[next].is_done)
                make_copy(machine, group, &group->copies.items[next]);
    }
}

static void check_copies(Machine *machine, const Group *group, bool is_over)
{
    for (uint32_t i = 0; i < machine->warp_count; i++)
        if (group->warps[i].copies < group->copies.count)
            REPORT(machine, "divergent-call",
                   group->copies.items[group->warps[i].copies].instruction->place, NO_PLACE, "%s",
                   "");
    for (uint32_t i = 0; is_over && i < group->copies.count; i++)
        if (!group->copies.items[i].is_done)
            REPORT(machine, "unwaited-copy", group->copies.items[i].instruction->place, NO_PLACE,
                   "%s", "");
}

/* ---- Barriers ---- */

/* After a divergent barrier is reported, those who wait go on, so that the launch can end. */
bool group_pass_barrier(Machine *machine, Group *group)
{
    const SimInstruction *barrier = NULL, *other = NULL;
    uint32_t arrived = 0;
    uint64_t fences = SIM_FENCE_LOCAL | SIM_FENCE_GLOBAL;
    for (Warp *warp = group->warps; warp < group->warps + machine->warp_count; warp++) {
        EACH_LANE (lane, warp->waiting) {
            const SimInstruction *at = &machine->kernel->code[warp->next[lane] - 1];
            barrier = barrier ? barrier : at;
            other = at == barrier ? other : at;
            arrived += at == barrier;
            if (at->opcode == SIM_BARRIER)
                fences &= warp->registers[at->a].lane[lane].u;
        }
        warp->ready = warp->waiting;
        warp->waiting = 0;
    }
    check_copies(machine, group, !barrier);
    if (!barrier)
        return false;
    if (arrived < machine->group_size)
        REPORT(machine, "divergent-barrier", barrier->place, other ? (int)other->place : NO_PLACE,
               "\tarrived=%u\tof=%u", arrived, machine->group_size);
    else if (barrier->opcode == SIM_WAIT)
        wait_for_copies(machine, group, barrier);
    TELL(machine, barrier, group, NULL, barrier->place, (uint32_t)fences);
    return true;
}
