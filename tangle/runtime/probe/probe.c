/* Prints every device, and the one that the argument chooses, as one line of JSON.
 * clbook runs this instead of linking OpenCL, so a crashing driver cannot take it down. */
#include "internal.h"
#include "lesson.h"

static void print_text(const char *key, const char *text)
{
    printf("\"%s\":", key);
    runtime_put_json_string(stdout, text);
    putchar(',');
}

static void print_property(const char *key, cl_device_id device, cl_device_info property)
{
    char *text = lesson_device_text(device, property);
    print_text(key, text);
    free(text);
}

static const char *kind_of(cl_device_id device)
{
    cl_ulong type = lesson_device_number(device, CL_DEVICE_TYPE);
    if (type & CL_DEVICE_TYPE_CPU)
        return "cpu";
    return type & CL_DEVICE_TYPE_GPU ? "gpu" : "accelerator";
}

/* What a driver's settings can change while its version stays. */
static void print_abilities(cl_device_id device)
{
    printf("\"abilities\":{");
    print_property("extensions", device, CL_DEVICE_EXTENSIONS);
    printf("\"images\":%llu,\"largest_buffer\":%llu},",
           (unsigned long long)lesson_device_number(device, CL_DEVICE_IMAGE_SUPPORT),
           (unsigned long long)lesson_device_number(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE));
}

static void print_device(cl_device_id device)
{
    cl_platform_id platform = NULL;
    char platform_name[1024] = "";
    CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL));
    CL_CHECK(
        clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof platform_name, platform_name, NULL));
    putchar('{');
    print_property("name", device, CL_DEVICE_NAME);
    print_text("kind", kind_of(device));
    print_text("platform", platform_name);
    print_property("driver", device, CL_DRIVER_VERSION);
    print_property("version", device, CL_DEVICE_VERSION);
    print_abilities(device);
    printf("\"usable\":%s,", lesson_is_usable(device) ? "true" : "false");
    printf("\"compute_units\":%llu,\"max_group_size\":%llu,\"local_bytes\":%llu}",
           (unsigned long long)lesson_device_number(device, CL_DEVICE_MAX_COMPUTE_UNITS),
           (unsigned long long)lesson_device_number(device, CL_DEVICE_MAX_WORK_GROUP_SIZE),
           (unsigned long long)lesson_device_number(device, CL_DEVICE_LOCAL_MEM_SIZE));
}

int main(int argc, char **argv)
{
    cl_device_id devices[LESSON_MAX_DEVICES];
    int count = lesson_list_devices(devices);
    printf("\n{\"chosen\":%d,\"devices\":[",
           lesson_choose_device(devices, count, argc > 1 ? argv[1] : NULL));
    for (int i = 0; i < count; i++) {
        if (i > 0)
            putchar(',');
        print_device(devices[i]);
    }
    puts("]}");
    return 0;
}
