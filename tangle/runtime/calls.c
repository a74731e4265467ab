#include "opencl_internal.h"

void calls_require(Calls *c, bool holds, cl_int otherwise)
{
    if (!holds && c->status == CL_SUCCESS) {
        c->status = otherwise;
        c->call = "a requirement";
    }
}

Calls calls_on(cl_command_queue queue)
{
    Calls c = {.cl.queue = queue};
    cl_command_queue_properties modes = 0;
    TRY(&c,
        clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &c.cl.context, NULL));
    TRY(&c,
        clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &c.cl.device, NULL));
    TRY(&c, clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof modes, &modes, NULL));
    TRY(&c, runtime_describe_device(&c.cl));
    calls_require(&c, !(modes & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE), CL_INVALID_VALUE);
    return c;
}

static size_t size_of(Calls *c, cl_mem buffer)
{
    size_t size = 0;
    TRY(c, clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof size, &size, NULL));
    return size;
}

void calls_require_room(Calls *c, cl_mem buffer, size_t bytes)
{
    calls_require(c, size_of(c, buffer) >= bytes, CL_INVALID_BUFFER_SIZE);
}

cl_ulong calls_device_number(Calls *c, cl_device_info property)
{
    union {
        cl_uint narrow;
        cl_ulong wide;
    } value = {0};
    size_t size = sizeof value.narrow;
    TRY(c, clGetDeviceInfo(c->cl.device, property, sizeof value, &value, &size));
    return size == sizeof value.narrow ? value.narrow : value.wide;
}

static void print_build_log(cl_program program, cl_device_id device)
{
    size_t size = 0;
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = calloc(size + 1, 1);
    if (log &&
        clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, log, NULL) == CL_SUCCESS)
        fprintf(stderr, "%s\n", log);
    free(log);
}

cl_program runtime_build_parts(Calls *c, const char *parts[2], const char *options)
{
    options = options ? options : "";
    size_t size = strlen(options) + 16;
    char *all = malloc(size);
    calls_require(c, all, CL_OUT_OF_HOST_MEMORY);
    c->call = c->status ? c->call : "clCreateProgramWithSource";
    cl_program program =
        c->status ? NULL : clCreateProgramWithSource(c->cl.context, 2, parts, NULL, &c->status);
    if (program) {
        snprintf(all, size, "%s%s", strstr(options, "-cl-std=") ? "" : "-cl-std=CL1.2 ", options);
        TRY(c, clBuildProgram(program, 1, &c->cl.device, all, NULL, NULL));
    }
    free(all);
    if (!program || !c->status)
        return program;
    if (!c->is_quiet && runtime_is_refused_source(c->status))
        print_build_log(program, c->cl.device);
    clReleaseProgram(program);
    return NULL;
}

cl_program calls_build(Calls *c, const char *path, const char *options)
{
    if (c->status)
        return NULL;
    char *source = host_try_read_file(path, NULL);
    if (!source) {
        perror(path);
        c->status = CL_INVALID_VALUE;
        c->call = path;
        return NULL;
    }
    /* #line makes build logs and simulators name the file instead of a temporary one. It takes the
     * place of a tangled file's opening comment: an added line would make Oclgrind misquote. */
    char place[FILENAME_MAX + 16] = "";
    bool has_comment = strncmp(source, "//", 2) == 0;
    if (has_comment)
        snprintf(place, sizeof place, "#line 2 \"%s\"", path);
    const char *parts[] = {place, has_comment ? source + strcspn(source, "\n") : source};
    cl_program program = runtime_build_parts(c, parts, options);
    free(source);
    return program;
}

static size_t largest_group(Calls *c, cl_kernel kernel)
{
    size_t limit = 0;
    TRY(c, clGetKernelWorkGroupInfo(kernel, c->cl.device, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit,
                                    &limit, NULL));
    return limit;
}

cl_program calls_build_for_group(Calls *c, const char *path, const char *options, size_t *group)
{
    while (*group > calls_device_number(c, CL_DEVICE_MAX_WORK_GROUP_SIZE) && !c->status)
        *group /= 2;
    for (;; *group /= 2) {
        char all[1024];
        snprintf(all, sizeof all, "-DGROUP=%zu %s", *group, options ? options : "");
        cl_program program = calls_build(c, path, all);
        cl_kernel kernels[64];
        cl_uint count = 0;
        TRY(c, clCreateKernelsInProgram(program, COUNT_OF(kernels), kernels, &count));
        bool fits = true;
        for (cl_uint k = 0, made = c->status ? 0 : count; k < made; k++) {
            fits &= largest_group(c, kernels[k]) >= *group;
            clReleaseKernel(kernels[k]);
        }
        calls_require(c, fits || *group > 1, CL_OUT_OF_RESOURCES);
        if (fits && !c->status)
            return program;
        if (program)
            clReleaseProgram(program);
        if (c->status)
            return NULL;
    }
}

cl_kernel calls_kernel(Calls *c, cl_program program, const char *name)
{
    if (c->status)
        return NULL;
    c->call = "clCreateKernel";
    return clCreateKernel(program, name, &c->status);
}

const char *calls_require_fit(Calls *c, const char *name, size_t work_items)
{
    cl_kernel kernel = calls_find(c, name);
    cl_ulong bytes = 0;
    TRY(c, clGetKernelWorkGroupInfo(kernel, c->cl.device, CL_KERNEL_LOCAL_MEM_SIZE, sizeof bytes,
                                    &bytes, NULL));
    bool has_room = bytes <= calls_device_number(c, CL_DEVICE_LOCAL_MEM_SIZE);
    bool has_items = work_items <= largest_group(c, kernel);
    if (c->status)
        return lesson_error_name(c->status);
    if (has_room && has_items)
        return NULL;
    c->status = CL_OUT_OF_RESOURCES;
    return has_room ? "too many work-items" : "too much local memory";
}

cl_mem calls_buffer(Calls *c, size_t bytes)
{
    return c->status ? NULL
                     : clCreateBuffer(c->cl.context, CL_MEM_READ_WRITE, bytes, NULL, &c->status);
}

void calls_reserve(Calls *c, cl_mem *buffer, size_t bytes)
{
    if ((*buffer && size_of(c, *buffer) >= bytes) || c->status)
        return;
    if (*buffer)
        clReleaseMemObject(*buffer);
    *buffer = calls_buffer(c, bytes);
}

void calls_fill(Calls *c, cl_mem buffer, size_t count, cl_uint word)
{
    TRY(c, clEnqueueFillBuffer(c->cl.queue, buffer, &word, sizeof word, 0, count * sizeof word, 0,
                               NULL, NULL));
}

void calls_enqueue(Calls *c, const Enqueue *launch)
{
    cl_kernel kernel = calls_find(c, launch->kernel);
    size_t global[3] = {0};
    cl_uint dimensions = 0;
    for (; dimensions < COUNT_OF(global) && launch->group[dimensions]; dimensions++)
        if (!(global[dimensions] = launch->groups[dimensions] * launch->group[dimensions]))
            return;
    for (cl_uint i = 0; i < LAUNCH_MAX_ARGS && launch->args[i].role != ARG_NONE; i++) {
        const Arg *arg = &launch->args[i];
        TRY(c, clSetKernelArg(kernel, i, arg->size * arg->count, arg->data));
    }
    TRY(c, clEnqueueNDRangeKernel(c->cl.queue, kernel, dimensions, NULL, global, launch->group, 0,
                                  NULL, NULL));
    if (!c->status)
        runtime_note_use(launch->kernel, true);
}

size_t calls_local_kib(Calls *c)
{
    size_t kib = calls_device_number(c, CL_DEVICE_LOCAL_MEM_SIZE) / 1024;
    return kib < 48 ? kib : 48;
}
