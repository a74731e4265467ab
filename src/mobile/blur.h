// Tangled from the chapter "mobile"; edit it there.
#ifndef MOBILE_BLUR_H
#define MOBILE_BLUR_H

#define CL_TARGET_OPENCL_VERSION 120
#ifdef __APPLE__
#include <OpenCL/opencl.h>
#else
#include <CL/cl.h>
#endif

#include "host.h"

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
extern Api api;

cl_device_id find_device(bool verbose);
char *device_text(cl_device_id device, cl_device_info property);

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

bool offload_open(Offload *gpu, const char *cache_path);
bool offload_blur(Offload *gpu, const uint8_t *in, uint8_t *out,
                  cl_int width, cl_int height);
void offload_close(Offload *gpu);

uint64_t cache_key(cl_device_id device, const char *source,
                   const char *options);
void cache_save(cl_program program, const char *path, uint64_t key);
cl_program cache_load(const Offload *gpu, const char *path,
                      uint64_t key);

#endif
