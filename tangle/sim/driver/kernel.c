/* Kernels and their arguments. */
#include "driver.h"

static void destroy_kernel(void *object)
{
    cl_kernel kernel = object;
    for (uint32_t i = 0; i < kernel->code->parameter_count; i++)
        handle_release(kernel->arguments[i].memory);
    kernel->program->kernel_count--;
    handle_release(kernel->program);
}

static cl_kernel new_kernel(cl_program program, const SimKernel *code)
{
    cl_kernel kernel =
        handle_new(sizeof *kernel, KIND_KERNEL, program->handle.context, destroy_kernel);
    kernel->program = handle_retain(program);
    kernel->code = code;
    kernel->arguments =
        arena_alloc(&kernel->handle.arena, code->parameter_count * sizeof(KernelArgument));
    for (uint32_t i = 0; i < code->parameter_count; i++)
        kernel->arguments[i].value = arena_alloc(&kernel->handle.arena, code->parameters[i].size);
    program->kernel_count++;
    return kernel;
}

static cl_int check_built(cl_program program)
{
    if (!is_a(program, KIND_PROGRAM))
        return CL_INVALID_PROGRAM;
    return program->build.program && program->binary_type == CL_PROGRAM_BINARY_TYPE_EXECUTABLE
               ? CL_SUCCESS
               : CL_INVALID_PROGRAM_EXECUTABLE;
}

cl_kernel clCreateKernel(cl_program program, const char *name, cl_int *status)
{
    LOCKED;
    cl_int error = name ? check_built(program) : CL_INVALID_VALUE;
    for (uint32_t i = 0; !error && i < program->build.program->kernel_count; i++)
        if (strcmp(program->build.program->kernels[i].name, name) == 0)
            return created(new_kernel(program, &program->build.program->kernels[i]), CL_SUCCESS,
                           status);
    return created(NULL, error ? error : CL_INVALID_KERNEL_NAME, status);
}

cl_int clCreateKernelsInProgram(cl_program program, cl_uint room, cl_kernel *kernels,
                                cl_uint *count)
{
    LOCKED;
    cl_int error = check_built(program);
    if (error)
        return error;
    const SimProgram *code = program->build.program;
    if (kernels && room < code->kernel_count)
        return CL_INVALID_VALUE;
    for (uint32_t i = 0; kernels && i < code->kernel_count; i++)
        kernels[i] = new_kernel(program, &code->kernels[i]);
    if (count)
        *count = code->kernel_count;
    return CL_SUCCESS;
}

static cl_int check_memory(const SimParameter *parameter, cl_mem memory)
{
    static const char *const images[] = {"image2d_t", "image3d_t",       "image2d_array_t",
                                         "image1d_t", "image1d_array_t", "image1d_buffer_t"};
    bool wants_image = parameter->kind == SIM_PARAMETER_IMAGE;
    if (!memory && !wants_image)
        return CL_SUCCESS;
    if (!is_a(memory, KIND_MEMORY) || wants_image == (memory->type == CL_MEM_OBJECT_BUFFER) ||
        (wants_image &&
         strcmp(images[memory->type - CL_MEM_OBJECT_IMAGE2D], parameter->type_name) != 0))
        return CL_INVALID_MEM_OBJECT;
    cl_mem_flags forbidden = parameter->is_write_only ? CL_MEM_READ_ONLY : CL_MEM_WRITE_ONLY;
    return wants_image && memory->flags & forbidden ? CL_INVALID_ARG_VALUE : CL_SUCCESS;
}

static cl_int set_argument(KernelArgument *argument, const SimParameter *parameter, size_t size,
                           const void *value)
{
    if (parameter->space == SIM_LOCAL)
        return value ? CL_INVALID_ARG_VALUE : size ? CL_SUCCESS : CL_INVALID_ARG_SIZE;
    bool is_handle = parameter->kind >= SIM_PARAMETER_POINTER;
    if (size != (is_handle ? sizeof(cl_mem) : parameter->size))
        return CL_INVALID_ARG_SIZE;
    if (!value && parameter->kind != SIM_PARAMETER_POINTER)
        return CL_INVALID_ARG_VALUE;
    if (!is_handle) {
        memcpy(argument->value, value, size);
    } else if (parameter->kind == SIM_PARAMETER_SAMPLER) {
        cl_sampler sampler = *(const cl_sampler *)value;
        if (!is_a(sampler, KIND_SAMPLER))
            return CL_INVALID_SAMPLER;
        *(uint32_t *)argument->value =
            (sampler->is_normalized ? SIM_SAMPLER_NORMALIZED : 0) |
            2 * (sampler->addressing - CL_ADDRESS_NONE) |
            (sampler->filter == CL_FILTER_LINEAR ? SIM_SAMPLER_LINEAR : SIM_SAMPLER_NEAREST);
    } else {
        cl_mem memory = value ? *(const cl_mem *)value : NULL, old = argument->memory;
        cl_int error = check_memory(parameter, memory);
        if (error)
            return error;
        argument->memory = handle_retain(memory);
        handle_release(old);
    }
    return CL_SUCCESS;
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    LOCKED;
    if (!is_a(kernel, KIND_KERNEL))
        return CL_INVALID_KERNEL;
    if (index >= kernel->code->parameter_count)
        return CL_INVALID_ARG_INDEX;
    KernelArgument *argument = &kernel->arguments[index];
    cl_int error = set_argument(argument, &kernel->code->parameters[index], size, value);
    if (!error) {
        argument->is_set = true;
        argument->size = size;
    }
    return error;
}

size_t kernel_local_bytes(cl_kernel kernel)
{
    size_t bytes = sim_declared_bytes(kernel->program->build.program, kernel->code, SIM_LOCAL);
    for (uint32_t i = 0; i < kernel->code->parameter_count; i++)
        if (kernel->code->parameters[i].space == SIM_LOCAL)
            bytes += kernel->arguments[i].size < MAX_BUFFER_BYTES / 16 ? kernel->arguments[i].size
                                                                       : MAX_BUFFER_BYTES / 16;
    return bytes;
}

cl_int clGetKernelInfo(cl_kernel kernel, cl_kernel_info what, QUESTION)
{
    LOCKED;
    if (!is_a(kernel, KIND_KERNEL))
        return CL_INVALID_KERNEL;
    switch (what) {
    case CL_KERNEL_FUNCTION_NAME:
        return ANSWER_TEXT(kernel->code->name);
    case CL_KERNEL_NUM_ARGS:
        return ANSWER(cl_uint, kernel->code->parameter_count);
    case CL_KERNEL_REFERENCE_COUNT:
        return ANSWER(cl_uint, kernel->handle.references);
    case CL_KERNEL_CONTEXT:
        return ANSWER(cl_context, kernel->handle.context);
    case CL_KERNEL_PROGRAM:
        return ANSWER(cl_program, kernel->program);
    case CL_KERNEL_ATTRIBUTES:
        return ANSWER_TEXT("");
    default:
        return CL_INVALID_VALUE;
    }
}

cl_int clGetKernelArgInfo(cl_kernel kernel, cl_uint index, cl_kernel_arg_info what, QUESTION)
{
    static const cl_uint spaces[] = {[SIM_PRIVATE] = CL_KERNEL_ARG_ADDRESS_PRIVATE,
                                     [SIM_LOCAL] = CL_KERNEL_ARG_ADDRESS_LOCAL,
                                     [SIM_GLOBAL] = CL_KERNEL_ARG_ADDRESS_GLOBAL,
                                     [SIM_CONSTANT] = CL_KERNEL_ARG_ADDRESS_CONSTANT};
    if (!is_a(kernel, KIND_KERNEL))
        return CL_INVALID_KERNEL;
    if (index >= kernel->code->parameter_count)
        return CL_INVALID_ARG_INDEX;
    const SimParameter *parameter = &kernel->code->parameters[index];
    switch (what) {
    case CL_KERNEL_ARG_ADDRESS_QUALIFIER:
        return ANSWER(cl_uint, spaces[parameter->space]);
    case CL_KERNEL_ARG_ACCESS_QUALIFIER:
        return ANSWER(cl_uint, parameter->kind != SIM_PARAMETER_IMAGE ? CL_KERNEL_ARG_ACCESS_NONE
                               : parameter->is_write_only ? CL_KERNEL_ARG_ACCESS_WRITE_ONLY
                                                          : CL_KERNEL_ARG_ACCESS_READ_ONLY);
    case CL_KERNEL_ARG_TYPE_NAME:
        return ANSWER_TEXT(parameter->type_name);
    case CL_KERNEL_ARG_TYPE_QUALIFIER:
        return ANSWER(cl_bitfield, parameter->is_const * CL_KERNEL_ARG_TYPE_CONST |
                                       parameter->is_restrict * CL_KERNEL_ARG_TYPE_RESTRICT |
                                       parameter->is_volatile * CL_KERNEL_ARG_TYPE_VOLATILE);
    case CL_KERNEL_ARG_NAME:
        return ANSWER_TEXT(parameter->name);
    default:
        return CL_INVALID_VALUE;
    }
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info what, QUESTION)
{
    LOCKED;
    if (!is_a(kernel, KIND_KERNEL))
        return CL_INVALID_KERNEL;
    if (device && device != &the_device)
        return CL_INVALID_DEVICE;
    const uint32_t *required = kernel->code->required_group;
    switch (what) {
    case CL_KERNEL_WORK_GROUP_SIZE:
        return ANSWER(size_t, SIM_MAX_GROUP);
    case CL_KERNEL_COMPILE_WORK_GROUP_SIZE:
        return ANSWER(size_t, required[0], required[1], required[2]);
    case CL_KERNEL_LOCAL_MEM_SIZE:
        return ANSWER(cl_ulong, kernel_local_bytes(kernel));
    case CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE:
        return ANSWER(size_t, SIM_WARP);
    case CL_KERNEL_PRIVATE_MEM_SIZE:
        return ANSWER(cl_ulong, sim_declared_bytes(kernel->program->build.program, kernel->code,
                                                   SIM_PRIVATE));
    default:
        return CL_INVALID_VALUE;
    }
}

cl_int clGetKernelSubGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_sub_group_info what,
                               size_t input_size, const void *input, QUESTION)
{
    if (!is_a(kernel, KIND_KERNEL))
        return CL_INVALID_KERNEL;
    if (device && device != &the_device)
        return CL_INVALID_DEVICE;
    size_t items = 1;
    for (size_t d = 0; input && d < input_size / sizeof items; d++)
        items *= ((const size_t *)input)[d];
    if (input && what == CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE)
        return ANSWER(size_t, items < SIM_WARP ? items : SIM_WARP);
    if (input && what == CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE)
        return ANSWER(size_t, (items + SIM_WARP - 1) / SIM_WARP);
    return CL_INVALID_VALUE;
}
