/* Launches one kernel once, where its costs can be counted:
 *
 *     launch simulate|ptx|cuda FILE OPTIONS KERNEL GLOBAL_X GLOBAL_Y LOCAL_X LOCAL_Y ARGUMENT...
 *
 * An argument is "buffer", "local" (a float for each work-item), or a number. ncu cannot see
 * OpenCL, so "ptx" prints what NVIDIA's compiler makes of FILE, and "cuda" launches such a file. */
#include "lesson.h"

#include <cuda.h>

enum { BUFFER_BYTES = 4 << 20, FIRST_ARGUMENT = 9, MAX_ARGUMENTS = 8 };

static void cuda_check(CUresult status, const char *call)
{
    if (status != CUDA_SUCCESS)
        lesson_fail("%s: status %d", call, status);
}
#define CUDA_CHECK(call) cuda_check(call, #call)

static void launch_ptx(char **argv, const size_t *global, const size_t *local)
{
    CUcontext context = NULL;
    CUmodule module = NULL;
    CUfunction function = NULL;
    CUDA_CHECK(cuInit(0));
    CUDA_CHECK(cuDevicePrimaryCtxRetain(&context, 0));
    CUDA_CHECK(cuCtxSetCurrent(context));
    CUDA_CHECK(cuModuleLoadData(&module, host_read_file(argv[2], NULL)));
    CUDA_CHECK(cuModuleGetFunction(&function, module, argv[4]));
    /* A local argument is an address in shared memory, whose first KiB the driver keeps. */
    CUdeviceptr values[MAX_ARGUMENTS];
    void *pointers[MAX_ARGUMENTS];
    for (int i = 0; i < MAX_ARGUMENTS && argv[FIRST_ARGUMENT + i]; i++) {
        const char *word = argv[FIRST_ARGUMENT + i];
        values[i] = *word == 'l' ? 1024 : strtoul(word, NULL, 10);
        pointers[i] = &values[i];
        if (*word == 'b') {
            CUDA_CHECK(cuMemAlloc(&values[i], BUFFER_BYTES));
            CUDA_CHECK(cuMemsetD8(values[i], 0, BUFFER_BYTES));
        }
    }
    CUDA_CHECK(cuLaunchKernel(function, global[0] / local[0], global[1] / local[1], 1, local[0],
                              local[1], 1, sizeof(float) * local[0] * local[1], NULL, pointers,
                              NULL));
    CUDA_CHECK(cuCtxSynchronize());
}

static void print_ptx(cl_program program)
{
    size_t size = 0;
    CL_CHECK(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
    char *text = host_alloc(size + 1, 1);
    CL_CHECK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof text, &text, NULL));
    fputs(text, stdout);
}

static void launch(const Lesson *cl, cl_kernel kernel, char **words, const size_t *global,
                   const size_t *local)
{
    void *zeros = host_alloc(BUFFER_BYTES, 1);
    for (cl_uint i = 0; words[i]; i++) {
        cl_mem buffer = *words[i] == 'b' ? lesson_buffer(cl, BUFFER_BYTES, zeros) : NULL;
        cl_uint number = (cl_uint)strtoul(words[i], NULL, 10);
        if (buffer)
            SET_ARG(kernel, i, buffer);
        else if (*words[i] == 'l')
            CL_CHECK(clSetKernelArg(kernel, i, sizeof(float) * local[0] * local[1], NULL));
        else
            SET_ARG(kernel, i, number);
    }
    lesson_run(cl, kernel, 2, global, local);
}

int main(int argc, char **argv)
{
    check_that(argc >= FIRST_ARGUMENT, "the comment in launch.c says what to pass");
    size_t sizes[4];
    for (int i = 0; i < 4; i++)
        sizes[i] = (size_t)host_parse_number(argv[5 + i], 1, BUFFER_BYTES);
    if (strcmp(argv[1], "cuda") == 0) {
        launch_ptx(argv, sizes, sizes + 2);
        return 0;
    }
    Lesson cl = lesson_open();
    cl_program program = lesson_build(&cl, argv[2], argv[3]);
    if (strcmp(argv[1], "ptx") == 0)
        print_ptx(program);
    else
        launch(&cl, lesson_kernel(program, argv[4]), argv + FIRST_ARGUMENT, sizes, sizes + 2);
    return 0;
}
