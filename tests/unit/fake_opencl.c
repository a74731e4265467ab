/* Four platforms, in this order: an empty one, a CPU, an integrated GPU and a discrete GPU. */
#include "fake_opencl.h"
#include "lesson.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

struct _cl_device_id {
    const char *name;
    cl_device_type type;
    cl_bool unified;
};

struct _cl_platform_id {
    struct _cl_device_id device;
};

static struct _cl_platform_id platforms[] = {{{NULL, 0, CL_FALSE}},
                                             {{"pthread", CL_DEVICE_TYPE_CPU, CL_TRUE}},
                                             {{"Iris Xe", CL_DEVICE_TYPE_GPU, CL_TRUE}},
                                             {{"RTX 4090", CL_DEVICE_TYPE_GPU, CL_FALSE}}};

int fake_live_events;
unsigned long fake_last_global;

static cl_int answer(const void *data, size_t size, void *out, size_t *size_out)
{
    if (out)
        memcpy(out, data, size);
    if (size_out)
        *size_out = size;
    return CL_SUCCESS;
}

cl_int clGetPlatformIDs(cl_uint room, cl_platform_id *out, cl_uint *count)
{
    for (*count = 0; *count < COUNT_OF(platforms); ++*count)
        out[*count] = &platforms[*count];
    return CL_SUCCESS;
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id *out,
                      cl_uint *count)
{
    if (!platform->device.name)
        return CL_DEVICE_NOT_FOUND;
    *out = &platform->device;
    *count = 1;
    return CL_SUCCESS;
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t room, void *out,
                       size_t *size)
{
    if (name == CL_DEVICE_NAME)
        return answer(device->name, strlen(device->name) + 1, out, size);
    if (name == CL_DEVICE_OPENCL_C_VERSION)
        return answer("OpenCL C 1.2", 13, out, size);
    if (name == CL_DEVICE_TYPE)
        return answer(&device->type, sizeof device->type, out, size);
    if (name == CL_DEVICE_EXTENSIONS)
        return answer("cl_khr_fp16x  cl_khr_fp64", 26, out, size);
    return answer(&device->unified, sizeof device->unified, out, size);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t *offset, const size_t *global, const size_t *local,
                              cl_uint waits, const cl_event *wait_list, cl_event *event)
{
    fake_live_events += event != NULL;
    fake_last_global = global[0];
    return CL_SUCCESS;
}

cl_int clWaitForEvents(cl_uint count, const cl_event *events)
{
    return CL_SUCCESS;
}

cl_int clGetEventProfilingInfo(cl_event event, cl_profiling_info name, size_t room, void *out,
                               size_t *size)
{
    cl_ulong nanoseconds = name == CL_PROFILING_COMMAND_END ? 3000000 : 1000000;
    return answer(&nanoseconds, sizeof nanoseconds, out, size);
}

cl_int clGetEventInfo(cl_event event, cl_event_info name, size_t room, void *out, size_t *size)
{
    return answer(&(cl_command_queue){NULL}, sizeof(cl_command_queue), out, size);
}

/* With no device, there is no clock to hold against the wall's. */
cl_int clGetCommandQueueInfo(cl_command_queue queue, cl_command_queue_info name, size_t room,
                             void *out, size_t *size)
{
    return answer(&(cl_device_id){NULL}, sizeof(cl_device_id), out, size);
}

cl_int clReleaseEvent(cl_event event)
{
    fake_live_events--;
    return CL_SUCCESS;
}
