// Tangled from the chapter "mobile"; edit it there.
#include "blur.h"
#include <dlfcn.h>

Api api;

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

char *device_text(cl_device_id device, cl_device_info property)
{
    size_t size = 0;
    api.clGetDeviceInfo(device, property, 0, NULL, &size);
    char *text = host_alloc(size + 1, 1);
    api.clGetDeviceInfo(device, property, size, text, NULL);
    return text;
}

static cl_device_id choose_device(void)
{
    const char *wanted = getenv("CLBOOK_DEVICE");
    long index = wanted ? host_parse_number(wanted, 0, 255) : -1;
    cl_platform_id platforms[16];
    cl_device_id devices[16], chosen = NULL;
    cl_uint platform_count = 0, count = 0;
    int best = 0, seen = 0;
    if (api.clGetPlatformIDs(16, platforms, &platform_count))
        return NULL;
    for (cl_uint p = 0; p < platform_count && p < 16; p++) {
        if (api.clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, 16,
                               devices, &count))
            continue;
        for (cl_uint d = 0; d < count && d < 16; d++, seen++) {
            cl_ulong type = number(devices[d], CL_DEVICE_TYPE);
            int score = type & CL_DEVICE_TYPE_GPU ? 2 : 1;
            if (seen == index)
                score = 3;
            if (score > best) {
                best = score;
                chosen = devices[d];
            }
        }
    }
    return chosen;
}

static const char *try_place(const char *place, cl_device_id *device)
{
    void *library = dlopen(place, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        return dlerror();
    void (*enable)(void) = dlsym(library, "enableOpenCL");
    void *(*hand_out)(const char *) = dlsym(library, "loadOpenCLPointer");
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

cl_device_id find_device(bool verbose)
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
