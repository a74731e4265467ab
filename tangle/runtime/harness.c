/* Turns the harness's launches into OpenCL calls. */
#include "harness_internal.h"
#include "opencl_internal.h"

/* A real device does not notice an overrun, so its buffers end with bytes that must not change.
 * A simulator notices the very first, so there they are exactly as long as they should be. */
enum { GUARD_BYTES = 8192, MAX_BUFFERS = 32, MAX_LAUNCHES = 8 };

typedef struct {
    const Arg *arg; /* that says what it must hold in the end */
    const Launch *launch;
    cl_mem memory;
    size_t guard;
} Buffer;

typedef struct {
    Harness *h;
    Buffer buffers[MAX_BUFFERS];
    int buffer_count;
    cl_kernel kernels[MAX_LAUNCHES];
    int kernel_count;
} Setup;

Harness *harness_open(const char *path, const char *options)
{
    Harness *h = host_alloc(1, sizeof *h);
    h->cl = lesson_open();
    h->path = path;
    h->group_limit = runtime_group_limit(&h->cl);
    harness_build(h, options);
    return h;
}

Harness *harness_grade(int argc, char **argv, const char *options)
{
    if (argc != 2)
        lesson_fail("usage: %s ANSWER.cl", argv[0]);
    return harness_open(argv[1], options);
}

void harness_build(Harness *h, const char *options)
{
    if (h->program)
        RUNTIME_CHECK(clReleaseProgram(h->program));
    h->program = NULL;
    snprintf(h->options, sizeof h->options, "%s", options ? options : "");
}

/* Images are optional in OpenCL 3.0, and some of its drivers offer them only in that language. */
static cl_program build_for(const Harness *h, const Launch *launch)
{
    bool has_image = false;
    for (int i = 0; i < LAUNCH_MAX_ARGS; i++)
        has_image |= launch->args[i].width > 0;
    if (has_image && !lesson_device_number(h->cl.device, CL_DEVICE_IMAGE_SUPPORT))
        lesson_skip("this device has no images");
    char *version = lesson_device_text(h->cl.device, CL_DEVICE_VERSION), all[2 * sizeof h->options];
    bool wants_3 =
        has_image && strncmp(version, "OpenCL 3.", 9) == 0 && !strstr(h->options, "-cl-std=");
    free(version);
    snprintf(all, sizeof all, "%s%s", wants_3 ? "-cl-std=CL3.0 " : "", h->options);
    return lesson_build(&h->cl, h->path, all);
}

const Lesson *harness_lesson(const Harness *h)
{
    return &h->cl;
}

int harness_close(Harness *h)
{
    harness_build(h, NULL);
    lesson_close(&h->cl);
    harness_free_arrays(h);
    free(h);
    return 0;
}

static cl_mem new_image(const Lesson *cl, const Arg *arg, void *pixels)
{
    cl_image_format format = {CL_RGBA, arg->kind == OF_REAL ? CL_FLOAT : CL_UNORM_INT8};
    cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, arg->width,
                           .image_height = arg->count / 4 / arg->width};
    cl_mem_flags access = arg->role == ARG_IN ? CL_MEM_READ_ONLY : CL_MEM_WRITE_ONLY;
    cl_int status = CL_SUCCESS;
    cl_mem image =
        clCreateImage(cl->context, access | CL_MEM_COPY_HOST_PTR, &format, &shape, pixels, &status);
    runtime_check(status, "clCreateImage");
    return image;
}

/* An output is left unset on a simulator, which then finds a kernel that reads it. */
static cl_mem new_memory(const Lesson *cl, const Arg *arg, size_t guard, bool is_only_read)
{
    uint8_t *bytes = harness_fill(arg, guard);
    bool stays_unset = cl->is_simulator && !arg->data && (arg->kind == OF_REAL || !arg->want);
    cl_mem_flags flags = (is_only_read ? CL_MEM_READ_ONLY : CL_MEM_READ_WRITE) |
                         (stays_unset ? 0 : CL_MEM_COPY_HOST_PTR);
    cl_int status = CL_SUCCESS;
    cl_mem memory = arg->width ? new_image(cl, arg, bytes)
                               : clCreateBuffer(cl->context, flags, arg->count * arg->size + guard,
                                                stays_unset ? NULL : bytes, &status);
    runtime_check(status, "clCreateBuffer");
    free(bytes);
    return memory;
}

static cl_mem memory_for(Setup *setup, const Launch *launch, const Arg *arg)
{
    for (Buffer *old = setup->buffers; old < setup->buffers + setup->buffer_count; old++) {
        if (strcmp(old->arg->name, arg->name) != 0)
            continue;
        if (arg->want)
            *old = (Buffer){arg, launch, old->memory, old->guard};
        return old->memory;
    }
    if (setup->buffer_count == MAX_BUFFERS)
        lesson_fail("a check may have up to %d buffers", MAX_BUFFERS);
    const Lesson *cl = &setup->h->cl;
    size_t guard = cl->is_simulator || arg->width ? 0 : GUARD_BYTES;
    cl_mem memory = new_memory(cl, arg, guard, arg->role == ARG_IN && !launch->then);
    setup->buffers[setup->buffer_count++] = (Buffer){arg, launch, memory, guard};
    return memory;
}

static void set_arguments(Setup *setup, const Launch *launch, cl_kernel kernel)
{
    cl_uint wanted = 0, count = 0;
    while (wanted < LAUNCH_MAX_ARGS && launch->args[wanted].role)
        wanted++;
    RUNTIME_CHECK(clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL));
    if (count != wanted)
        runtime_reject("parameters", launch->kernel, 0, wanted, count, wanted);
    for (cl_uint i = 0; i < wanted; i++) {
        const Arg *arg = &launch->args[i];
        cl_mem memory = arg->role >= ARG_IN ? memory_for(setup, launch, arg) : NULL;
        cl_int status = memory ? clSetKernelArg(kernel, i, sizeof(cl_mem), &memory)
                               : clSetKernelArg(kernel, i, arg->count * arg->size, arg->data);
        if (status != CL_SUCCESS)
            runtime_reject("parameter", launch->kernel, i + 1, wanted, 0, 0);
    }
}

static void check_group(const Lesson *cl, const Launch *launch, cl_kernel kernel)
{
    size_t limit = 0, sides[16] = {0}, items = 1;
    RUNTIME_CHECK(clGetKernelWorkGroupInfo(kernel, cl->device, CL_KERNEL_WORK_GROUP_SIZE,
                                           sizeof limit, &limit, NULL));
    RUNTIME_CHECK(
        clGetDeviceInfo(cl->device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof sides, sides, NULL));
    bool fits = true;
    for (int d = 0; d < 3 && launch->group[d]; d++) {
        items *= launch->group[d];
        fits &= launch->group[d] <= sides[d];
    }
    if (!fits || items > limit)
        lesson_skip("this device cannot run %s in groups of %zu work-items", launch->kernel, items);
}

static void set_up(Setup *setup, const Launch *launch)
{
    if (!setup->h->program)
        setup->h->program = build_for(setup->h, launch);
    for (; launch; launch = launch->then) {
        if (setup->kernel_count == MAX_LAUNCHES)
            lesson_fail("a check may have up to %d launches in a row", MAX_LAUNCHES);
        cl_kernel kernel = lesson_kernel(setup->h->program, launch->kernel);
        setup->kernels[setup->kernel_count++] = kernel;
        check_group(&setup->h->cl, launch, kernel);
        set_arguments(setup, launch, kernel);
    }
}

static double run(const Setup *setup, const Launch *launch)
{
    double ms = 0;
    for (const cl_kernel *kernel = setup->kernels; launch; launch = launch->then, kernel++) {
        cl_uint dimensions = launch->range[2] ? 3 : launch->range[1] ? 2 : 1;
        ms += lesson_run(&setup->h->cl, *kernel, dimensions, launch->range,
                         launch->group[0] ? launch->group : NULL);
    }
    return ms;
}

static void compare(const Setup *setup)
{
    const Lesson *cl = &setup->h->cl;
    for (const Buffer *buffer = setup->buffers; buffer < setup->buffers + setup->buffer_count;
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
        harness_compare(buffer->launch, arg, got, buffer->guard);
        runtime_note_check();
        free(got);
    }
}

static void release(Setup *setup)
{
    while (setup->buffer_count > 0)
        RUNTIME_CHECK(clReleaseMemObject(setup->buffers[--setup->buffer_count].memory));
    while (setup->kernel_count > 0)
        RUNTIME_CHECK(clReleaseKernel(setup->kernels[--setup->kernel_count]));
}

void harness_check(Harness *h, const Launch *launch)
{
    harness_time(h, launch, NULL, 0, NULL, NULL);
}

double harness_time(Harness *h, const Launch *launch, const char *name, double work,
                    const char *rate_unit, const char *size)
{
    Setup setup = {.h = h};
    set_up(&setup, launch);
    run(&setup, launch);
    compare(&setup);
    /* A second launch on a simulator would show nothing new, and double its counts. */
    Timing timing = {0};
    while (name && timing_wants_more(&timing))
        timing_add(&timing, h->cl.is_simulator ? 0 : run(&setup, launch));
    if (name)
        report_timing(name, &timing, work, rate_unit, "%s", size);
    release(&setup);
    return name ? timing_median(&timing) : 0;
}
