// Tangled from the chapter "devices"; edit it there.
#include "lesson.h"

// The caller frees the list, which may be empty.
static cl_device_id *devices_of(cl_platform_id platform, cl_uint *count)
{
    cl_int status =
        clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, NULL, count);
    if (status == CL_DEVICE_NOT_FOUND) {
        *count = 0;
        return NULL;
    }
    CL_CHECK_STATUS(status, "clGetDeviceIDs");
    cl_device_id *devices = host_alloc(*count, sizeof(cl_device_id));
    CL_CHECK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, *count,
                            devices, NULL));
    return devices;
}

// The caller frees the string.
static char *text_of(cl_device_id device, cl_device_info property)
{
    size_t size = 0;
    CL_CHECK(clGetDeviceInfo(device, property, 0, NULL, &size));
    char *text = host_alloc(size + 1, 1);
    CL_CHECK(clGetDeviceInfo(device, property, size, text, NULL));
    return text;
}

#define SHOW(device, type, property)                                   \
    do {                                                               \
        type value;                                                    \
        CL_CHECK(clGetDeviceInfo(device, property, sizeof value,       \
                                 &value, NULL));                       \
        printf("    %-36s%llu\n", #property,                           \
               (unsigned long long)value);                             \
    } while (0)

static bool has_type(cl_device_id device, cl_device_type wanted)
{
    cl_device_type type;
    CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof type, &type,
                             NULL));
    return (type & wanted) != 0;
}

static bool has_extension(cl_device_id device, const char *name)
{
    char *list = text_of(device, CL_DEVICE_EXTENSIONS);
    bool found = false;
    for (char *word = strtok(list, " "); word; word = strtok(NULL, " "))
        found = found || strcmp(word, name) == 0;
    free(list);
    return found;
}

static void describe(cl_device_id device, int index)
{
    char *name = text_of(device, CL_DEVICE_NAME);
    char *version = text_of(device, CL_DEVICE_VERSION);
    const char *type = "other";
    if (has_type(device, CL_DEVICE_TYPE_GPU))
        type = "GPU";
    else if (has_type(device, CL_DEVICE_TYPE_CPU))
        type = "CPU";
    printf("  device %d: %s\n", index, name);
    printf("    %-36s%s\n", "CL_DEVICE_TYPE", type);
    printf("    %-36s%.10s\n", "CL_DEVICE_VERSION", version);

    // show-the-limits
    SHOW(device, cl_uint, CL_DEVICE_MAX_COMPUTE_UNITS);
    SHOW(device, size_t, CL_DEVICE_MAX_WORK_GROUP_SIZE);

    // show-the-limit-of-each-dimension
    size_t bytes = 0;
    CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, 0, NULL,
                             &bytes));
    size_t *sizes = host_alloc(bytes, 1);
    CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, bytes,
                             sizes, NULL));
    printf("    %-35s", "CL_DEVICE_MAX_WORK_ITEM_SIZES");
    for (size_t d = 0; d < bytes / sizeof(size_t); d++)
        printf(" %zu", sizes[d]);
    printf("\n");
    free(sizes);
    SHOW(device, cl_ulong, CL_DEVICE_GLOBAL_MEM_SIZE);
    SHOW(device, cl_ulong, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    SHOW(device, cl_ulong, CL_DEVICE_LOCAL_MEM_SIZE);
    SHOW(device, cl_ulong, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE);
    SHOW(device, cl_bool, CL_DEVICE_HOST_UNIFIED_MEMORY);
    SHOW(device, cl_bool, CL_DEVICE_IMAGE_SUPPORT);

    printf("    %-36s%s\n", "cl_khr_fp64",
           has_extension(device, "cl_khr_fp64") ? "yes" : "no");
    free(version);
    free(name);
}

int main(void)
{
    // find-the-platforms
    cl_uint platform_count = 0;
    CL_CHECK(clGetPlatformIDs(0, NULL, &platform_count));
    cl_platform_id *platforms =
        host_alloc(platform_count, sizeof(cl_platform_id));
    CL_CHECK(clGetPlatformIDs(platform_count, platforms, NULL));

    // visit-every-device
    int index = 0;
    for (cl_uint p = 0; p < platform_count; p++) {
        char name[1024];
        CL_CHECK(clGetPlatformInfo(platforms[p], CL_PLATFORM_NAME,
                                   sizeof name, name, NULL));
        printf("platform %u: %s\n", p, name);
        cl_uint count;
        cl_device_id *devices = devices_of(platforms[p], &count);
        for (cl_uint d = 0; d < count; d++)
            describe(devices[d], index++);
        free(devices);
    }

    free(platforms);
    return 0;
}
