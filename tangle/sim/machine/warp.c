/* Runs a warp. The lanes at the lowest instruction go on together, until they branch or reach one
 * that other lanes wait at. */
#include "machine.h"

/* Under schedule 2 a warp still gives way now and then, in case it spins for another. */
enum { PATIENCE = 64 };

typedef struct {
    Step step;
    uint32_t at;
    uint32_t others_at; /* the lowest instruction of the other ready lanes */
} Runner;

static void park(Warp *warp, Lanes lanes, uint32_t at)
{
    EACH_LANE (lane, lanes)
        warp->next[lane] = at;
}

static void choose_lanes(Runner *runner)
{
    const Warp *warp = runner->step.warp;
    runner->at = runner->others_at = UINT32_MAX;
    runner->step.lanes = 0;
    EACH_LANE (lane, warp->ready) {
        uint32_t next = warp->next[lane];
        if (next < runner->at) {
            runner->others_at = runner->at;
            runner->at = next;
            runner->step.lanes = 0;
        } else if (next > runner->at && next < runner->others_at) {
            runner->others_at = next;
        }
        runner->step.lanes |= (Lanes)(next == runner->at) << lane;
    }
}

static Lanes lanes_that_jump(const Step *step)
{
    if (step->instruction->opcode == SIM_JUMP)
        return step->lanes;
    const Register *test = step_register(step, step->instruction->a);
    step_use(step, test);
    Lanes truths = 0;
    for (int lane = 0; lane < SIM_WARP; lane++)
        truths |= (Lanes)(test->lane[lane].u != 0) << lane;
    return step->lanes & (step->instruction->opcode == SIM_JUMP_IF ? truths : ~truths);
}

/* Returns false for one after which the lanes, or the warp, may have to change. */
static bool execute(const Step *step)
{
    const SimInstruction *instruction = step->instruction;
    switch ((SimOpcode)instruction->opcode) {
    case SIM_LOAD:
        step_load(step);
        return !instruction->variant;
    case SIM_STORE:
        step_store(step);
        return true;
    case SIM_COPY:
        step_copy(step);
        return true;
    case SIM_ZERO:
    case SIM_FORGET:
        step_clear(step);
        return true;
    case SIM_ATOMIC:
        step_atomic(step);
        return false;
    case SIM_BARRIER:
        if (instruction->variant)
            step_sub_group(step);
        return instruction->variant;
    case SIM_SUB_GROUP:
        step_sub_group(step);
        return true;
    case SIM_ASYNC_COPY:
        step_async_copy(step);
        return true;
    case SIM_IMAGE_READ:
    case SIM_IMAGE_WRITE:
    case SIM_IMAGE_QUERY:
        step_image(step);
        return true;
    case SIM_PRINT:
        step_print(step);
        return true;
    case SIM_JUMP:
    case SIM_JUMP_IF:
    case SIM_JUMP_UNLESS:
    case SIM_RETURN:
    case SIM_WAIT:
        return false;
    default:
        step_compute(step);
        return true;
    }
}

/* Runs instructions in a row, and returns the last if it needs more to be done, or else NULL. */
static const SimInstruction *run_stretch(Runner *runner)
{
    Step *step = &runner->step;
    Machine *machine = step->machine;
    uint32_t first = runner->at;
    bool goes_on = true;
    while (goes_on && runner->at < runner->others_at) {
        step->instruction = &machine->kernel->code[runner->at++];
        goes_on = execute(step);
    }
    step->warp->group->steps += runner->at - first;
    TELL(machine, ran, step->warp, step->lanes, first, runner->at);
    return goes_on ? NULL : step->instruction;
}

/* Returns whether the same lanes simply go on. */
static bool jump(Runner *runner)
{
    const Step *step = &runner->step;
    Machine *machine = step->machine;
    uint32_t target = (uint32_t)step->instruction->number;
    if (target < runner->at && step->warp->group->steps > machine->launch->step_limit) {
        machine->is_stopped = true;
        REPORT(machine, "step-limit", step->instruction->place, NO_PLACE, "\tlimit=%llu",
               (unsigned long long)machine->launch->step_limit);
    }
    Lanes jumping = lanes_that_jump(step);
    if (jumping == step->lanes)
        runner->at = target;
    if ((jumping == step->lanes || !jumping) && runner->at < runner->others_at)
        return true;
    park(step->warp, step->lanes, runner->at);
    park(step->warp, jumping, target);
    return false;
}

void warp_run(Machine *machine, Warp *warp)
{
    Runner runner = {.step = {.machine = machine, .warp = warp}};
    int patience = machine->launch->schedule == 2 ? PATIENCE : 1;
    choose_lanes(&runner);
    while (runner.step.lanes && patience > 0 && !machine->is_stopped) {
        const SimInstruction *last = run_stretch(&runner);
        SimOpcode opcode = last ? last->opcode : SIM_MOVE;
        if (opcode >= SIM_JUMP && opcode <= SIM_JUMP_UNLESS) {
            if (jump(&runner))
                continue;
        } else {
            park(warp, runner.step.lanes, runner.at);
        }
        if (opcode == SIM_BARRIER || opcode == SIM_WAIT)
            warp->waiting |= runner.step.lanes;
        if (opcode == SIM_BARRIER || opcode == SIM_WAIT || opcode == SIM_RETURN)
            warp->ready &= ~runner.step.lanes;
        patience -= opcode == SIM_ATOMIC || opcode == SIM_LOAD;
        choose_lanes(&runner);
    }
}
