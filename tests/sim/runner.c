/* runner FILE OPTIONS ITEMS GROUP WORDS: runs each kernel of the file, in order of name, as
 * kernel(global const ulong *in, global ulong *out). `in` is the file "in", and `out` starts as
 * WORDS zeros; what each leaves there is written to a file of its name. */
#include "lesson.h"

int main(int argc, char **argv)
{
    if (argc != 6)
        lesson_fail("usage: runner FILE OPTIONS ITEMS GROUP WORDS");
    size_t items = (size_t)host_parse_number(argv[3], 1, 1 << 30);
    size_t group = (size_t)host_parse_number(argv[4], 1, 1 << 30);
    size_t bytes = (size_t)host_parse_number(argv[5], 1, 1 << 24) * sizeof(cl_ulong), size = 0;
    static Lesson cl;
    static cl_kernel kernels[256];
    cl = lesson_open();
    cl_program program = lesson_build(&cl, argv[1], argv[2]);
    cl_uint count = 0;
    CL_CHECK(clCreateKernelsInProgram(program, COUNT_OF(kernels), kernels, &count));
    char *data = host_read_file("in", &size);
    cl_mem in = lesson_buffer(&cl, size, data);
    free(data);
    for (cl_kernel *kernel = kernels; kernel < kernels + count; kernel++) {
        char name[256];
        CL_CHECK(clGetKernelInfo(*kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL));
        data = host_alloc(bytes, 1);
        cl_mem out = lesson_buffer(&cl, bytes, data);
        CL_CHECK(clSetKernelArg(*kernel, 0, sizeof(cl_mem), &in));
        CL_CHECK(clSetKernelArg(*kernel, 1, sizeof(cl_mem), &out));
        lesson_run(&cl, *kernel, 1, &items, &group);
        lesson_read(&cl, out, bytes, data);
        FILE *file = fopen(name, "wb");
        check_that(file && fwrite(data, bytes, 1, file) == 1 && fclose(file) == 0, "cannot write");
        free(data);
        CL_CHECK(clReleaseMemObject(out));
        CL_CHECK(clReleaseKernel(*kernel));
    }
    CL_CHECK(clReleaseMemObject(in));
    CL_CHECK(clReleaseProgram(program));
    lesson_close(&cl);
    return 0;
}
