// Tangled from the chapter "setup"; edit it there.
#define CL_TARGET_OPENCL_VERSION 120
#ifdef __APPLE__
#include <OpenCL/opencl.h>
#else
#include <CL/cl.h>
#endif
#include <stdio.h>

int main(int argc, char **argv)
{
    // ask-for-the-platforms
    cl_platform_id platforms[16];
    cl_uint count = 0;
    cl_int status = clGetPlatformIDs(16, platforms, &count);
    if (status != CL_SUCCESS) {
        fprintf(stderr, "clGetPlatformIDs failed with %d\n", status);
        return 1;
    }

    // stop-if-they-should-be-hidden
    if (argc > 1) {
        printf("%s: this system's platforms cannot be hidden\n", argv[1]);
        return 77;
    }

    // print-each-platform
    for (cl_uint p = 0; p < count && p < 16; p++) {
        char name[1024], version[1024];
        status = clGetPlatformInfo(platforms[p], CL_PLATFORM_NAME,
                                   sizeof name, name, NULL);
        if (status == CL_SUCCESS)
            status = clGetPlatformInfo(platforms[p], CL_PLATFORM_VERSION,
                                       sizeof version, version, NULL);
        if (status != CL_SUCCESS) {
            fprintf(stderr, "clGetPlatformInfo failed with %d\n", status);
            return 1;
        }
        printf("platform %u: %s, %.10s\n", p, name, version);
    }

    return 0;
}
