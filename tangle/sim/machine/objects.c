/* Gives each variable and argument of a launch its object, and its part of memory. */
#include "machine.h"

static size_t take_room(size_t *used, size_t size, size_t alignment)
{
    size_t start = (*used + alignment - 1) / alignment * alignment;
    *used = start + size;
    return start;
}

size_t sim_declared_bytes(const SimProgram *program, const SimKernel *kernel, SimSpace space)
{
    size_t used = 0;
    for (uint32_t i = 0; i < kernel->variable_count; i++) {
        const SimVariable *variable = &program->variables[kernel->variables[i] - 1];
        if (variable->space == space)
            take_room(&used, variable->size, variable->alignment);
    }
    return used;
}

static Object object_of_variable(const SimVariable *variable)
{
    return (Object){.name = variable->name,
                    .space = variable->space,
                    .element = variable->element,
                    .row = variable->row,
                    .size = variable->size,
                    .initial = variable->initial,
                    .no_write = variable->space == SIM_CONSTANT};
}

/* Parameters that are given the same buffer share an object, so that they compare equal. */
static uint32_t add_argument(Machine *machine, const SimParameter *parameter,
                             const SimArgument *argument)
{
    for (uint32_t i = 1; argument->memory && i < machine->object_count; i++) {
        Object *old = &machine->objects[i];
        if (old->memory == argument->memory && old->start == argument->offset &&
            old->size == argument->size && old->space == parameter->space &&
            old->image == argument->image && old->no_read == argument->no_read &&
            old->no_write == argument->no_write) {
            old->name = arena_printf(&machine->arena, "%s/%s", old->name, parameter->name);
            return i;
        }
    }
    machine->objects[machine->object_count] =
        (Object){.name = parameter->name,
                 .space = parameter->space,
                 .element = parameter->element,
                 .size = argument->size,
                 .start = parameter->space == SIM_LOCAL
                              ? take_room(&machine->local_bytes, argument->size, 128)
                              : argument->offset,
                 .memory = argument->memory,
                 .image = argument->image,
                 .no_read = argument->no_read,
                 .no_write = argument->no_write || parameter->space == SIM_CONSTANT};
    return machine->object_count++;
}

void objects_lay_out(Machine *machine)
{
    const SimProgram *program = machine->launch->program;
    const SimKernel *kernel = machine->kernel;
    machine->object_count = 1 + program->variable_count;
    machine->objects = arena_alloc(
        &machine->arena, (machine->object_count + kernel->parameter_count) * sizeof(Object));
    for (uint32_t i = 0; i < program->variable_count; i++)
        if (program->variables[i].initial)
            machine->objects[i + 1] = object_of_variable(&program->variables[i]);
    for (uint32_t i = 0; i < kernel->variable_count; i++) {
        const SimVariable *variable = &program->variables[kernel->variables[i] - 1];
        Object *object = &machine->objects[kernel->variables[i]];
        *object = object_of_variable(variable);
        object->start =
            take_room(object->space == SIM_LOCAL ? &machine->local_bytes : &machine->private_bytes,
                      variable->size, variable->alignment);
    }
    machine->argument_values =
        arena_alloc(&machine->arena, kernel->parameter_count * sizeof(uint64_t));
    for (uint32_t i = 0; i < kernel->parameter_count; i++) {
        const SimParameter *parameter = &kernel->parameters[i];
        const SimArgument *argument = &machine->launch->arguments[i];
        if (argument->memory || parameter->space == SIM_LOCAL)
            machine->argument_values[i] =
                sim_pointer(add_argument(machine, parameter, argument), 0);
    }
}
