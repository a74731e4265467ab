/* What the ICD loader needs: the table that it calls through, and a way to find the platform. */
#include "driver.h"

#include <CL/cl_icd.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"

/* The loader does not check for gaps in the table, so what the device lacks still answers. */
// clang-format off
#define LACKING(F)                                                                                 \
    F(clSetCommandQueueProperty) F(clCreateSubDevices) F(clEnqueueNativeKernel) F(clGetPipeInfo)   \
    F(clEnqueueSVMFree) F(clEnqueueSVMMemcpy) F(clEnqueueSVMMemFill) F(clEnqueueSVMMap)            \
    F(clEnqueueSVMUnmap) F(clEnqueueSVMMigrateMem) F(clSetKernelArgSVMPointer)                     \
    F(clSetKernelExecInfo) F(clGetDeviceAndHostTimer) F(clGetHostTimer)                            \
    F(clSetDefaultDeviceCommandQueue) F(clSetProgramReleaseCallback)                               \
    F(clSetProgramSpecializationConstant) F(clSetContextDestructorCallback) F(clGetGLObjectInfo)   \
    F(clGetGLTextureInfo) F(clEnqueueAcquireGLObjects) F(clEnqueueReleaseGLObjects)                \
    F(clGetGLContextInfoKHR) F(clSVMFree)

#define PRESENT(F)                                                                                 \
    F(clGetPlatformIDs) F(clGetPlatformInfo) F(clGetDeviceIDs) F(clGetDeviceInfo)                  \
    F(clRetainDevice) F(clReleaseDevice) F(clCreateContext) F(clCreateContextFromType)             \
    F(clRetainContext) F(clReleaseContext) F(clGetContextInfo) F(clCreateCommandQueue)             \
    F(clCreateCommandQueueWithProperties) F(clRetainCommandQueue) F(clReleaseCommandQueue)         \
    F(clGetCommandQueueInfo) F(clCreateBuffer) F(clCreateSubBuffer) F(clCreateImage)               \
    F(clCreateImage2D) F(clCreateImage3D) F(clRetainMemObject) F(clReleaseMemObject)               \
    F(clGetSupportedImageFormats) F(clGetMemObjectInfo) F(clGetImageInfo)                          \
    F(clSetMemObjectDestructorCallback) F(clCreateSampler) F(clRetainSampler) F(clReleaseSampler)  \
    F(clGetSamplerInfo) F(clCreateProgramWithSource) F(clCreateProgramWithBinary)                  \
    F(clRetainProgram) F(clReleaseProgram) F(clBuildProgram) F(clCompileProgram) F(clLinkProgram)  \
    F(clUnloadCompiler) F(clUnloadPlatformCompiler) F(clGetProgramInfo) F(clGetProgramBuildInfo)   \
    F(clCreateKernel) F(clCreateKernelsInProgram) F(clRetainKernel) F(clReleaseKernel)             \
    F(clSetKernelArg) F(clGetKernelInfo) F(clGetKernelArgInfo) F(clGetKernelWorkGroupInfo)         \
    F(clGetKernelSubGroupInfo) F(clWaitForEvents) F(clGetEventInfo) F(clRetainEvent)               \
    F(clReleaseEvent) F(clGetEventProfilingInfo) F(clSetEventCallback) F(clCreateUserEvent)        \
    F(clSetUserEventStatus) F(clFlush) F(clFinish) F(clEnqueueReadBuffer) F(clEnqueueWriteBuffer)  \
    F(clEnqueueCopyBuffer) F(clEnqueueFillBuffer) F(clEnqueueReadBufferRect)                       \
    F(clEnqueueWriteBufferRect) F(clEnqueueCopyBufferRect) F(clEnqueueReadImage)                   \
    F(clEnqueueWriteImage) F(clEnqueueCopyImage) F(clEnqueueFillImage)                             \
    F(clEnqueueCopyImageToBuffer) F(clEnqueueCopyBufferToImage) F(clEnqueueMapBuffer)              \
    F(clEnqueueMapImage) F(clEnqueueUnmapMemObject) F(clEnqueueMigrateMemObjects)                  \
    F(clEnqueueNDRangeKernel) F(clEnqueueTask) F(clEnqueueMarker) F(clEnqueueMarkerWithWaitList)   \
    F(clEnqueueBarrier) F(clEnqueueBarrierWithWaitList) F(clEnqueueWaitForEvents)                  \
    F(clGetExtensionFunctionAddress) F(clGetExtensionFunctionAddressForPlatform)
// clang-format on

static cl_int invalid_operation(void)
{
    return CL_INVALID_OPERATION;
}

static void *no_memory(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment)
{
    return NULL;
}

#define REFUSAL(Result, name, ...)                                                                 \
    static Result name(__VA_ARGS__, cl_int *status)                                                \
    {                                                                                              \
        return created(NULL, CL_INVALID_OPERATION, status);                                        \
    }
REFUSAL(cl_mem, no_pipe, cl_context c, cl_mem_flags f, cl_uint s, cl_uint n,
        const cl_pipe_properties *p)
REFUSAL(cl_mem, no_buffer, cl_context c, const cl_mem_properties *p, cl_mem_flags f, size_t s,
        void *h)
REFUSAL(cl_mem, no_image, cl_context c, const cl_mem_properties *p, cl_mem_flags f,
        const cl_image_format *i, const cl_image_desc *d, void *h)
REFUSAL(cl_mem, no_gl_buffer, cl_context c, cl_mem_flags f, cl_GLuint b)
REFUSAL(cl_mem, no_gl_texture, cl_context c, cl_mem_flags f, cl_GLenum t, cl_GLint m, cl_GLuint n)
REFUSAL(cl_sampler, no_sampler, cl_context c, const cl_sampler_properties *p)
REFUSAL(cl_kernel, no_clone, cl_kernel k)
REFUSAL(cl_program, no_il, cl_context c, const void *il, size_t s)
REFUSAL(cl_program, no_built_in, cl_context c, cl_uint n, const cl_device_id *d, const char *k)

#define SAME(name) .name = (name),
#define INVALID(name) .name = (__typeof__(icd_dispatch.name))(void (*)(void))invalid_operation,

// clang-format off
const cl_icd_dispatch icd_dispatch = {
    PRESENT(SAME)
    LACKING(INVALID)
    .clGetKernelSubGroupInfoKHR = clGetKernelSubGroupInfo,
    .clSVMAlloc = no_memory,
    .clCreatePipe = no_pipe,
    .clCreateBufferWithProperties = no_buffer,
    .clCreateImageWithProperties = no_image,
    .clCreateFromGLBuffer = no_gl_buffer,
    .clCreateFromGLRenderbuffer = no_gl_buffer,
    .clCreateFromGLTexture = no_gl_texture,
    .clCreateFromGLTexture2D = no_gl_texture,
    .clCreateFromGLTexture3D = no_gl_texture,
    .clCreateSamplerWithProperties = no_sampler,
    .clCloneKernel = no_clone,
    .clCreateProgramWithIL = no_il,
    .clCreateProgramWithBuiltInKernels = no_built_in};
// clang-format on

cl_int clIcdGetPlatformIDsKHR(cl_uint room, cl_platform_id *platforms, cl_uint *count)
{
    return clGetPlatformIDs(room, platforms, count);
}

void *clGetExtensionFunctionAddress(const char *name)
{
    return !name                                             ? NULL
           : strcmp(name, "clIcdGetPlatformIDsKHR") == 0     ? (void *)clIcdGetPlatformIDsKHR
           : strcmp(name, "clGetPlatformInfo") == 0          ? (void *)clGetPlatformInfo
           : strcmp(name, "clGetKernelSubGroupInfoKHR") == 0 ? (void *)clGetKernelSubGroupInfo
                                                             : NULL;
}

void *clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char *name)
{
    return platform == &the_platform ? clGetExtensionFunctionAddress(name) : NULL;
}
