// Tangled from the chapter "devices"; edit it there.
#include "lesson.h"

bool is_fit(cl_device_id device, cl_ulong bytes)
{
    cl_ulong memory = 0;
    CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_GLOBAL_MEM_SIZE,
                             sizeof memory, &memory, NULL));
    return memory >= bytes;
}
