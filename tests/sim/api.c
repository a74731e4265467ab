/* The parts of the simulator's driver that the course does not use. */
#undef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "../unit/unit.h"

#include <stdlib.h>
#include <string.h>

#define OK(call) assert_int_equal(call, CL_SUCCESS)

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;

static cl_program program_of(const char *source)
{
    return clCreateProgramWithSource(context, 1, &source, NULL, NULL);
}

static cl_kernel kernel_of(cl_program program)
{
    OK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    cl_kernel kernel = clCreateKernel(program, "k", NULL);
    OK(clReleaseProgram(program));
    return kernel;
}

/* Runs one work-item with two memory objects, and releases the kernel. */
static void run(cl_kernel kernel, cl_mem first, cl_mem second)
{
    OK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &first));
    OK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &second));
    OK(clEnqueueTask(queue, kernel, 0, NULL, NULL));
    OK(clReleaseKernel(kernel));
}

static void count_call(cl_event event, cl_int status, void *calls)
{
    *(int *)calls += event && status == CL_COMPLETE;
}

static void a_user_event_holds_back_the_queue(void **unused)
{
    (void)unused;
    int value = 5, got = 0, calls = 0;
    cl_mem buffer = clCreateBuffer(context, 0, sizeof value, NULL, NULL);
    cl_event gate = clCreateUserEvent(context, NULL), read = NULL;
    OK(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, sizeof value, &value, 1, &gate, NULL));
    OK(clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, sizeof got, &got, 0, NULL, &read));
    OK(clSetEventCallback(read, CL_COMPLETE, count_call, &calls));
    OK(clReleaseMemObject(buffer));
    assert_int_equal(got + calls, 0);
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    assert_int_equal(got, 5);
    assert_int_equal(calls, 1);
    OK(clReleaseEvent(gate) | clReleaseEvent(read));
}

static void parts_of_buffers_are_the_same_memory(void **unused)
{
    (void)unused;
    int cells[64] = {0}, corner[4];
    cl_mem whole = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, sizeof cells, cells, NULL);
    cl_mem half = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION,
                                    &(cl_buffer_region){128, 128}, NULL);
    run(kernel_of(program_of(
            "kernel void k(global int *a, global int *b) { b[1] = 7; b[9] = a[33] + 1; }")),
        whole, half);
    OK(clEnqueueReadBufferRect(queue, whole, CL_TRUE, (size_t[]){4, 4, 0}, (size_t[3]){0},
                               (size_t[]){8, 2, 1}, 32, 0, 0, 0, corner, 0, NULL, NULL));
    assert_memory_equal(corner, ((int[]){7, 0, 8, 0}), sizeof corner);
    run(kernel_of(program_of("kernel void k(global int *a, global int *b) { *a = a == b; }")),
        whole, whole);
    assert_int_equal(cells[0], 1);
    assert_int_equal(clEnqueueCopyBuffer(queue, whole, half, 120, 0, 16, 0, NULL, NULL),
                     CL_MEM_COPY_OVERLAP);
    assert_int_equal(clEnqueueReadBuffer(queue, half, CL_TRUE, 120, 16, corner, 0, NULL, NULL),
                     CL_INVALID_VALUE);
    OK(clReleaseMemObject(whole) | clReleaseMemObject(half));
}

static void programs_are_linked_and_come_back_from_binaries(void **unused)
{
    (void)unused;
    cl_program header = program_of("int twice(int x);\nextern constant int base;");
    cl_program units[] = {
        program_of("#include \"h\"\nkernel void k(global int *a, global int *b) { *a = twice(base) "
                   "+ !b; }"),
        program_of("#include \"h\"\nconstant int base = N;\nint twice(int x) { return 2 * x; }")};
    for (int i = 0; i < 2; i++)
        OK(clCompileProgram(units[i], 0, NULL, "-DN=20", 1, &header, (const char *[]){"h"}, NULL,
                            NULL));
    cl_program linked = clLinkProgram(context, 0, NULL, NULL, 2, units, NULL, NULL, NULL);
    unsigned char bytes[1024], *binary = bytes;
    size_t size = 0;
    OK(clGetProgramInfo(linked, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
    assert_in_range(size, 1, sizeof bytes);
    OK(clGetProgramInfo(linked, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
    int result = 0;
    cl_mem buffer = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, sizeof result, &result, NULL);
    run(kernel_of(clCreateProgramWithBinary(context, 1, &device, &size,
                                            (const unsigned char **)&binary, NULL, NULL)),
        buffer, NULL);
    assert_int_equal(result, 41);
    OK(clReleaseProgram(header) | clReleaseProgram(units[0]) | clReleaseProgram(units[1]) |
       clReleaseProgram(linked) | clReleaseMemObject(buffer));
}

static void images_are_sampled_by_the_formulas(void **unused)
{
    (void)unused;
    float voxels[8] = {0, 1, 2, 3, 4, 5, 6, 7}, got[6] = {0};
    cl_image_desc shape = {CL_MEM_OBJECT_IMAGE3D, 2, 2, .image_depth = 2};
    cl_mem image = clCreateImage(context, CL_MEM_COPY_HOST_PTR, &(cl_image_format){CL_R, CL_FLOAT},
                                 &shape, voxels, NULL);
    cl_mem out = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, sizeof got, got, NULL);
    run(kernel_of(program_of(
            "#define AT(how, x, y, z) read_imagef(in, how, (float4)(x, y, z, 0))\n"
            "kernel void k(read_only image3d_t in, global float *out) {\n"
            "out[0] = AT(CLK_FILTER_LINEAR | CLK_ADDRESS_CLAMP_TO_EDGE, 1, 1, 1).x;\n"
            "out[1] = AT(CLK_FILTER_LINEAR | CLK_ADDRESS_CLAMP, 2, 1.5f, 1.5f).x;\n"
            "out[2] = AT(CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT, -0.25f, 1.25f, 0).x;\n"
            "out[3] = AT(CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_MIRRORED_REPEAT, -0.25f, 1.25f, "
            "0).x;\n"
            "out[4] = AT(CLK_ADDRESS_CLAMP, 9, 0, 0).w;\n"
            "out[5] = read_imagef(in, get_image_dim(in) - 1).x; }")),
        image, out);
    assert_memory_equal(got, ((float[]){3.5F, 3.5F, 1, 2, 1, 7}), sizeof got);
    OK(clEnqueueFillImage(queue, image, (float[4]){9}, (size_t[]){1, 0, 1}, (size_t[]){1, 2, 1}, 0,
                          NULL, NULL));
    OK(clEnqueueCopyImageToBuffer(queue, image, out, (size_t[]){0, 0, 1}, (size_t[]){2, 2, 1}, 0, 0,
                                  NULL, NULL));
    assert_memory_equal(got, ((float[]){4, 9, 6, 9}), 4 * sizeof *got);
    OK(clReleaseMemObject(image) | clReleaseMemObject(out));
}

int main(void)
{
    setenv("CLBOOK_SIM_LOG", "/dev/null", 1);
    clGetDeviceIDs(NULL, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clCreateCommandQueue(context, device, 0, NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_user_event_holds_back_the_queue),
        cmocka_unit_test(parts_of_buffers_are_the_same_memory),
        cmocka_unit_test(programs_are_linked_and_come_back_from_binaries),
        cmocka_unit_test(images_are_sampled_by_the_formulas)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
