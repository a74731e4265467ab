/* The buffers that the harness makes for a launch's arguments. */
#include "harness_internal.h"
#include "opencl_internal.h"

/* A real device does not notice an overrun, so its buffers end with bytes that must not change.
 * A simulator notices the very first, so there they are exactly as long as they should be. */
enum { GUARD_BYTES = 8192, PIECE_BYTES = 4 << 20 };

static cl_mem new_image(const Lesson *cl, const Arg *arg)
{
    size_t size = arg->count * arg->size;
    uint8_t *poison = arg->data ? NULL : host_alloc(size, 1);
    if (poison)
        harness_poison(arg, 0, size, poison);
    cl_image_format format = {CL_RGBA, arg->kind == OF_REAL ? CL_FLOAT : CL_UNORM_INT8};
    cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, arg->width,
                           .image_height = arg->count / 4 / arg->width};
    cl_mem_flags access = arg->role == ARG_IN ? CL_MEM_READ_ONLY : CL_MEM_WRITE_ONLY;
    cl_int status = CL_SUCCESS;
    cl_mem image = clCreateImage(cl->context, access | CL_MEM_COPY_HOST_PTR, &format, &shape,
                                 poison ? poison : (void *)arg->data, &status);
    runtime_check(status, "clCreateImage");
    free(poison);
    return image;
}

static void write_at(const Lesson *cl, cl_mem buffer, size_t at, size_t size, const void *bytes)
{
    if (size > 0)
        RUNTIME_CHECK(
            clEnqueueWriteBuffer(cl->queue, buffer, CL_TRUE, at, size, bytes, 0, NULL, NULL));
}

/* Nothing as large as the buffer is made on the host, which for a GPU's sizes would take longer
 * than the kernels do. An output is left unset on a simulator, which then finds a kernel that reads
 * it. */
static cl_mem new_buffer(const Lesson *cl, const Arg *arg, size_t guard, bool is_only_read)
{
    size_t size = arg->count * arg->size;
    cl_int status = CL_SUCCESS;
    cl_mem buffer = clCreateBuffer(cl->context, is_only_read ? CL_MEM_READ_ONLY : CL_MEM_READ_WRITE,
                                   size + guard, NULL, &status);
    runtime_check(status, "clCreateBuffer");
    bool stays_unset = cl->is_simulator && (arg->kind == OF_REAL || !arg->want);
    size_t room = size < PIECE_BYTES ? size + guard : PIECE_BYTES;
    uint8_t *piece = host_alloc(room, 1);
    if (arg->data)
        write_at(cl, buffer, 0, size, arg->data);
    for (size_t at = 0; !arg->data && !stays_unset && at < size; at += room) {
        size_t part = size - at < room ? size - at : room;
        harness_poison(arg, at, part, piece);
        write_at(cl, buffer, at, part, piece);
    }
    write_at(cl, buffer, size, guard, memset(piece, HARNESS_GUARD_BYTE, guard));
    free(piece);
    return buffer;
}

static int place_of(const Buffers *buffers, const Arg *arg)
{
    int i = 0;
    while (i < buffers->count && strcmp(buffers->items[i].arg->name, arg->name) != 0)
        i++;
    return i;
}

static void add(Buffers *buffers, Harness *h, const Launch *launch, const Arg *arg)
{
    int place = place_of(buffers, arg);
    if (place == HARNESS_MAX_BUFFERS)
        lesson_fail("a check may have up to %d buffers", HARNESS_MAX_BUFFERS);
    Buffer *buffer = &buffers->items[place];
    if (place == buffers->count) {
        if (arg->width)
            harness_require_images(h);
        size_t guard = h->cl.is_simulator || arg->width ? 0 : GUARD_BYTES;
        bool is_only_read = arg->role == ARG_IN && !launch->then;
        cl_mem memory =
            arg->width ? new_image(&h->cl, arg) : new_buffer(&h->cl, arg, guard, is_only_read);
        *buffer = (Buffer){arg, arg, launch, memory, guard};
        buffers->count++;
    } else if (arg->want) {
        buffer->arg = arg;
        buffer->launch = launch;
    }
}

void buffers_make(Buffers *buffers, Harness *h, const Launch *launch)
{
    for (; launch; launch = launch->then)
        for (const Arg *arg = launch->args; arg < launch->args + LAUNCH_MAX_ARGS; arg++)
            if (arg->role >= ARG_IN)
                add(buffers, h, launch, arg);
}

cl_mem buffers_find(const Buffers *buffers, const Arg *arg)
{
    return arg->role >= ARG_IN ? buffers->items[place_of(buffers, arg)].memory : NULL;
}

bool buffers_compare(const Buffers *buffers, Harness *h, bool may_fail)
{
    const Lesson *cl = &h->cl;
    h->error = 0;
    for (const Buffer *buffer = buffers->items; buffer < buffers->items + buffers->count;
         buffer++) {
        const Arg *arg = buffer->arg;
        if (!arg->want)
            continue;
        uint8_t *got = host_alloc(arg->count * arg->size + buffer->guard, 1);
        if (arg->width)
            RUNTIME_CHECK(clEnqueueReadImage(
                cl->queue, buffer->memory, CL_TRUE, (size_t[3]){0},
                (size_t[3]){arg->width, arg->count / 4 / arg->width, 1}, 0, 0, got, 0, NULL, NULL));
        else
            lesson_read(cl, buffer->memory, arg->count * arg->size + buffer->guard, got);
        Comparison found = harness_compare(buffer->launch, arg, got, buffer->guard);
        free(got);
        if (found.fault && !may_fail)
            harness_reject(h, buffer->launch, arg, found);
        if (found.fault) {
            runtime_note_failure();
            return false;
        }
        h->error = fmax(h->error, found.error);
        runtime_note_check();
    }
    return true;
}

void buffers_restore(const Buffers *buffers, const Lesson *cl)
{
    for (const Buffer *b = buffers->items; b < buffers->items + buffers->count; b++)
        if (b->first->data && b->arg->want)
            lesson_write(cl, b->memory, b->first->count * b->first->size, b->first->data);
    RUNTIME_CHECK(clFinish(cl->queue)); /* a blocking write may still be on its way */
}

size_t buffers_bytes(const Buffers *buffers)
{
    size_t bytes = 0;
    for (const Buffer *b = buffers->items; b < buffers->items + buffers->count; b++)
        bytes += b->first->count * b->first->size;
    return bytes;
}

void buffers_release(Buffers *buffers)
{
    while (buffers->count > 0)
        RUNTIME_CHECK(clReleaseMemObject(buffers->items[--buffers->count].memory));
}
