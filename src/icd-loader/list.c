// Tangled from the chapter "icd-loader"; edit it there.
#include "lesson.h"

int main(int argc, char **argv)
{
#ifdef __APPLE__
    lesson_skip("macOS has no ICD loader");
#endif

    // list-the-platforms
    cl_platform_id platforms[32];
    cl_uint count = 0;
    cl_int status = clGetPlatformIDs(32, platforms, &count);
    if (status != -1001)
        CL_CHECK_STATUS(status, "clGetPlatformIDs");
    bool found = false;
    for (cl_uint p = 0; p < count && p < 32; p++) {
        char name[256];
        CL_CHECK(clGetPlatformInfo(platforms[p], CL_PLATFORM_NAME,
                                   sizeof name, name, NULL));
        if (count == 1 && strcmp(name, "Oclgrind") == 0)
            lesson_skip("Oclgrind has taken the loader's place");
        cl_uint devices = 0;
        status = clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, 0,
                                NULL, &devices);
        printf("%s: %u device(s), status %d\n", name, devices, status);
        found |= strcmp(name, "Tiny") == 0;
    }

    if (argc > 1 && strcmp(argv[1], "required") == 0)
        check_that(found, "the loader did not list Tiny");
    report_value("found", found, NULL);
    report_value("platforms", count, NULL);
    return 0;
}
