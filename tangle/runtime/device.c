/* Finding, choosing and opening a device. The probe uses the same choice as the lessons. */
#define _GNU_SOURCE
#include "opencl_internal.h"

#include <ctype.h>
#ifdef __linux__
#include <sched.h>
#include <unistd.h>
#endif

enum { MAX_PLATFORMS = 32, PLATFORM_NOT_FOUND = -1001 };

int lesson_list_devices(cl_device_id devices[LESSON_MAX_DEVICES])
{
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint platform_count = 0;
    cl_int status = clGetPlatformIDs(MAX_PLATFORMS, platforms, &platform_count);
    if (status == PLATFORM_NOT_FOUND)
        return 0;
    runtime_check(status, "clGetPlatformIDs");

    cl_uint count = 0;
    for (cl_uint p = 0; p < platform_count && p < MAX_PLATFORMS; p++) {
        cl_uint room = LESSON_MAX_DEVICES - count;
        cl_uint found = 0;
        /* A driver whose hardware is absent must not hide the platforms after it. */
        if (clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, room, devices + count, &found) ==
            CL_SUCCESS)
            count += found < room ? found : room;
    }
    return (int)count;
}

cl_ulong lesson_device_number(cl_device_id device, cl_device_info property)
{
    Calls c = {.cl.device = device};
    cl_ulong number = calls_device_number(&c, property);
    runtime_check(c.status, "clGetDeviceInfo");
    return number;
}

char *lesson_device_text(cl_device_id device, cl_device_info property)
{
    size_t size = 0;
    RUNTIME_CHECK(clGetDeviceInfo(device, property, 0, NULL, &size));
    char *text = host_alloc(size + 1, 1);
    RUNTIME_CHECK(clGetDeviceInfo(device, property, size, text, NULL));
    return text;
}

bool lesson_has_extension(cl_device_id device, const char *name)
{
    char *list = lesson_device_text(device, CL_DEVICE_EXTENSIONS);
    size_t length = strlen(name);
    bool found = false;
    for (const char *at = list; *at && !found; at += strspn(at, " ")) {
        size_t word = strcspn(at, " ");
        found = word == length && memcmp(at, name, length) == 0;
        at += word;
    }
    free(list);
    return found;
}

static bool same_start(const char *text, const char *start)
{
    for (; *start; text++, start++)
        if (tolower((unsigned char)*text) != tolower((unsigned char)*start))
            return false;
    return true;
}

static bool name_holds(cl_device_id device, const char *part)
{
    char *name = lesson_device_text(device, CL_DEVICE_NAME);
    bool found = false;
    for (const char *at = name; *at && !found; at++)
        found = same_start(at, part);
    free(name);
    return found;
}

static bool has_type(cl_device_id device, cl_device_type type)
{
    return (lesson_device_number(device, CL_DEVICE_TYPE) & type) != 0;
}

static bool is_our_simulator(cl_device_id device)
{
    return name_holds(device, "clbook simulator");
}

bool lesson_is_usable(cl_device_id device)
{
    char version[256] = "";
    clGetDeviceInfo(device, CL_DEVICE_OPENCL_C_VERSION, sizeof version - 1, version, NULL);
    return strncmp(version, "OpenCL C 1.2", strlen("OpenCL C 1.2")) >= 0;
}

int lesson_ptx_version(cl_device_id device)
{
    enum { MAJOR_NV = 0x4000, MINOR_NV = 0x4001 };
    cl_platform_id platform = NULL;
    char name[256] = "";
    if (clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL) ||
        clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof name - 1, name, NULL) ||
        strcmp(name, "NVIDIA CUDA") != 0)
        return 0;
    Calls c = {.cl.device = device};
    return (int)(10 * calls_device_number(&c, MAJOR_NV) + calls_device_number(&c, MINOR_NV));
}

cl_int runtime_describe_device(Lesson *lesson)
{
    Calls c = {.cl = *lesson};
    char name[1024] = "";
    clGetDeviceInfo(lesson->device, CL_DEVICE_NAME, sizeof name - 1, name, NULL);
    lesson->is_simulator = strstr(name, "Oclgrind") || strstr(name, "clbook simulator");
    lesson->is_gpu =
        (calls_device_number(&c, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU) && !lesson->is_simulator;
    return c.status ? c.status
                    : clGetDeviceInfo(lesson->device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id),
                                      &lesson->platform, NULL);
}

static bool matches(cl_device_id device, const char *wanted)
{
    if (strlen(wanted) == 3 && same_start(wanted, "gpu"))
        return has_type(device, CL_DEVICE_TYPE_GPU);
    if (strlen(wanted) == 3 && same_start(wanted, "cpu"))
        return has_type(device, CL_DEVICE_TYPE_CPU);
    return name_holds(device, wanted);
}

static int preference(cl_device_id device)
{
    if (is_our_simulator(device) || !lesson_is_usable(device))
        return is_our_simulator(device) ? -2 : -1;
    if (!has_type(device, CL_DEVICE_TYPE_GPU))
        return 0;
    return lesson_device_number(device, CL_DEVICE_HOST_UNIFIED_MEMORY) ? 1 : 2;
}

int lesson_choose_device(const cl_device_id *devices, int count, const char *wanted)
{
    if (!wanted)
        wanted = "";
    /* One or two digits are an index; more, like 4090, are part of a name. */
    size_t digits = strspn(wanted, "0123456789");
    if (digits > 0 && digits <= 2 && !wanted[digits]) {
        long index = strtol(wanted, NULL, 10);
        return index < count ? (int)index : -1;
    }
    int best = -1;
    for (int i = 0; i < count; i++)
        if (matches(devices[i], wanted) &&
            (best < 0 || preference(devices[i]) > preference(devices[best])))
            best = i;
    return best;
}

/* PoCL's threads sleep between launches, and unless pinned often wake on one core, which doubles a
 * time. It pins them to the first cores, so that is only for a process that may use them all. */
static void pin_pocl_threads(void)
{
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0 &&
        CPU_COUNT(&allowed) == sysconf(_SC_NPROCESSORS_ONLN))
        setenv("POCL_AFFINITY", "1", 0);
#endif
}

Lesson lesson_open(void)
{
    /* Keeps printed lines in order with errors, and keeps them if the driver crashes. */
    fflush(stdout);
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);

    pin_pocl_threads();
    cl_device_id devices[LESSON_MAX_DEVICES];
    int count = lesson_list_devices(devices);
    if (count == 0)
        lesson_fail("no OpenCL device: install a driver, such as PoCL");
    const char *wanted = getenv("CLBOOK_DEVICE");
    int index = lesson_choose_device(devices, count, wanted);
    if (index < 0)
        lesson_fail("no OpenCL device matches CLBOOK_DEVICE=%s", wanted);

    if (!lesson_is_usable(devices[index]))
        lesson_fail("this device cannot build OpenCL C 1.2; install another driver, such as PoCL");

    Lesson lesson = {.device = devices[index]};
    runtime_check(runtime_describe_device(&lesson), "clGetDeviceInfo");
    size_t sides[16] = {0};
    RUNTIME_CHECK(
        clGetDeviceInfo(lesson.device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof sides, sides, NULL));
    runtime_groups_are_flat = sides[1] == 1;
    cl_int status = CL_SUCCESS;
    lesson.context = clCreateContext(NULL, 1, &lesson.device, NULL, NULL, &status);
    runtime_check(status, "clCreateContext");
    lesson.queue =
        clCreateCommandQueue(lesson.context, lesson.device, CL_QUEUE_PROFILING_ENABLE, &status);
    runtime_check(status, "clCreateCommandQueue");
    return lesson;
}

void lesson_close(Lesson *lesson)
{
    RUNTIME_CHECK(clFinish(lesson->queue));
    RUNTIME_CHECK(clReleaseCommandQueue(lesson->queue));
    RUNTIME_CHECK(clReleaseContext(lesson->context));
}

size_t lesson_size(const Lesson *lesson, size_t on_simulator, size_t on_cpu, size_t on_gpu)
{
    if (lesson->is_simulator)
        return on_simulator;
    return lesson->is_gpu ? on_gpu : on_cpu;
}

size_t lesson_fit(const Lesson *lesson, size_t count, size_t element_bytes)
{
    cl_ulong largest = lesson_device_number(lesson->device, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    cl_ulong share = lesson_device_number(lesson->device, CL_DEVICE_GLOBAL_MEM_SIZE) / 8;
    while (count > (largest < share ? largest : share) / element_bytes)
        count /= 2;
    return count;
}
