/* Building kernels, moving data and launching. */
#include "internal.h"
#include "lesson.h"

static cl_int build_parts(const Lesson *lesson, const char *parts[2], const char *options,
                          cl_program *program)
{
    cl_int status = CL_SUCCESS;
    *program = clCreateProgramWithSource(lesson->context, 2, parts, NULL, &status);
    runtime_check(status, "clCreateProgramWithSource");
    if (!options)
        options = "";
    size_t size = strlen(options) + 16;
    char *all = host_alloc(size, 1);
    snprintf(all, size, "%s%s", strstr(options, "-cl-std=") ? "" : "-cl-std=CL1.2 ", options);
    status = clBuildProgram(*program, 1, &lesson->device, all, NULL, NULL);
    free(all);
    return status;
}

static cl_int build(const Lesson *lesson, const char *path, const char *options,
                    cl_program *program)
{
    /* #line makes build logs and simulators name the file instead of a temporary one. It takes the
     * place of a tangled file's opening comment: an added line would make Oclgrind misquote. */
    char *source = host_read_file(path, NULL);
    bool has_comment = strncmp(source, "//", 2) == 0;
    size_t size = strlen(path) + 16;
    char *place = host_alloc(size, 1);
    if (has_comment)
        snprintf(place, size, "#line 2 \"%s\"", path);
    const char *parts[] = {place, has_comment ? source + strcspn(source, "\n") : source};
    cl_int status = build_parts(lesson, parts, options, program);
    free(source);
    free(place);
    return status;
}

static void print_build_log(cl_program program, cl_device_id device)
{
    size_t size = 0;
    RUNTIME_CHECK(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size));
    char *log = host_alloc(size + 1, 1);
    RUNTIME_CHECK(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, log, NULL));
    fprintf(stderr, "%s\n", log);
    free(log);
}

cl_program lesson_build(const Lesson *lesson, const char *path, const char *options)
{
    cl_program program = NULL;
    cl_int status = build(lesson, path, options, &program);
    if (status == CL_BUILD_PROGRAM_FAILURE || status == CL_INVALID_BUILD_OPTIONS)
        print_build_log(program, lesson->device);
    runtime_check(status, "clBuildProgram");
    return program;
}

cl_program lesson_build_with_images(const Lesson *lesson, const char *path)
{
    char *version = lesson_device_text(lesson->device, CL_DEVICE_VERSION);
    bool has_3 = strncmp(version, "OpenCL 3.", 9) == 0;
    free(version);
    return lesson_build(lesson, path, has_3 ? "-cl-std=CL3.0" : NULL);
}

cl_program lesson_try_build(const Lesson *lesson, const char *path, const char *options)
{
    cl_program program = NULL;
    cl_int status = build(lesson, path, options, &program);
    if (status == CL_SUCCESS)
        return program;
    if (status != CL_BUILD_PROGRAM_FAILURE && status != CL_INVALID_BUILD_OPTIONS)
        runtime_check(status, "clBuildProgram");
    RUNTIME_CHECK(clReleaseProgram(program));
    return NULL;
}

bool lesson_can_build(const Lesson *lesson, const char *source, const char *options)
{
    cl_program program = NULL;
    cl_int status = build_parts(lesson, (const char *[]){source, "\n"}, options, &program);
    RUNTIME_CHECK(clReleaseProgram(program));
    return status == CL_SUCCESS;
}

void lesson_require_long_loops(const Lesson *lesson)
{
    enum { ROUNDS = 70000 };
    static const char source[] =
        "kernel void loop(volatile global uint *n) { uint i = 0; while (i < *n) i++; *n = i; }";
    static cl_device_id trusted;
    if (lesson->is_simulator || lesson->device == trusted)
        return;
    cl_program program = NULL;
    runtime_check(build_parts(lesson, (const char *[]){source, "\n"}, NULL, &program),
                  "clBuildProgram");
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
        lesson_skip("this driver ends every loop after %u rounds", rounds);
    trusted = lesson->device;
}

cl_program lesson_build_for_group(const Lesson *lesson, const char *path, const char *options,
                                  size_t *group)
{
    while (*group > lesson_device_number(lesson->device, CL_DEVICE_MAX_WORK_GROUP_SIZE))
        *group /= 2;
    for (;; *group /= 2) {
        char all[1024];
        snprintf(all, sizeof all, "-DGROUP=%zu %s", *group, options ? options : "");
        cl_program program = lesson_build(lesson, path, all);
        cl_kernel kernels[64];
        cl_uint count = 0;
        RUNTIME_CHECK(clCreateKernelsInProgram(program, COUNT_OF(kernels), kernels, &count));
        size_t allowed = *group;
        for (cl_uint k = 0; k < count; k++) {
            allowed = lesson_group_size(lesson, kernels[k], allowed);
            RUNTIME_CHECK(clReleaseKernel(kernels[k]));
        }
        if (allowed == *group)
            return program;
        RUNTIME_CHECK(clReleaseProgram(program));
    }
}

static void note_use(cl_kernel kernel, bool is_launch)
{
    char name[256] = "";
    clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
    runtime_note_use(name, is_launch);
}

cl_kernel lesson_prepare(cl_kernel kernel)
{
    note_use(kernel, false);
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
    note_use(kernel, true);
    return lesson_event_ms(event);
}

void lesson_launch(const Lesson *lesson, cl_kernel kernel, size_t groups, size_t group, double *ms)
{
    size_t global = groups * group;
    note_use(kernel, true);
    if (ms)
        *ms += lesson_run(lesson, kernel, 1, &global, &group);
    else
        RUNTIME_CHECK(
            clEnqueueNDRangeKernel(lesson->queue, kernel, 1, NULL, &global, &group, 0, NULL, NULL));
}
