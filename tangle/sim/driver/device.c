/* The platform, its device, and contexts. */
#include "driver.h"

struct _cl_platform_id the_platform = {{DISPATCH, .kind = KIND_PLATFORM}};
struct _cl_device_id the_device = {{DISPATCH, .kind = KIND_DEVICE}};

#define VERSION "OpenCL 1.2 clbook"

cl_int clGetPlatformIDs(cl_uint room, cl_platform_id *platforms, cl_uint *count)
{
    if (platforms ? room == 0 : !count)
        return CL_INVALID_VALUE;
    if (platforms)
        *platforms = &the_platform;
    if (count)
        *count = 1;
    return CL_SUCCESS;
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info what, QUESTION)
{
    const char *text = what == CL_PLATFORM_PROFILE          ? "FULL_PROFILE"
                       : what == CL_PLATFORM_VERSION        ? VERSION
                       : what == CL_PLATFORM_NAME           ? SIMULATOR_NAME
                       : what == CL_PLATFORM_VENDOR         ? "clbook"
                       : what == CL_PLATFORM_EXTENSIONS     ? "cl_khr_icd"
                       : what == CL_PLATFORM_ICD_SUFFIX_KHR ? "CLBOOK"
                                                            : NULL;
    if (platform && platform != &the_platform)
        return CL_INVALID_PLATFORM;
    return text ? ANSWER_TEXT(text) : CL_INVALID_VALUE;
}

/* It is the only device there is, so it answers to whichever type a program asks for. */
cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint room,
                      cl_device_id *devices, cl_uint *count)
{
    if (platform && platform != &the_platform)
        return CL_INVALID_PLATFORM;
    if (devices ? room == 0 : !count)
        return CL_INVALID_VALUE;
    if (count)
        *count = 0;
    if (!(type & (CL_DEVICE_TYPE_DEFAULT | CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_CPU |
                  CL_DEVICE_TYPE_ACCELERATOR)))
        return type & CL_DEVICE_TYPE_CUSTOM ? CL_DEVICE_NOT_FOUND : CL_INVALID_DEVICE_TYPE;
    if (devices)
        *devices = &the_device;
    if (count)
        *count = 1;
    return CL_SUCCESS;
}

enum {
    IEEE = CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST | CL_FP_ROUND_TO_ZERO |
           CL_FP_ROUND_TO_INF | CL_FP_FMA
};

#define UINT(name, value)                                                                          \
    {                                                                                              \
        CL_DEVICE_##name, sizeof(cl_uint), value                                                   \
    }
#define ULONG(name, value)                                                                         \
    {                                                                                              \
        CL_DEVICE_##name, sizeof(cl_ulong), value                                                  \
    }
#define SIZE(name, value)                                                                          \
    {                                                                                              \
        CL_DEVICE_##name, sizeof(size_t), value                                                    \
    }
#define WIDTH(type, value)                                                                         \
    UINT(PREFERRED_VECTOR_WIDTH_##type, value), UINT(NATIVE_VECTOR_WIDTH_##type, value)

static const struct {
    cl_device_info name;
    size_t size;
    cl_ulong value;
} numbers[] = {
    ULONG(TYPE, CL_DEVICE_TYPE_GPU),
    UINT(VENDOR_ID, 0),
    UINT(MAX_COMPUTE_UNITS, 4),
    UINT(MAX_WORK_ITEM_DIMENSIONS, 3),
    SIZE(MAX_WORK_GROUP_SIZE, SIM_MAX_GROUP),
    WIDTH(CHAR, 1),
    WIDTH(SHORT, 1),
    WIDTH(INT, 1),
    WIDTH(LONG, 1),
    WIDTH(FLOAT, 1),
    WIDTH(DOUBLE, 1),
    WIDTH(HALF, 0),
    UINT(MAX_CLOCK_FREQUENCY, 0),
    UINT(ADDRESS_BITS, 64),
    ULONG(MAX_MEM_ALLOC_SIZE, MAX_BUFFER_BYTES),
    UINT(IMAGE_SUPPORT, CL_TRUE),
    UINT(MAX_READ_IMAGE_ARGS, 128),
    UINT(MAX_WRITE_IMAGE_ARGS, 128),
    SIZE(IMAGE2D_MAX_WIDTH, MAX_IMAGE_SIDE),
    SIZE(IMAGE2D_MAX_HEIGHT, MAX_IMAGE_SIDE),
    SIZE(IMAGE3D_MAX_WIDTH, MAX_IMAGE_SIDE),
    SIZE(IMAGE3D_MAX_HEIGHT, MAX_IMAGE_SIDE),
    SIZE(IMAGE3D_MAX_DEPTH, MAX_IMAGE_DEPTH),
    SIZE(IMAGE_MAX_BUFFER_SIZE, MAX_BUFFER_BYTES / 16),
    SIZE(IMAGE_MAX_ARRAY_SIZE, MAX_IMAGE_DEPTH),
    UINT(MAX_SAMPLERS, 32),
    SIZE(MAX_PARAMETER_SIZE, 4096),
    UINT(MEM_BASE_ADDR_ALIGN, 8 * BASE_ALIGNMENT),
    UINT(MIN_DATA_TYPE_ALIGN_SIZE, BASE_ALIGNMENT),
    ULONG(SINGLE_FP_CONFIG, IEEE | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT),
    ULONG(DOUBLE_FP_CONFIG, IEEE),
    ULONG(HALF_FP_CONFIG, 0),
    UINT(GLOBAL_MEM_CACHE_TYPE, CL_NONE),
    UINT(GLOBAL_MEM_CACHELINE_SIZE, 0),
    ULONG(GLOBAL_MEM_CACHE_SIZE, 0),
    ULONG(GLOBAL_MEM_SIZE, MAX_TOTAL_BYTES),
    ULONG(MAX_CONSTANT_BUFFER_SIZE, MAX_CONSTANT_BYTES),
    UINT(MAX_CONSTANT_ARGS, 8),
    UINT(LOCAL_MEM_TYPE, CL_LOCAL),
    ULONG(LOCAL_MEM_SIZE, SIM_LOCAL_BYTES),
    UINT(ERROR_CORRECTION_SUPPORT, CL_FALSE),
    UINT(HOST_UNIFIED_MEMORY, CL_FALSE),
    SIZE(PROFILING_TIMER_RESOLUTION, 1),
    UINT(ENDIAN_LITTLE, CL_TRUE),
    UINT(AVAILABLE, CL_TRUE),
    UINT(COMPILER_AVAILABLE, CL_TRUE),
    UINT(LINKER_AVAILABLE, CL_TRUE),
    ULONG(EXECUTION_CAPABILITIES, CL_EXEC_KERNEL),
    ULONG(QUEUE_PROPERTIES, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE),
    SIZE(PRINTF_BUFFER_SIZE, 1 << 20),
    UINT(PREFERRED_INTEROP_USER_SYNC, CL_TRUE),
    SIZE(PARENT_DEVICE, 0),
    UINT(PARTITION_MAX_SUB_DEVICES, 0),
    SIZE(PARTITION_PROPERTIES, 0),
    ULONG(PARTITION_AFFINITY_DOMAIN, 0),
    SIZE(PARTITION_TYPE, 0),
    UINT(REFERENCE_COUNT, 1),
    UINT(MAX_NUM_SUB_GROUPS, SIM_MAX_GROUP / SIM_WARP),
};

static const struct {
    cl_device_info name;
    const char *text;
} texts[] = {{CL_DEVICE_NAME, SIMULATOR_NAME},
             {CL_DEVICE_VENDOR, "clbook"},
             {CL_DRIVER_VERSION, "1"},
             {CL_DEVICE_PROFILE, "FULL_PROFILE"},
             {CL_DEVICE_VERSION, VERSION},
             {CL_DEVICE_OPENCL_C_VERSION, "OpenCL C 1.2 "},
             {CL_DEVICE_EXTENSIONS, sim_extensions},
             {CL_DEVICE_BUILT_IN_KERNELS, ""}};

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info what, QUESTION)
{
    if (device != &the_device)
        return CL_INVALID_DEVICE;
    for (size_t i = 0; i < COUNT(numbers); i++)
        if (numbers[i].name == what)
            return ANSWER_BYTES(&numbers[i].value, numbers[i].size);
    for (size_t i = 0; i < COUNT(texts); i++)
        if (texts[i].name == what)
            return ANSWER_TEXT(texts[i].text);
    if (what == CL_DEVICE_MAX_WORK_ITEM_SIZES)
        return ANSWER(size_t, SIM_MAX_GROUP, SIM_MAX_GROUP, SIM_MAX_GROUP);
    return what == CL_DEVICE_PLATFORM ? ANSWER(cl_platform_id, &the_platform) : CL_INVALID_VALUE;
}

cl_int clRetainDevice(cl_device_id device)
{
    return check_devices(1, &device);
}

cl_int clReleaseDevice(cl_device_id device)
{
    return check_devices(1, &device);
}

typedef void(CL_CALLBACK *Notify)(const char *, const void *, size_t, void *);

cl_context clCreateContext(const cl_context_properties *properties, cl_uint count,
                           const cl_device_id *devices, Notify notify, void *data, cl_int *status)
{
    cl_int error = !devices || (data && !notify) ? CL_INVALID_VALUE : check_devices(count, devices);
    size_t length = 0;
    for (; properties && properties[length]; length += 2) {
        if (properties[length] == CL_CONTEXT_PLATFORM)
            error = properties[length + 1] == (cl_context_properties)&the_platform
                        ? error
                        : CL_INVALID_PLATFORM;
        else if (properties[length] != CL_CONTEXT_INTEROP_USER_SYNC)
            error = CL_INVALID_PROPERTY;
    }
    if (error)
        return created(NULL, error, status);
    cl_context context = handle_new(sizeof *context, KIND_CONTEXT, NULL, NULL);
    for (size_t i = 0; properties && i <= length; i++)
        PUSH(&context->handle.arena, context->properties, properties[i]);
    return created(context, CL_SUCCESS, status);
}

cl_context clCreateContextFromType(const cl_context_properties *properties, cl_device_type type,
                                   Notify notify, void *data, cl_int *status)
{
    cl_device_id device = NULL;
    cl_int error = clGetDeviceIDs(NULL, type, 1, &device, NULL);
    return error ? created(NULL, error, status)
                 : clCreateContext(properties, 1, &device, notify, data, status);
}

cl_int clGetContextInfo(cl_context context, cl_context_info what, QUESTION)
{
    LOCKED;
    if (!is_a(context, KIND_CONTEXT))
        return CL_INVALID_CONTEXT;
    switch (what) {
    case CL_CONTEXT_REFERENCE_COUNT:
        return ANSWER(cl_uint, context->handle.references);
    case CL_CONTEXT_NUM_DEVICES:
        return ANSWER(cl_uint, 1);
    case CL_CONTEXT_DEVICES:
        return ANSWER(cl_device_id, &the_device);
    case CL_CONTEXT_PROPERTIES:
        return ANSWER_BYTES(context->properties.items,
                            context->properties.count * sizeof(cl_context_properties));
    default:
        return CL_INVALID_VALUE;
    }
}
