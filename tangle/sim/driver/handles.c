/* What all objects share: reference counts, the lock, and the forms of answers. */
#define _XOPEN_SOURCE 700
#include "driver.h"

#ifdef __wasm__
int driver_lock(void)
{
    return 0;
}

void driver_unlock(const int *held)
{
    (void)held;
}

bool driver_wait(void)
{
    return false;
}

void driver_wake(void)
{
}
#else
#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static _Thread_local int depth; /* a callback may call the API again */

int driver_lock(void)
{
    if (depth++ == 0)
        pthread_mutex_lock(&lock);
    return depth;
}

void driver_unlock(const int *held)
{
    (void)held;
    if (--depth == 0)
        pthread_mutex_unlock(&lock);
}

bool driver_wait(void)
{
    return pthread_cond_wait(&changed, &lock) == 0;
}

void driver_wake(void)
{
    pthread_cond_broadcast(&changed);
}
#endif

void *handle_new(size_t size, Kind kind, cl_context context, void (*destroy)(void *))
{
    Handle *handle = must_alloc(1, size);
    *handle = (Handle){DISPATCH, kind, 1, destroy, handle_retain(context), {0}};
    return handle;
}

void *handle_retain(void *object)
{
    if (object)
        ((Handle *)object)->references++;
    return object;
}

void handle_release(void *object)
{
    Handle *handle = object;
    if (!handle || --handle->references > 0)
        return;
    if (handle->destroy)
        handle->destroy(object);
    handle_release(handle->context);
    arena_free(&handle->arena);
    *(volatile Kind *)&handle->kind = 0;
    free(handle);
}

static cl_int count(void *object, Kind kind, cl_int otherwise, bool retains)
{
    LOCKED;
    if (!is_a(object, kind))
        return otherwise;
    if (retains)
        handle_retain(object);
    else
        handle_release(object);
    return CL_SUCCESS;
}

#define COUNTED(Name, type, kind, error)                                                           \
    cl_int clRetain##Name(type object)                                                             \
    {                                                                                              \
        return count(object, kind, error, true);                                                   \
    }                                                                                              \
    cl_int clRelease##Name(type object)                                                            \
    {                                                                                              \
        return count(object, kind, error, false);                                                  \
    }
COUNTED(Context, cl_context, KIND_CONTEXT, CL_INVALID_CONTEXT)
COUNTED(CommandQueue, cl_command_queue, KIND_QUEUE, CL_INVALID_COMMAND_QUEUE)
COUNTED(MemObject, cl_mem, KIND_MEMORY, CL_INVALID_MEM_OBJECT)
COUNTED(Sampler, cl_sampler, KIND_SAMPLER, CL_INVALID_SAMPLER)
COUNTED(Program, cl_program, KIND_PROGRAM, CL_INVALID_PROGRAM)
COUNTED(Kernel, cl_kernel, KIND_KERNEL, CL_INVALID_KERNEL)
COUNTED(Event, cl_event, KIND_EVENT, CL_INVALID_EVENT)

void *created(void *object, cl_int error, cl_int *status)
{
    if (status)
        *status = error;
    return object;
}

cl_int answer(QUESTION, const void *value, size_t size)
{
    if (out && room < size)
        return CL_INVALID_VALUE;
    if (out && size > 0)
        memcpy(out, value, size);
    if (size_out)
        *size_out = size;
    return CL_SUCCESS;
}

cl_int check_devices(cl_uint count, const cl_device_id *devices)
{
    if (!count != !devices)
        return CL_INVALID_VALUE;
    for (cl_uint i = 0; i < count; i++)
        if (devices[i] != &the_device)
            return CL_INVALID_DEVICE;
    return CL_SUCCESS;
}
