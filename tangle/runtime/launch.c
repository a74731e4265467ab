/* Building kernels, moving data and launching. */
#include "opencl_internal.h"

static void check_calls(const Calls *c)
{
    char name[64];
    if (c->status == CL_SUCCESS)
        return;
    snprintf(name, sizeof name, "%.*s", (int)strcspn(c->call, "("), c->call);
    runtime_check(c->status, name);
}

static cl_program built(const Calls *c, const char *path, cl_program program)
{
    if (c->call == path) /* it cannot be read, and calls_build has said why */
        exit(EXIT_FAILURE);
    check_calls(c);
    return program;
}

cl_program lesson_build(const Lesson *lesson, const char *path, const char *options)
{
    Calls c = {.cl = *lesson};
    return built(&c, path, calls_build(&c, path, options));
}

cl_program lesson_try_build(const Lesson *lesson, const char *path, const char *options)
{
    Calls c = {.cl = *lesson, .is_quiet = true};
    cl_program program = calls_build(&c, path, options);
    return runtime_is_refused_source(c.status) ? NULL : built(&c, path, program);
}

bool lesson_can_build(const Lesson *lesson, const char *source, const char *options)
{
    Calls c = {.cl = *lesson, .is_quiet = true};
    cl_program program = runtime_build_parts(&c, (const char *[]){source, "\n"}, options);
    if (program)
        RUNTIME_CHECK(clReleaseProgram(program));
    return program;
}

size_t runtime_group_limit(const Lesson *lesson)
{
    size_t limit = lesson_device_number(lesson->device, CL_DEVICE_MAX_WORK_GROUP_SIZE);
    if (lesson->is_simulator)
        return limit;
    Calls c = {.cl = *lesson};
    cl_program program =
        runtime_build_parts(&c, (const char *[]){"kernel void k(void) {}", "\n"}, NULL);
    cl_kernel kernel = calls_kernel(&c, program, "k");
    check_calls(&c);
    limit = lesson_group_size(lesson, kernel, limit);
    RUNTIME_CHECK(clReleaseKernel(kernel));
    RUNTIME_CHECK(clReleaseProgram(program));
    return limit;
}

void lesson_require_long_loops(const Lesson *lesson)
{
    enum { ROUNDS = 70000 };
    static const char source[] =
        "kernel void loop(volatile global uint *n) { uint i = 0; while (i < *n) i++; *n = i; }";
    static cl_device_id trusted;
    if (lesson->is_simulator || lesson->device == trusted)
        return;
    Calls c = {.cl = *lesson};
    cl_program program = runtime_build_parts(&c, (const char *[]){source, "\n"}, NULL);
    check_calls(&c);
    cl_int status = CL_SUCCESS;
    cl_kernel kernel = clCreateKernel(program, "loop", &status);
    runtime_check(status, "clCreateKernel");
    cl_uint rounds = ROUNDS;
    cl_mem count = lesson_buffer(lesson, sizeof rounds, &rounds);
    RUNTIME_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &count));
    RUNTIME_CHECK(
        clEnqueueNDRangeKernel(lesson->queue, kernel, 1, NULL, &(size_t){1}, NULL, 0, NULL, NULL));
    lesson_read(lesson, count, sizeof rounds, &rounds);
    RUNTIME_CHECK(clReleaseMemObject(count));
    RUNTIME_CHECK(clReleaseKernel(kernel));
    RUNTIME_CHECK(clReleaseProgram(program));
    if (rounds != ROUNDS)
        lesson_skip_device("this driver ends every loop after %u rounds", rounds);
    trusted = lesson->device;
}

cl_program lesson_build_for_group(const Lesson *lesson, const char *path, const char *options,
                                  size_t *group)
{
    Calls c = {.cl = *lesson};
    return built(&c, path, calls_build_for_group(&c, path, options, group));
}

static void note_kernel(cl_kernel kernel, bool is_launch)
{
    char name[256] = "";
    clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
    runtime_note_use(name, is_launch);
}

cl_kernel lesson_prepare(cl_kernel kernel)
{
    note_kernel(kernel, false);
    return kernel;
}

cl_kernel lesson_kernel(cl_program program, const char *name)
{
    cl_int status = CL_SUCCESS;
    cl_kernel kernel = clCreateKernel(program, name, &status);
    if (status == CL_INVALID_KERNEL_NAME)
        runtime_reject("no-kernel", name, 0, 0, 0, 0);
    runtime_check(status, "clCreateKernel");
    return lesson_prepare(kernel);
}

cl_mem lesson_buffer(const Lesson *lesson, size_t bytes, const void *data)
{
    cl_int status = CL_SUCCESS;
    cl_mem_flags flags = CL_MEM_READ_WRITE | (data ? CL_MEM_COPY_HOST_PTR : 0);
    cl_mem buffer = clCreateBuffer(lesson->context, flags, bytes, (void *)data, &status);
    runtime_check(status, "clCreateBuffer");
    return buffer;
}

void lesson_write(const Lesson *lesson, cl_mem buffer, size_t bytes, const void *data)
{
    RUNTIME_CHECK(
        clEnqueueWriteBuffer(lesson->queue, buffer, CL_TRUE, 0, bytes, data, 0, NULL, NULL));
}

void lesson_read(const Lesson *lesson, cl_mem buffer, size_t bytes, void *data)
{
    RUNTIME_CHECK(
        clEnqueueReadBuffer(lesson->queue, buffer, CL_TRUE, 0, bytes, data, 0, NULL, NULL));
}

void lesson_fill(const Lesson *lesson, cl_mem buffer, size_t count, cl_uint word)
{
    RUNTIME_CHECK(clEnqueueFillBuffer(lesson->queue, buffer, &word, sizeof word, 0,
                                      count * sizeof word, 0, NULL, NULL));
}

size_t lesson_group_size(const Lesson *lesson, cl_kernel kernel, size_t wanted)
{
    size_t limit = 0;
    RUNTIME_CHECK(clGetKernelWorkGroupInfo(kernel, lesson->device, CL_KERNEL_WORK_GROUP_SIZE,
                                           sizeof limit, &limit, NULL));
    size_t size = 1;
    while (size * 2 <= wanted && size * 2 <= limit)
        size *= 2;
    return size;
}

double lesson_event_ms(cl_event event)
{
    cl_ulong start = 0;
    cl_ulong end = 0;
    RUNTIME_CHECK(clWaitForEvents(1, &event));
    RUNTIME_CHECK(
        clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL));
    RUNTIME_CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL));
    cl_command_queue queue = NULL;
    RUNTIME_CHECK(
        clGetEventInfo(event, CL_EVENT_COMMAND_QUEUE, sizeof(cl_command_queue), &queue, NULL));
    double tick_ns = lesson_tick_ns(queue);
    RUNTIME_CHECK(clReleaseEvent(event));
    return (double)(end - start) * tick_ns * 1e-6;
}

double lesson_run(const Lesson *lesson, cl_kernel kernel, cl_uint dimensions, const size_t *global,
                  const size_t *local)
{
    size_t rounded[3] = {0};
    if (dimensions > COUNT_OF(rounded))
        runtime_check(CL_INVALID_WORK_DIMENSION, "lesson_run");
    for (cl_uint d = 0; d < dimensions; d++)
        rounded[d] = local && local[d] ? round_up(global[d], local[d]) : global[d];
    cl_event event = NULL;
    RUNTIME_CHECK(clEnqueueNDRangeKernel(lesson->queue, kernel, dimensions, NULL, rounded, local, 0,
                                         NULL, &event));
    note_kernel(kernel, true);
    return lesson_event_ms(event);
}

void lesson_launch(const Lesson *lesson, cl_kernel kernel, size_t groups, size_t group, double *ms)
{
    size_t global = groups * group;
    note_kernel(kernel, true);
    if (ms)
        *ms += lesson_run(lesson, kernel, 1, &global, &group);
    else
        RUNTIME_CHECK(
            clEnqueueNDRangeKernel(lesson->queue, kernel, 1, NULL, &global, &group, 0, NULL, NULL));
}
