// Tangled from the chapter "devices"; edit it there.
#include "answer.h"

bool is_fit(cl_device_id device, cl_ulong bytes);

struct _cl_device_id {
    cl_ulong doubles, largest, memory;
};

static cl_int made_up_info(cl_device_id d, cl_device_info what, size_t room,
                           void *out, size_t *size)
{
    const char *list = d->doubles ? "cl_khr_icd cl_khr_fp64" : "cl_khr_icd";
    const void *value = NULL;
    if (what == CL_DEVICE_EXTENSIONS)
        value = list;
    else if (what == CL_DEVICE_DOUBLE_FP_CONFIG)
        value = &d->doubles;
    else if (what == CL_DEVICE_MAX_MEM_ALLOC_SIZE)
        value = &d->largest;
    else if (what == CL_DEVICE_GLOBAL_MEM_SIZE)
        value = &d->memory;
    size_t bytes = value == list ? strlen(list) + 1 : sizeof(cl_ulong);
    check_that(value, "these devices know only their doubles, extensions, "
                      "memory and largest buffer");
    if (out && room < bytes)
        return CL_INVALID_VALUE;
    if (out)
        memcpy(out, value, bytes);
    if (size)
        *size = bytes;
    return CL_SUCCESS;
}

int main(void)
{
    for (cl_ulong i = 0; i < 18; i++) {
        cl_ulong largest = (1 + i / 6 * 3) << 30, bytes = largest + i % 3 - 1;
        struct _cl_device_id d = {i % 2 * 63, largest, 4 * largest};
        bool fits = d.doubles && bytes <= largest;
        check_that(is_fit(&d, bytes) == fits,
                   "a device %s doubles, whose largest buffer is %.0f "
                   "bytes, is %s for %.0f", d.doubles ? "with" : "without",
                   (double)largest, fits ? "fit" : "unfit", (double)bytes);
    }
    return 0;
}

#undef lesson_device_number
#undef lesson_device_text
#pragma GCC poison lesson_device_number lesson_device_text
#pragma GCC poison lesson_has_extension
#define clGetDeviceInfo made_up_info
