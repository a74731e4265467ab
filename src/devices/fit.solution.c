// Tangled from the chapter "devices"; edit it there.
#include "lesson.h"

bool is_fit(cl_device_id device, cl_ulong bytes)
{
    cl_device_fp_config doubles = 0;
    cl_ulong largest = 0;
    CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_DOUBLE_FP_CONFIG,
                             sizeof doubles, &doubles, NULL));
    CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE,
                             sizeof largest, &largest, NULL));
    return doubles != 0 && largest >= bytes;
}
