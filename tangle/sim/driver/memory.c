/* Buffers, and what images share with them. */
#include "driver.h"

enum {
    DEVICE_ACCESS = CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY,
    HOST_ACCESS = CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS,
    FROM_HOST = CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR,
    HOST_POINTER = FROM_HOST | CL_MEM_ALLOC_HOST_PTR
};

static size_t total_bytes;

static void destroy_memory(void *object)
{
    cl_mem memory = object;
    for (uint32_t i = memory->callbacks.count; i-- > 0;)
        memory->callbacks.items[i].call(memory, memory->callbacks.items[i].data);
    if (!memory->host)
        free(memory->own.bytes);
    free(memory->own.unset);
    total_bytes -= memory->own.size;
    handle_release(memory->parent);
}

static bool has_several(cl_mem_flags flags)
{
    return flags & (flags - 1);
}

static cl_int check_flags(cl_mem_flags flags, const void *host, cl_mem parent)
{
    if (flags & ~(cl_mem_flags)(DEVICE_ACCESS | HOST_ACCESS | (parent ? 0 : HOST_POINTER)) ||
        has_several(flags & DEVICE_ACCESS) || has_several(flags & HOST_ACCESS) ||
        (flags & CL_MEM_USE_HOST_PTR && has_several(flags & HOST_POINTER)))
        return CL_INVALID_VALUE;
    if (parent && !(parent->flags & CL_MEM_READ_WRITE) && flags & DEVICE_ACCESS & ~parent->flags)
        return CL_INVALID_VALUE;
    return !host != !(flags & FROM_HOST) ? CL_INVALID_HOST_PTR : CL_SUCCESS;
}

cl_mem memory_new(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_mem parent,
                  cl_int *status)
{
    cl_int error = !is_a(context, KIND_CONTEXT)           ? CL_INVALID_CONTEXT
                   : size == 0 || size > MAX_BUFFER_BYTES ? CL_INVALID_BUFFER_SIZE
                   : !parent && total_bytes + size > MAX_TOTAL_BYTES
                       ? CL_MEM_OBJECT_ALLOCATION_FAILURE
                       : check_flags(flags, host, parent);
    if (error)
        return created(NULL, error, status);
    cl_mem memory = handle_new(sizeof *memory, KIND_MEMORY, context, destroy_memory);
    cl_mem_flags inherited = parent ? parent->flags : CL_MEM_READ_WRITE;
    memory->type = CL_MEM_OBJECT_BUFFER;
    memory->flags =
        flags | (inherited & (HOST_POINTER | (flags & DEVICE_ACCESS ? 0 : DEVICE_ACCESS) |
                              (flags & HOST_ACCESS ? 0 : HOST_ACCESS)));
    memory->size = size;
    memory->parent = handle_retain(parent);
    memory->storage = parent ? parent->storage : &memory->own;
    if (parent) {
        memory->offset = parent->offset;
        return created(memory, CL_SUCCESS, status);
    }
    memory->host = flags & CL_MEM_USE_HOST_PTR ? host : NULL;
    memory->own = (SimMemory){memory->host ? host : must_alloc(size, 1), must_alloc(size, 1), size};
    total_bytes += size;
    if (!host) {
        memset(memory->own.bytes, 0xFF, size);
        memset(memory->own.unset, 1, size);
    }
    return created(memory, CL_SUCCESS, status);
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                      cl_int *status)
{
    LOCKED;
    cl_mem buffer = memory_new(context, flags, size, host, NULL, status);
    if (buffer && flags & CL_MEM_COPY_HOST_PTR)
        memcpy(buffer->own.bytes, host, size);
    return buffer;
}

cl_mem clCreateSubBuffer(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type,
                         const void *info, cl_int *status)
{
    LOCKED;
    const cl_buffer_region *region = info;
    if (!is_a(parent, KIND_MEMORY) || parent->parent || parent->type != CL_MEM_OBJECT_BUFFER)
        return created(NULL, CL_INVALID_MEM_OBJECT, status);
    if (type != CL_BUFFER_CREATE_TYPE_REGION || !region || region->origin > parent->size ||
        region->size > parent->size - region->origin)
        return created(NULL, CL_INVALID_VALUE, status);
    if (region->origin % BASE_ALIGNMENT)
        return created(NULL, CL_MISALIGNED_SUB_BUFFER_OFFSET, status);
    cl_mem buffer = memory_new(parent->handle.context, flags, region->size, NULL, parent, status);
    if (buffer)
        buffer->offset = region->origin;
    return buffer;
}

cl_int clSetMemObjectDestructorCallback(cl_mem memory, void(CL_CALLBACK *call)(cl_mem, void *),
                                        void *data)
{
    LOCKED;
    if (!is_a(memory, KIND_MEMORY) || !call)
        return call ? CL_INVALID_MEM_OBJECT : CL_INVALID_VALUE;
    PUSH(&memory->handle.arena, memory->callbacks, (MemoryCallback){call, data});
    return CL_SUCCESS;
}

cl_int clGetMemObjectInfo(cl_mem memory, cl_mem_info what, QUESTION)
{
    LOCKED;
    if (!is_a(memory, KIND_MEMORY))
        return CL_INVALID_MEM_OBJECT;
    switch (what) {
    case CL_MEM_TYPE:
        return ANSWER(cl_mem_object_type, memory->type);
    case CL_MEM_FLAGS:
        return ANSWER(cl_mem_flags, memory->flags);
    case CL_MEM_SIZE:
        return ANSWER(size_t, memory->size);
    case CL_MEM_HOST_PTR:
        return ANSWER(void *, memory->flags &CL_MEM_USE_HOST_PTR
                                  ? memory->storage->bytes + memory->offset
                                  : NULL);
    case CL_MEM_MAP_COUNT:
        return ANSWER(cl_uint, memory->maps);
    case CL_MEM_REFERENCE_COUNT:
        return ANSWER(cl_uint, memory->handle.references);
    case CL_MEM_CONTEXT:
        return ANSWER(cl_context, memory->handle.context);
    case CL_MEM_ASSOCIATED_MEMOBJECT:
        return ANSWER(cl_mem, memory->parent);
    case CL_MEM_OFFSET:
        return ANSWER(size_t, memory->offset);
    default:
        return CL_INVALID_VALUE;
    }
}
