/* The harness's device, its programs and kernels, and one launch as OpenCL calls. */
#include "harness_internal.h"
#include "opencl_internal.h"

#include <stdarg.h>

Harness *harness_open(const char *path, const char *options)
{
    Harness *h = host_alloc(1, sizeof *h);
    h->cl = lesson_open();
    h->state = host_alloc(1, sizeof *h->state);
    h->state->group_limit = runtime_group_limit(&h->cl);
    harness_use(h, path, options);
    return h;
}

Harness *harness_grade(int argc, char **argv, const char *options)
{
    if (argc != 2)
        lesson_fail("usage: %s ANSWER.cl", argv[0]);
    Harness *h = harness_open(argv[1], options);
    harness_names_kernels = false;
    h->state->rival = h->cl.is_simulator ? NULL : getenv("CLBOOK_SOLUTION");
    return h;
}

static void copy_text(char *to, size_t room, const char *text)
{
    if ((size_t)snprintf(to, room, "%s", text ? text : "") >= room)
        lesson_fail("more than %zu bytes in \"%.40s…\"", room - 1, text);
}

void harness_use(Harness *h, const char *path, const char *options)
{
    copy_text(h->state->path, sizeof h->state->path, path);
    harness_build(h, "%s", options ? options : "");
}

void harness_build(Harness *h, const char *format, ...)
{
    char options[HARNESS_TEXT_BYTES + 1] = ""; /* one too many, for copy_text to refuse */
    va_list arguments;
    va_start(arguments, format);
    if (format)
        vsnprintf(options, sizeof options, format, arguments);
    va_end(arguments);
    copy_text(h->state->options, sizeof h->state->options, options);
    h->state->given = NULL;
}

void harness_use_program(Harness *h, cl_program program)
{
    h->state->given = harness_own(h, program, OWNED_PROGRAM);
}

void harness_require_local(const Harness *h, size_t bytes)
{
    if (lesson_device_number(h->cl.device, CL_DEVICE_LOCAL_MEM_SIZE) < bytes)
        lesson_skip_device("needs %zu KiB of local memory", divide_up(bytes, 1024));
}

void harness_require_ptx(const Harness *h, int version, bool or_later)
{
    int has = lesson_ptx_version(h->cl.device);
    if (or_later ? has < version : has != version)
        lesson_skip_device("needs an NVIDIA GPU of compute capability %d.%d%s", version / 10,
                           version % 10, or_later ? " or later" : "");
}

void harness_require_simulator(const Harness *h)
{
    if (!h->cl.is_simulator)
        lesson_skip_device("run this program on the simulator, or under Oclgrind");
}

/* Images are optional in OpenCL 3.0, and some of its drivers offer them only in that language. */
void harness_require_images(Harness *h)
{
    if (!lesson_device_number(h->cl.device, CL_DEVICE_IMAGE_SUPPORT))
        lesson_skip_device("this device has no images");
    char *version = lesson_device_text(h->cl.device, CL_DEVICE_VERSION);
    h->state->wants_images = strncmp(version, "OpenCL 3.", 9) == 0;
    free(version);
}

/* Finds, or adds, the entry of a kernel of `program`; or, if that is NULL, of a program. */
static Built *entry(HarnessState *state, cl_program program, const char *key)
{
    for (Built *old = state->built; old; old = old->next)
        if ((old->kernel ? old->program : NULL) == program && strcmp(old->key, key) == 0)
            return old;
    size_t size = strlen(key) + 1;
    Built *built = host_alloc(sizeof *built + size, 1);
    memcpy(built->key, key, size);
    built->program = program;
    built->next = state->built;
    return state->built = built;
}

static cl_program program_of_file(Harness *h)
{
    HarnessState *state = h->state;
    bool wants_3 = state->wants_images && !strstr(state->options, "-cl-std=");
    char key[sizeof state->path + sizeof state->options + 32];
    snprintf(key, sizeof key, "%s\n%s%s", state->path, wants_3 ? "-cl-std=CL3.0 " : "",
             state->options);
    Built *program = entry(state, NULL, key);
    if (!program->program)
        program->program = lesson_build(&h->cl, state->path, key + strlen(state->path) + 1);
    return program->program;
}

cl_kernel harness_kernel(Harness *h, const char *name)
{
    cl_program program = h->state->given ? h->state->given : program_of_file(h);
    Built *kernel = entry(h->state, program, name);
    if (!kernel->kernel)
        kernel->kernel = lesson_kernel(program, name);
    return kernel->kernel;
}

int harness_close(Harness *h)
{
    HarnessState *state = h->state;
    harness_release(h, 0);
    for (Built *next = NULL; state->built; state->built = next) {
        next = state->built->next;
        if (state->built->kernel)
            RUNTIME_CHECK(clReleaseKernel(state->built->kernel));
        else
            RUNTIME_CHECK(clReleaseProgram(state->built->program));
        free(state->built);
    }
    lesson_close(&h->cl);
    free(state->owned);
    free(state);
    free(h);
    return 0;
}

static void set_arguments(const Launch *launch, const Buffers *buffers, cl_kernel kernel)
{
    cl_uint wanted = 0, count = 0;
    while (wanted < LAUNCH_MAX_ARGS && launch->args[wanted].role)
        wanted++;
    RUNTIME_CHECK(clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL));
    if (count != wanted)
        runtime_reject("parameters", launch->kernel, 0, wanted, count, wanted);
    for (cl_uint i = 0; i < wanted; i++) {
        const Arg *arg = &launch->args[i];
        if (arg->role == ARG_SET)
            continue;
        if (!buffers && arg->role >= ARG_IN)
            lesson_fail("%s: only CHECK makes a buffer for %s", launch->kernel, arg->name);
        cl_mem memory = buffers_find(buffers, arg);
        cl_int status = memory ? clSetKernelArg(kernel, i, sizeof(cl_mem), &memory)
                               : clSetKernelArg(kernel, i, arg->count * arg->size, arg->data);
        if (status != CL_SUCCESS)
            runtime_reject("parameter", launch->kernel, i + 1, wanted, 0, 0);
    }
}

/* NVIDIA's driver names 256 as the limit even of a kernel that it has compiled for more. */
static bool allows(const Lesson *cl, cl_kernel kernel, size_t items)
{
    size_t limit = 0, required[3] = {0};
    RUNTIME_CHECK(clGetKernelWorkGroupInfo(kernel, cl->device, CL_KERNEL_WORK_GROUP_SIZE,
                                           sizeof limit, &limit, NULL));
    if (items <= limit)
        return true;
    RUNTIME_CHECK(clGetKernelWorkGroupInfo(kernel, cl->device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                                           sizeof required, required, NULL));
    return items == required[0] * required[1] * required[2] && lesson_ptx_version(cl->device);
}

static void check_group(const Lesson *cl, const Launch *launch, cl_kernel kernel)
{
    size_t sides[16] = {0}, items = 1;
    RUNTIME_CHECK(
        clGetDeviceInfo(cl->device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof sides, sides, NULL));
    bool fits = true;
    for (int d = 0; d < 3 && launch->group[d]; d++) {
        items *= launch->group[d];
        fits &= launch->group[d] <= sides[d];
    }
    if (launch->group[1] > 1)
        runtime_require_square_groups();
    if (!fits || !allows(cl, kernel, items))
        lesson_skip_device("this device cannot run %s in groups of %zu work-items", launch->kernel,
                           items);
}

double harness_launch(Harness *h, const Launch *launch, const Buffers *buffers, bool waits)
{
    cl_kernel kernel = harness_kernel(h, launch->kernel);
    check_group(&h->cl, launch, kernel);
    set_arguments(launch, buffers, kernel);
    const size_t *group = launch->group[0] ? launch->group : NULL;
    size_t range[3] = {0};
    cl_uint dimensions = 0;
    do
        range[dimensions] = round_up(launch->range[dimensions],
                                     launch->group[dimensions] ? launch->group[dimensions] : 1);
    while (++dimensions < COUNT_OF(range) && launch->range[dimensions]);
    if (waits)
        return lesson_run(&h->cl, kernel, dimensions, range, group);
    RUNTIME_CHECK(
        clEnqueueNDRangeKernel(h->cl.queue, kernel, dimensions, NULL, range, group, 0, NULL, NULL));
    runtime_note_use(launch->kernel, true);
    return 0;
}

double harness_run(Harness *h, const Launch *launch, bool waits)
{
    return harness_launch(h, launch, NULL, waits);
}
