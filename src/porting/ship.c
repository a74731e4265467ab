// Tangled from the chapter "porting"; edit it there.
#define CL_TARGET_OPENCL_VERSION 120
#ifdef __APPLE__
#include <OpenCL/opencl.h>
#else
#include <CL/cl.h>
#endif
#include <stdio.h>

#include "bodies.h"

#define QUOTED(...) #__VA_ARGS__
#define SOURCE(...) QUOTED(__VA_ARGS__)

static const char *source = SOURCE(
    kernel void accelerate(global const float4 *at, global float4 *v)
    {
        float3 me = at[get_global_id(0)].xyz, a = 0;
        for (size_t j = 0; j < get_global_size(0); j++) {
            float3 d = at[j].xyz - me;
            float inverse = rsqrt(dot(d, d) + SOFT);
            a += at[j].w * inverse * inverse * inverse * d;
        }
        v[get_global_id(0)] += (float4)(DT * a, 0);
    }

    kernel void move(global float4 *at, global const float4 *v)
    {
        at[get_global_id(0)] += DT * v[get_global_id(0)];
    }
);

static cl_device_id find_device(void)
{
    cl_platform_id platforms[16];
    cl_uint count = 0;
    cl_device_id device;
    clGetPlatformIDs(16, platforms, &count);
    cl_device_type kinds[] = {CL_DEVICE_TYPE_GPU, CL_DEVICE_TYPE_ALL};
    for (int k = 0; k < 2; k++)
        for (cl_uint p = 0; p < count && p < 16; p++)
            if (!clGetDeviceIDs(platforms[p], kinds[k], 1, &device,
                                NULL))
                return device;
    return NULL;
}

static cl_int build(cl_program program, cl_device_id device)
{
    cl_int status = clBuildProgram(program, 1, &device, "", NULL, NULL);
    if (status != CL_BUILD_PROGRAM_FAILURE)
        return status;
    size_t size = 0;
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0,
                          NULL, &size);
    char *log = calloc(size + 1, 1);
    if (log && !clGetProgramBuildInfo(program, device,
                                      CL_PROGRAM_BUILD_LOG, size, log,
                                      NULL))
        fprintf(stderr, "The kernels did not build:\n%s\n", log);
    free(log);
    return status;
}

enum { GROUP = 64 };

static cl_int choose_group(cl_kernel kernel, cl_device_id device,
                           size_t *group)
{
    size_t limit = 1;
    cl_int status = clGetKernelWorkGroupInfo(
        kernel, device, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit,
        NULL);
    *group = GROUP;
    while (*group > limit)
        *group /= 2;
    return status;
}

// at and v hold n values each, and n is a multiple of GROUP.
static cl_int run_steps(cl_float4 *at, cl_float4 *v, size_t n,
                        int steps)
{
    cl_device_id device = find_device();
    cl_int status = device ? CL_SUCCESS : CL_DEVICE_NOT_FOUND;
    cl_context context = NULL;
    cl_command_queue queue = NULL;
    cl_program program = NULL;
    cl_kernel kernels[2] = {0};
    cl_mem buffers[2] = {0};
    cl_float4 *arrays[] = {at, v};
    const char *names[] = {"accelerate", "move"};
    size_t bytes = n * sizeof *at, groups[2] = {0};
    if (!status)
        context =
            clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    if (!status)
        queue = clCreateCommandQueue(context, device, 0, &status);
    if (!status)
        program = clCreateProgramWithSource(context, 1, &source, NULL,
                                            &status);
    if (!status)
        status = build(program, device);
    for (int i = 0; i < 2 && !status; i++)
        buffers[i] = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR,
                                    bytes, arrays[i], &status);
    for (int k = 0; k < 2 && !status; k++) {
        kernels[k] = clCreateKernel(program, names[k], &status);
        if (!status)
            status = choose_group(kernels[k], device, &groups[k]);
        for (int i = 0; i < 2 && !status; i++)
            status = clSetKernelArg(kernels[k], i, sizeof(cl_mem),
                                    &buffers[i]);
    }
    for (int i = 0; i < 2 * steps && !status; i++)
        status =
            clEnqueueNDRangeKernel(queue, kernels[i % 2], 1, NULL, &n,
                                   &groups[i % 2], 0, NULL, NULL);
    for (int i = 0; i < 2 && !status; i++)
        status = clEnqueueReadBuffer(queue, buffers[i], CL_TRUE, 0,
                                     bytes, arrays[i], 0, NULL, NULL);
    for (int i = 0; i < 2; i++) {
        if (kernels[i])
            clReleaseKernel(kernels[i]);
        if (buffers[i])
            clReleaseMemObject(buffers[i]);
    }
    if (program)
        clReleaseProgram(program);
    if (queue)
        clReleaseCommandQueue(queue);
    if (context)
        clReleaseContext(context);
    return status;
}

static void run_in_c(Body *b, int n, int steps)
{
    for (int i = 0; i < steps; i++) {
        accelerate(b, n);
        move(b, n);
    }
}

static cl_int simulate(Body *b, int n, int steps)
{
    size_t padded = ((size_t)n + GROUP - 1) / GROUP * GROUP;
    cl_float4 *at = calloc(2 * padded, sizeof *at);
    cl_float4 *v = at ? at + padded : NULL;
    for (int i = 0; at && i < n; i++) {
        at[i] = (cl_float4){{b[i].x, b[i].y, b[i].z, b[i].mass}};
        v[i] = (cl_float4){{b[i].vx, b[i].vy, b[i].vz, 0}};
    }
    cl_int status =
        at ? run_steps(at, v, padded, steps) : CL_OUT_OF_HOST_MEMORY;
    for (int i = 0; !status && i < n; i++) {
        b[i].x = at[i].s[0];
        b[i].y = at[i].s[1];
        b[i].z = at[i].s[2];
        b[i].vx = v[i].s[0];
        b[i].vy = v[i].s[1];
        b[i].vz = v[i].s[2];
    }
    if (status)
        run_in_c(b, n, steps);
    free(at);
    return status;
}

int main(void)
{
    enum { N = 101, STEPS = 5 };
    Body *got = new_cluster(N), *want = new_cluster(N);
    if (!got || !want)
        return 1;
    cl_int status = simulate(got, N, STEPS);
    if (status)
        printf("OpenCL gave error %d, so the C ran instead.\n", status);
    run_in_c(want, N, STEPS);
    int wrong = 0;
    for (int i = 0; i < N; i++)
        wrong += !(fabsf(got[i].vx - want[i].vx) < 1e-6f &&
                   fabsf(got[i].z - want[i].z) < 1e-6f);
    printf("%d of %d bodies differ from the C.\n", wrong, N);
    free(want);
    free(got);
    return wrong > 0;
}
