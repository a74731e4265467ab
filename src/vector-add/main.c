// Tangled from the chapter "vector-add"; edit it there.
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#ifdef __APPLE__
#include <OpenCL/opencl.h>
#else
#include <CL/cl.h>
#endif

#include "host.h"

#define CHECK(status) check_status((status), __LINE__)

static void check_status(cl_int status, int line)
{
    if (status == CL_SUCCESS)
        return;
    fprintf(stderr, "%s:%d: OpenCL error %d\n", __FILE__, line, status);
    exit(EXIT_FAILURE);
}

int main(int argc, char **argv)
{
    // make-the-data
    cl_uint n = argc > 1 ? host_parse_number(argv[1], 1, 1 << 24) : 10;
    size_t bytes = n * sizeof(float);
    float *a = host_random_floats(n, -1, 1);
    float *b = host_random_floats(n, -1, 1);
    float *c = host_alloc(n, sizeof(float));
    float *want = host_alloc(n, sizeof(float));
    for (size_t i = 0; i < n; i++)
        want[i] = a[i] + b[i];

    // list-the-platforms
    cl_platform_id platforms[16];
    cl_uint platform_count = 0;
    CHECK(clGetPlatformIDs(16, platforms, &platform_count));
    if (platform_count > 16)
        platform_count = 16;

    // choose-a-device
    const char *wanted = getenv("CLBOOK_DEVICE");
    long index = wanted ? host_parse_number(wanted, 0, 255) : -1;
    cl_device_id device = NULL;
    int best = 0, seen = 0;
    for (cl_uint p = 0; p < platform_count; p++) {
        cl_device_id devices[16];
        cl_uint count = 0;
        if (clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, 16, devices,
                           &count) != CL_SUCCESS)
            continue;
        for (cl_uint d = 0; d < count && d < 16; d++, seen++) {
            // keep-the-better-device
            cl_device_type type;
            CHECK(clGetDeviceInfo(devices[d], CL_DEVICE_TYPE, sizeof type, &type,
                                  NULL));
            int score = seen == index ? 3 : type & CL_DEVICE_TYPE_GPU ? 2 : 1;
            if (score > best) {
                best = score;
                device = devices[d];
            }
        }
    }
    if (!device)
        lesson_fail("no OpenCL device");

    // create-a-context
    cl_int status;
    cl_context context =
        clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    CHECK(status);

    // create-a-queue
    cl_command_queue queue = NULL;
    #ifdef CL_VERSION_2_0
    char version[256];
    CHECK(clGetDeviceInfo(device, CL_DEVICE_VERSION, sizeof version,
                          version, NULL));
    if (strncmp(version, "OpenCL 1.", 9) != 0) {
        queue = clCreateCommandQueueWithProperties(context, device, NULL,
                                                   &status);
        CHECK(status);
    }
    #endif
    if (!queue) {
        queue = clCreateCommandQueue(context, device, 0, &status);
        CHECK(status);
    }

    // create-the-buffers
    cl_mem_flags input = CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR;
    cl_mem a_buffer = clCreateBuffer(context, input, bytes, a, &status);
    CHECK(status);
    cl_mem b_buffer = clCreateBuffer(context, input, bytes, b, &status);
    CHECK(status);
    cl_mem c_buffer =
        clCreateBuffer(context, CL_MEM_WRITE_ONLY, bytes, NULL, &status);
    CHECK(status);

    // build-the-kernel
    char *source = host_read_file("kernels/vector-add/add.cl", NULL);
    cl_program program = clCreateProgramWithSource(
        context, 1, (const char **)&source, NULL, &status);
    CHECK(status);
    status =
        clBuildProgram(program, 1, &device, "-cl-std=CL1.2", NULL, NULL);
    if (status != CL_SUCCESS) {
        // print-the-build-log
        size_t size = 0;
        CHECK(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0,
                                    NULL, &size));
        char *log = host_alloc(size + 1, 1);
        CHECK(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size,
                                    log, NULL));
        fprintf(stderr, "%s\n", log);
        free(log);
    }
    CHECK(status);
    cl_kernel kernel = clCreateKernel(program, "add", &status);
    CHECK(status);

    // launch
    CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &a_buffer));
    CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &b_buffer));
    CHECK(clSetKernelArg(kernel, 2, sizeof(cl_mem), &c_buffer));
    CHECK(clSetKernelArg(kernel, 3, sizeof(cl_uint), &n));
    size_t local;
    CHECK(clGetKernelWorkGroupInfo(kernel, device,
                                   CL_KERNEL_WORK_GROUP_SIZE, sizeof local,
                                   &local, NULL));
    if (local > 256)
        local = 256;
    size_t global = (n + local - 1) / local * local;
    CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0,
                                 NULL, NULL));

    // read-and-check
    CHECK(clEnqueueReadBuffer(queue, c_buffer, CL_TRUE, 0, bytes, c, 0,
                              NULL, NULL));
    check_floats("add", c, want, n, 0);
    printf("%u sums correct; %zu work-items in groups of %zu, %zu idle\n",
           n, global, local, global - n);
    report_value(report_name("idle_%u", n), (double)(global - n), NULL);

    // release
    CHECK(clReleaseKernel(kernel));
    CHECK(clReleaseProgram(program));
    CHECK(clReleaseMemObject(c_buffer));
    CHECK(clReleaseMemObject(b_buffer));
    CHECK(clReleaseMemObject(a_buffer));
    CHECK(clReleaseCommandQueue(queue));
    CHECK(clReleaseContext(context));
    free(source);
    free(want);
    free(c);
    free(b);
    free(a);

    return 0;
}
