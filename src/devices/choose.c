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

static bool has_type(cl_device_id device, cl_device_type wanted)
{
    cl_device_type type;
    CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof type, &type,
                             NULL));
    return (type & wanted) != 0;
}

static int rank_of(cl_device_id device)
{
    if (!has_type(device, CL_DEVICE_TYPE_GPU))
        return 1;
    cl_bool unified;
    CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_HOST_UNIFIED_MEMORY,
                             sizeof unified, &unified, NULL));
    return unified ? 2 : 3;
}

int main(void)
{
    // find-the-platforms
    cl_uint platform_count = 0;
    CL_CHECK(clGetPlatformIDs(0, NULL, &platform_count));
    cl_platform_id *platforms =
        host_alloc(platform_count, sizeof(cl_platform_id));
    CL_CHECK(clGetPlatformIDs(platform_count, platforms, NULL));

    // keep-the-best
    cl_device_id best = NULL;
    for (cl_uint p = 0; p < platform_count; p++) {
        cl_uint count;
        cl_device_id *devices = devices_of(platforms[p], &count);
        for (cl_uint d = 0; d < count; d++)
            if (!best || rank_of(devices[d]) > rank_of(best))
                best = devices[d];
        free(devices);
    }
    if (!best)
        lesson_fail("no platform has a device");

    // try-the-shortcut
    cl_device_id first;
    cl_int status =
        clGetDeviceIDs(platforms[0], CL_DEVICE_TYPE_GPU, 1, &first, NULL);
    printf("shortcut:   %s\n", lesson_error_name(status));

    char *name = text_of(best, CL_DEVICE_NAME);
    printf("our choice: %s\n", name);
    report_value("rank", rank_of(best), NULL);
    report_value("shortcut_works", status == CL_SUCCESS, NULL);
    free(name);
    free(platforms);
    return 0;
}
