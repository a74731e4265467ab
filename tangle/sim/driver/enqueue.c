/* Checks a launch, and hands it to the machine with the settings in docs/simulator.md. */
#include "driver.h"

enum { CHOSEN_GROUP = 128 };

static uint64_t setting(const char *name, uint64_t otherwise)
{
    const char *text = getenv(name);
    return text && *text ? strtoull(text, NULL, 10) : otherwise;
}

static FILE *open_named_by(const char *variable)
{
    const char *path = getenv(variable);
    FILE *file = path ? fopen(path, "a") : NULL;
    if (path && !file)
        perror(path);
    return file;
}

static cl_int run(void *work)
{
    SimLaunch *launch = work;
    FILE *log = open_named_by("CLBOOK_SIM_LOG");
    launch->schedule = (int)(setting("CLBOOK_SIM_SCHEDULE", 0) % SIM_SCHEDULES);
    launch->step_limit = setting("CLBOOK_SIM_STEPS", SIM_STEP_LIMIT);
    launch->log = log ? log : stderr;
    launch->trace = open_named_by("CLBOOK_TRACE");
    launch->trace_if_small = setting("CLBOOK_TRACE_IF_SMALL", 0);
    launch->output = stdout;
    SimEnding ending = sim_launch(launch);
    bool is_logged = !log || fclose(log) == 0;
    if (launch->trace)
        fclose(launch->trace);
    return ending == SIM_FINISHED && is_logged ? CL_COMPLETE : CL_OUT_OF_RESOURCES;
}

static cl_int set_range(SimLaunch *launch, const size_t *offset, const size_t *global,
                        const size_t *local)
{
    const uint32_t *required = launch->kernel->required_group;
    if (launch->dimensions < 1 || launch->dimensions > 3)
        return CL_INVALID_WORK_DIMENSION;
    uint64_t group = 1;
    double items = 1;
    for (uint32_t d = 0; d < 3; d++) {
        bool is_given = d < launch->dimensions;
        if (!global || (is_given && global[d] == 0))
            return CL_INVALID_GLOBAL_WORK_SIZE;
        launch->offset[d] = is_given && offset ? offset[d] : 0;
        launch->global[d] = is_given ? global[d] : 1;
        uint64_t size = !local ? CHOSEN_GROUP / group : is_given ? local[d] : 1;
        while (!local && launch->global[d] % size)
            size--;
        if (size == 0 || launch->global[d] % size ||
            (required[d] && (!local || size != required[d])))
            return CL_INVALID_WORK_GROUP_SIZE;
        launch->local[d] = size;
        group *= size <= SIM_MAX_GROUP ? size : SIM_MAX_GROUP + 1;
        items *= (double)launch->global[d];
    }
    if (group > SIM_MAX_GROUP)
        return CL_INVALID_WORK_GROUP_SIZE;
    if (items > SIM_MAX_ITEMS)
        fprintf(stderr, SIMULATOR_NAME ": %.0f work-items are over the limit of %d\n", items,
                SIM_MAX_ITEMS);
    return items > SIM_MAX_ITEMS ? CL_OUT_OF_RESOURCES : CL_SUCCESS;
}

/* The command keeps its own copy of the arguments, which may be set again before it runs. */
static cl_int set_arguments(cl_event command, SimLaunch *launch, cl_kernel kernel)
{
    Arena *arena = &command->handle.arena;
    SimArgument *arguments = arena_alloc(arena, kernel->code->parameter_count * sizeof *arguments);
    launch->arguments = arguments;
    for (uint32_t i = 0; i < kernel->code->parameter_count; i++) {
        const SimParameter *parameter = &kernel->code->parameters[i];
        const KernelArgument *given = &kernel->arguments[i];
        cl_mem memory = given->memory;
        if (!given->is_set)
            return CL_INVALID_KERNEL_ARGS;
        if (memory && parameter->space == SIM_CONSTANT && memory->size > MAX_CONSTANT_BYTES)
            return CL_OUT_OF_RESOURCES;
        command_hold(command, memory);
        if (memory)
            arguments[i] = (SimArgument){NULL,
                                         memory->storage,
                                         memory->offset,
                                         memory->size,
                                         memory->flags & CL_MEM_WRITE_ONLY,
                                         memory->flags & CL_MEM_READ_ONLY,
                                         memory->image.type ? &memory->image : NULL};
        else if (parameter->kind == SIM_PARAMETER_POINTER)
            arguments[i].size = given->size;
        else
            arguments[i].value = arena_copy(arena, given->value, parameter->size);
    }
    return kernel_local_bytes(kernel) > SIM_LOCAL_BYTES ? CL_OUT_OF_RESOURCES : CL_SUCCESS;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t *offset, const size_t *global, const size_t *local,
                              WAITS)
{
    LOCKED;
    if (!is_a(kernel, KIND_KERNEL))
        return CL_INVALID_KERNEL;
    cl_event command = command_new(queue, CL_COMMAND_NDRANGE_KERNEL, run, sizeof(SimLaunch));
    SimLaunch *launch = command->work;
    *launch = (SimLaunch){kernel->program->build.program, kernel->code, .dimensions = dimensions};
    command_hold(command, kernel);
    cl_int error = set_arguments(command, launch, kernel);
    return command_submit(command, error ? error : set_range(launch, offset, global, local), false,
                          PASS_WAITS);
}

cl_int clEnqueueTask(cl_command_queue queue, cl_kernel kernel, WAITS)
{
    const size_t one = 1;
    return clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &one, &one, PASS_WAITS);
}
