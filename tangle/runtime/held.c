/* The objects that a library keeps open, so that one call releases them. */
#include "opencl_internal.h"

#include <stdarg.h>

void calls_hold_program(Calls *c, Held *held, const char *path, size_t *group, const char *format,
                        ...)
{
    char options[512];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(options, sizeof options, format, arguments);
    va_end(arguments);
    calls_require(c, (size_t)length < sizeof options, CL_INVALID_BUILD_OPTIONS);
    RELEASE(held->program); /* its kernels keep it alive */
    held->program =
        group ? calls_build_for_group(c, path, options, group) : calls_build(c, path, options);
}

cl_kernel calls_hold_kernel(Calls *c, Held *held, const char *name)
{
    for (cl_kernel *kernel = held->kernels; kernel < held->kernels + CALLS_MAX_KERNELS; kernel++)
        if (!*kernel)
            return *kernel = calls_kernel(c, held->program, name);
    calls_require(c, false, CL_OUT_OF_HOST_MEMORY);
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
    for (int i = 0; i < CALLS_MAX_KERNELS; i++)
        RELEASE(held->kernels[i]);
    RELEASE(held->program);
}

cl_int calls_settle(const Calls *c, Held *held)
{
    if (c->status != CL_SUCCESS)
        held_release(held);
    return c->status;
}
