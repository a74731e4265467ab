/* The objects that a library keeps open, so that one call releases them. */
#include "opencl_internal.h"

#include <stdarg.h>

static void release_program(Held *held)
{
    for (int i = 0; i < CALLS_MAX_KERNELS; i++)
        RELEASE(held->kernels[i]);
    RELEASE(held->program);
}

static void hold_kernels(Calls *c, Held *held)
{
    cl_kernel kernels[CALLS_MAX_KERNELS];
    cl_uint count = 0;
    TRY(c, clCreateKernelsInProgram(held->program, CALLS_MAX_KERNELS, kernels, &count));
    for (cl_uint i = 0, made = c->status ? 0 : count; i < made; i++) {
        held->kernels[i] = kernels[i];
        TRY(c, clGetKernelInfo(kernels[i], CL_KERNEL_FUNCTION_NAME, CALLS_NAME_BYTES,
                               held->names[i], NULL));
    }
}

void calls_hold_program(Calls *c, Held *held, const char *path, size_t *group, const char *format,
                        ...)
{
    char options[512] = "";
    va_list arguments;
    va_start(arguments, format);
    int length = format ? vsnprintf(options, sizeof options, format, arguments) : 0;
    va_end(arguments);
    calls_require(c, (size_t)length < sizeof options, CL_INVALID_BUILD_OPTIONS);
    release_program(held);
    held->cl = c->cl;
    c->held = held;
    held->program =
        group ? calls_build_for_group(c, path, options, group) : calls_build(c, path, options);
    hold_kernels(c, held);
}

Calls calls_with(const Held *held)
{
    Calls c = {held->cl, .held = held};
    calls_require(&c, held->program, CL_INVALID_KERNEL);
    return c;
}

cl_kernel calls_find(Calls *c, const char *name)
{
    for (int i = 0; !c->status && c->held && i < CALLS_MAX_KERNELS && c->held->kernels[i]; i++)
        if (strcmp(c->held->names[i], name) == 0)
            return c->held->kernels[i];
    calls_require(c, false, CL_INVALID_KERNEL_NAME);
    return NULL;
}

cl_mem calls_hold_buffer(Calls *c, Held *held, size_t bytes)
{
    for (cl_mem *buffer = held->buffers; buffer < held->buffers + CALLS_MAX_BUFFERS; buffer++)
        if (!*buffer)
            return *buffer = calls_buffer(c, bytes);
    calls_require(c, false, CL_OUT_OF_HOST_MEMORY);
    return NULL;
}

void held_release(Held *held)
{
    for (int i = 0; i < CALLS_MAX_BUFFERS; i++)
        RELEASE(held->buffers[i]);
    release_program(held);
}

cl_int calls_settle(const Calls *c, Held *held)
{
    if (c->status != CL_SUCCESS)
        held_release(held);
    return c->status;
}
