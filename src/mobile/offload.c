// Tangled from the chapter "mobile"; edit it there.
#include "blur.h"

#define OPTIONS "-cl-std=CL1.2"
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

    // load-or-compile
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

bool offload_open(Offload *gpu, const char *cache_path)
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

bool offload_blur(Offload *gpu, const uint8_t *in, uint8_t *out,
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

void offload_close(Offload *gpu)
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
