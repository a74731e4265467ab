/* What the harness releases on a program's behalf: a stack, so that marks nest. */
#include "harness_internal.h"
#include "opencl_internal.h"

#include <stdarg.h>

void *harness_own(Harness *h, void *thing, OwnedKind kind)
{
    HarnessState *state = h->state;
    runtime_check(thing ? CL_SUCCESS : CL_INVALID_VALUE, "OWN");
    if (state->owned_count == state->owned_room) {
        state->owned_room = 2 * state->owned_room + 16;
        Owned *larger = host_alloc(state->owned_room, sizeof *larger);
        if (state->owned)
            memcpy(larger, state->owned, state->owned_count * sizeof *larger);
        free(state->owned);
        state->owned = larger;
    }
    state->owned[state->owned_count++] = (Owned){thing, kind, NULL};
    return thing;
}

size_t harness_mark(const Harness *h)
{
    return h->state->owned_count;
}

static cl_int release(const Lesson *cl, Owned owned)
{
    if (owned.mapped) {
        RUNTIME_CHECK(clEnqueueUnmapMemObject(cl->queue, owned.thing, owned.mapped, 0, NULL, NULL));
        RUNTIME_CHECK(clFinish(cl->queue));
    }
    switch (owned.kind) {
    case OWNED_BUFFER:
        return clReleaseMemObject(owned.thing);
    case OWNED_KERNEL:
        return clReleaseKernel(owned.thing);
    case OWNED_PROGRAM:
        return clReleaseProgram(owned.thing);
    case OWNED_QUEUE:
        return clReleaseCommandQueue(owned.thing);
    case OWNED_EVENT:
        return clReleaseEvent(owned.thing);
    case OWNED_SAMPLER:
        return clReleaseSampler(owned.thing);
    case OWNED_MEMORY:
        free(owned.thing);
    }
    return CL_SUCCESS;
}

void harness_release(Harness *h, size_t mark)
{
    /* A command may still be reading an array. */
    RUNTIME_CHECK(clFinish(h->cl.queue));
    while (h->state->owned_count > mark)
        runtime_check(release(&h->cl, h->state->owned[--h->state->owned_count]), "harness_release");
}

void *harness_zeros(Harness *h, size_t count, size_t element_bytes)
{
    return harness_own(h, host_alloc(count, element_bytes), OWNED_MEMORY);
}

void *harness_download(Harness *h, cl_mem buffer, size_t bytes)
{
    void *copy = harness_zeros(h, bytes, 1);
    lesson_read(&h->cl, buffer, bytes, copy);
    return copy;
}

cl_mem harness_upload_reals(Harness *h, float *values, size_t count, bool as_halves)
{
    if (!as_halves)
        return harness_own(h, lesson_buffer(&h->cl, count * sizeof *values, values), OWNED_BUFFER);
    cl_half *bits = host_alloc(count, sizeof *bits);
    for (size_t i = 0; i < count; i++) {
        bits[i] = harness_to_half(values[i]);
        values[i] = harness_from_half(bits[i]);
    }
    cl_mem buffer = lesson_buffer(&h->cl, count * sizeof *bits, bits);
    free(bits);
    return harness_own(h, buffer, OWNED_BUFFER);
}

void *harness_pinned(Harness *h, size_t bytes)
{
    cl_int status = CL_SUCCESS;
    cl_mem holder = clCreateBuffer(h->cl.context, CL_MEM_ALLOC_HOST_PTR, bytes, NULL, &status);
    runtime_check(status, "clCreateBuffer");
    harness_own(h, holder, OWNED_BUFFER);
    void *mapped = clEnqueueMapBuffer(h->cl.queue, holder, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                      bytes, 0, NULL, NULL, &status);
    runtime_check(status, "clEnqueueMapBuffer");
    return h->state->owned[h->state->owned_count - 1].mapped = mapped;
}

const char *harness_text(Harness *h, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = harness_zeros(h, size, 1);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}
