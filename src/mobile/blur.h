// Tangled from the chapter "mobile"; edit it there.
#ifndef MOBILE_BLUR_H
#define MOBILE_BLUR_H

#include "lesson.h"
#include <dlfcn.h>

#define COLUMN(x) (above[x] + row[x] + below[x])
#define MEAN(l, x, r) ((COLUMN(l) + COLUMN(x) + COLUMN(r) + 4) / 9)

static void blur_in_c(const uint8_t *restrict in, uint8_t *restrict out,
                      int width, int height)
{
    int last = width - 1;
    for (int y = 0; y < height; y++, in += width, out += width) {
        const uint8_t *row = in, *above = y > 0 ? in - width : in;
        const uint8_t *below = y < height - 1 ? in + width : in;
        out[0] = MEAN(0, 0, last > 0);
        for (int x = 1; x < last; x++)
            out[x] = MEAN(x - 1, x, x + 1);
        out[last] = MEAN(last - (last > 0), last, last);
    }
}

#define EACH_CALL(X)                                                   \
    X(clGetPlatformIDs) X(clGetDeviceIDs) X(clGetDeviceInfo)           \
    X(clCreateContext) X(clCreateCommandQueue) X(clCreateBuffer)       \
    X(clCreateProgramWithSource) X(clCreateProgramWithBinary)          \
    X(clBuildProgram) X(clGetProgramInfo) X(clGetProgramBuildInfo)     \
    X(clCreateKernel) X(clGetKernelWorkGroupInfo) X(clSetKernelArg)    \
    X(clEnqueueWriteBuffer) X(clEnqueueNDRangeKernel)                  \
    X(clEnqueueReadBuffer) X(clReleaseMemObject) X(clReleaseKernel)    \
    X(clReleaseProgram) X(clReleaseCommandQueue) X(clReleaseContext)

#define DECLARE(name) __typeof__(name) *name;
typedef struct {
    EACH_CALL(DECLARE)
} Api;
static Api api;

#ifdef __LP64__
#define LIB "/lib64/"
#else
#define LIB "/lib/"
#endif

static const char *const places[] = {
    NULL,             // already loaded, as under Oclgrind
    "libOpenCL.so.1", // desktop Linux
    "libOpenCL.so",   // Android and OpenHarmony
    "libGLES_mali.so",
    "libPVROCL.so",
    "libOpenCL-pixel.so",
    "libhvgr_v200.so",
    "libEGL_impl.so",
    "/vendor" LIB "libOpenCL.so",
    "/system/vendor" LIB "libOpenCL.so",
    "/vendor" LIB "egl/libGLES_mali.so",
    "/vendor" LIB "chipsetsdk/libGLES_mali.so", // OpenHarmony
    "/vendor" LIB "chipsetsdk/libhvgr_v200.so",
    "/vendor" LIB "passthrough/libhvgr_v200.so",
    "/system" LIB "libGLES_mali.so",
    "/System/Library/Frameworks/OpenCL.framework/OpenCL", // macOS
};

static cl_ulong number(cl_device_id device, cl_device_info property)
{
    cl_ulong value = 0; // little-endian, so any width fits
    api.clGetDeviceInfo(device, property, sizeof value, &value, NULL);
    return value;
}

static char *device_text(cl_device_id device, cl_device_info property)
{
    size_t size = 0;
    api.clGetDeviceInfo(device, property, 0, NULL, &size);
    char *text = host_alloc(size + 1, 1);
    api.clGetDeviceInfo(device, property, size, text, NULL);
    return text;
}

static cl_device_id choose_device(void)
{
    cl_platform_id platforms[16];
    cl_device_id devices[16 * 16];
    cl_uint platform_count = 0, count = 0, found = 0;
    if (api.clGetPlatformIDs(16, platforms, &platform_count))
        return NULL;
    for (cl_uint p = 0; p < platform_count && p < 16; p++)
        if (api.clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, 16,
                               devices + count, &found) == CL_SUCCESS)
            count += found < 16 ? found : 16;
    const char *wanted = getenv("CLBOOK_DEVICE");
    cl_uint index = wanted ? host_parse_number(wanted, 0, 255) : 256;
    if (index < count)
        return devices[index];
    for (cl_uint d = 0; d < count; d++)
        if (number(devices[d], CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU)
            return devices[d];
    return count > 0 ? devices[0] : NULL;
}

static void describe(cl_device_id device)
{
    char *name = device_text(device, CL_DEVICE_NAME);
    char *version = device_text(device, CL_DEVICE_VERSION);
    char *extensions = device_text(device, CL_DEVICE_EXTENSIONS);
    bool shared = number(device, CL_DEVICE_HOST_UNIFIED_MEMORY);
    printf("    %.56s, %.10s\n", name, version);
    printf("    compute units: %u, work-group limit: %u\n",
           (unsigned)number(device, CL_DEVICE_MAX_COMPUTE_UNITS),
           (unsigned)number(device, CL_DEVICE_MAX_WORK_GROUP_SIZE));
    printf("    images: %s, cl_khr_fp16: %s, host's memory: %s\n",
           number(device, CL_DEVICE_IMAGE_SUPPORT) ? "yes" : "no",
           strstr(extensions, "cl_khr_fp16") ? "yes" : "no",
           shared ? "yes" : "no");
    free(extensions);
    free(version);
    free(name);
}

static const char *try_place(const char *place, cl_device_id *device)
{
    void *library = dlopen(place, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        return dlerror();
    void (*enable)(void) = dlsym(library, "enableOpenCL");
    void *(*hand_out)(const char *) =
        dlsym(library, "loadOpenCLPointer");
    if (enable)
        enable();
#define LOAD(name)                                                     \
    api.name = hand_out ? hand_out(#name) : dlsym(library, #name);     \
    if (!api.name) {                                                   \
        if (!enable)                                                   \
            dlclose(library);                                          \
        return "has no " #name;                                        \
    }
    EACH_CALL(LOAD)
    *device = choose_device();
    return *device ? NULL : "loaded, but has no device";
}

static cl_device_id find_device(bool verbose)
{
    cl_device_id device = NULL;
    for (size_t i = 0; i < COUNT_OF(places) && !device; i++) {
        const char *name = places[i] ? places[i] : "(this program)";
        const char *reason = try_place(places[i], &device);
        size_t length = strlen(name);
        if (reason && strncmp(reason, name, length) == 0)
            reason += length + strspn(reason + length, ": ");
        if (verbose)
            printf("%s\n", name);
        if (verbose && reason)
            printf("    %s\n", reason);
    }
    if (verbose && device)
        describe(device);
    return device;
}

enum { MAX_SIDE = 2048 };

typedef struct {
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
    cl_program program;
    cl_kernel kernel;
    cl_mem in, out;
    size_t group;
    bool cached;
} Offload;

#define TRY(call, ...) succeeded(#call, api.call(__VA_ARGS__))
#define MAKE(object, call, ...)                                        \
    ((object) = api.call(__VA_ARGS__, &status),                        \
     succeeded(#call, status))

static bool succeeded(const char *call, cl_int status)
{
    if (status != CL_SUCCESS)
        printf("%s failed: OpenCL error %d\n", call, status);
    return status == CL_SUCCESS;
}

static uint64_t hash(uint64_t state, const void *data, size_t size)
{
    for (const unsigned char *byte = data; size > 0; size--)
        state = (state ^ *byte++) * 0x100000001b3;
    return state;
}

static uint64_t cache_key(cl_device_id device, const char *source,
                          const char *options)
{
    char *name = device_text(device, CL_DEVICE_NAME);
    char *driver = device_text(device, CL_DRIVER_VERSION);
    const char *parts[] = {name, driver, source, options};
    uint64_t key = 0xcbf29ce484222325;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        key = hash(key, parts[i], strlen(parts[i]) + 1);
    free(driver);
    free(name);
    return key;
}

static void cache_save(cl_program program, const char *path,
                       uint64_t key)
{
    size_t size = 0;
    api.clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size,
                         &size, NULL);
    unsigned char *binary = host_alloc(size, 1);
    cl_int status = api.clGetProgramInfo(program, CL_PROGRAM_BINARIES,
                                         sizeof binary, &binary, NULL);
    FILE *file = size && !status ? fopen(path, "wb") : NULL;
    if (file) {
        uint64_t seal = hash(key, binary, size);
        fwrite(&seal, sizeof seal, 1, file);
        fwrite(binary, 1, size, file);
        fclose(file);
    }
    free(binary);
}

static cl_program cache_load(const Offload *gpu, const char *path,
                             uint64_t key)
{
    size_t size = 0;
    char *file = host_try_read_file(path, &size);
    cl_program program = NULL;
    if (file && size > sizeof key) {
        const unsigned char *binary = (void *)(file + sizeof key);
        size -= sizeof key;
        uint64_t seal = hash(key, binary, size);
        if (memcmp(file, &seal, sizeof seal) == 0)
            program = api.clCreateProgramWithBinary(
                gpu->context, 1, &gpu->device, &size, &binary, NULL,
                NULL);
    }
    free(file);
    return program;
}

#define OPTIONS "-cl-std=CL1.2"

static bool compile(Offload *gpu, const char *source)
{
    cl_int status;
    if (!MAKE(gpu->program, clCreateProgramWithSource, gpu->context, 1,
              &source, NULL))
        return false;
    if (TRY(clBuildProgram, gpu->program, 0, NULL, OPTIONS, NULL, NULL))
        return true;
    size_t size = 0;
    api.clGetProgramBuildInfo(gpu->program, gpu->device,
                              CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = host_alloc(size + 1, 1);
    api.clGetProgramBuildInfo(gpu->program, gpu->device,
                              CL_PROGRAM_BUILD_LOG, size, log, NULL);
    fputs(log, stdout);
    free(log);
    return false;
}

static bool build(Offload *gpu, const char *source, const char *path)
{
    if (!path)
        return compile(gpu, source);
    uint64_t key = cache_key(gpu->device, source, OPTIONS);
    gpu->program = cache_load(gpu, path, key);
    gpu->cached = gpu->program && TRY(clBuildProgram, gpu->program, 0,
                                      NULL, OPTIONS, NULL, NULL);
    if (gpu->cached)
        return true;
    if (gpu->program)
        TRY(clReleaseProgram, gpu->program);
    if (!compile(gpu, source))
        return false;
    cache_save(gpu->program, path, key);
    return true;
}

static bool offload_open(Offload *gpu, const char *cache_path)
{
    char *source = host_read_file("kernels/mobile/blur.cl", NULL);
    size_t bytes = (size_t)MAX_SIDE * MAX_SIDE;
    cl_int status;
    bool ready =
        MAKE(gpu->context, clCreateContext, NULL, 1, &gpu->device, NULL,
             NULL) &&
        MAKE(gpu->queue, clCreateCommandQueue, gpu->context,
             gpu->device, 0) &&
        MAKE(gpu->in, clCreateBuffer, gpu->context, CL_MEM_READ_ONLY,
             bytes, NULL) &&
        MAKE(gpu->out, clCreateBuffer, gpu->context, CL_MEM_WRITE_ONLY,
             bytes, NULL) &&
        build(gpu, source, cache_path) &&
        MAKE(gpu->kernel, clCreateKernel, gpu->program, "blur") &&
        TRY(clSetKernelArg, gpu->kernel, 0, sizeof(cl_mem), &gpu->in) &&
        TRY(clSetKernelArg, gpu->kernel, 1, sizeof(cl_mem),
            &gpu->out) &&
        TRY(clGetKernelWorkGroupInfo, gpu->kernel, gpu->device,
            CL_KERNEL_WORK_GROUP_SIZE, sizeof(size_t), &gpu->group,
            NULL);
    if (gpu->group > 64)
        gpu->group = 64;
    free(source);
    return ready;
}

static void offload_close(Offload *gpu)
{
    if (gpu->kernel)
        TRY(clReleaseKernel, gpu->kernel);
    if (gpu->program)
        TRY(clReleaseProgram, gpu->program);
    if (gpu->out)
        TRY(clReleaseMemObject, gpu->out);
    if (gpu->in)
        TRY(clReleaseMemObject, gpu->in);
    if (gpu->queue)
        TRY(clReleaseCommandQueue, gpu->queue);
    if (gpu->context)
        TRY(clReleaseContext, gpu->context);
    *gpu = (Offload){0};
}

static bool offload_blur(Offload *gpu, const uint8_t *in, uint8_t *out,
                         cl_int width, cl_int height)
{
    size_t bytes = (size_t)width * height;
    size_t local[] = {gpu->group, 1};
    size_t global[] = {round_up(width, gpu->group), height};
    return TRY(clEnqueueWriteBuffer, gpu->queue, gpu->in, CL_TRUE, 0,
               bytes, in, 0, NULL, NULL) &&
           TRY(clSetKernelArg, gpu->kernel, 2, sizeof width, &width) &&
           TRY(clSetKernelArg, gpu->kernel, 3, sizeof height,
               &height) &&
           TRY(clEnqueueNDRangeKernel, gpu->queue, gpu->kernel, 2, NULL,
               global, local, 0, NULL, NULL) &&
           TRY(clEnqueueReadBuffer, gpu->queue, gpu->out, CL_TRUE, 0,
               bytes, out, 0, NULL, NULL);
}

static void blur(Offload *gpu, const uint8_t *in, uint8_t *out,
                 int width, int height)
{
    if (gpu->device && offload_blur(gpu, in, out, width, height))
        return;
    offload_close(gpu);
    blur_in_c(in, out, width, height);
}

#endif
