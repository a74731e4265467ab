/* The playground's host programs. One lists a file's kernels, so that the page can ask for their
 * arguments. The other launches one, with each argument's bytes in a file named for its position.
 */
#include "engine/engine.h"
#include "lesson.h"

enum { MAX_KERNELS = 64, MAX_PARAMETERS = 64, NAME_BYTES = 256 };

static cl_uint count_parameters(cl_kernel kernel)
{
    cl_uint count = 0;
    CL_CHECK(clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL));
    check_that(count <= MAX_PARAMETERS, "a kernel here has at most %d parameters", MAX_PARAMETERS);
    return count;
}

static const char *space_of(cl_kernel kernel, cl_uint index)
{
    cl_kernel_arg_address_qualifier space = 0;
    CL_CHECK(clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space,
                                &space, NULL));
    return space == CL_KERNEL_ARG_ADDRESS_PRIVATE ? "private"
           : space == CL_KERNEL_ARG_ADDRESS_LOCAL ? "local"
                                                  : "global";
}

static void describe_parameter(FILE *out, cl_kernel kernel, cl_uint index)
{
    char name[NAME_BYTES], type[NAME_BYTES];
    cl_kernel_arg_type_qualifier qualifiers = 0;
    CL_CHECK(clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_NAME, sizeof name, name, NULL));
    CL_CHECK(clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_TYPE_NAME, sizeof type, type, NULL));
    CL_CHECK(clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_TYPE_QUALIFIER, sizeof qualifiers,
                                &qualifiers, NULL));
    fprintf(out, "%s{\"name\":\"%s\",\"type\":\"%s\",\"space\":\"%s\",\"isConst\":%s}",
            index ? "," : "", name, type, space_of(kernel, index),
            qualifiers & CL_KERNEL_ARG_TYPE_CONST ? "true" : "false");
}

/* FILE. It writes the file "kernels", as JSON. */
int playground_describe(int argc, char **argv)
{
    (void)argc;
    Lesson cl = lesson_open();
    cl_program program = lesson_build(&cl, argv[1], "-cl-kernel-arg-info");
    cl_kernel kernels[MAX_KERNELS];
    cl_uint count = 0;
    CL_CHECK(clCreateKernelsInProgram(program, MAX_KERNELS, kernels, &count));
    FILE *out = fopen("kernels", "w");
    fputc('[', out);
    for (cl_uint k = 0; k < count; k++) {
        char name[NAME_BYTES];
        CL_CHECK(clGetKernelInfo(kernels[k], CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL));
        fprintf(out, "%s{\"name\":\"%s\",\"parameters\":[", k ? "," : "", name);
        for (cl_uint i = 0; i < count_parameters(kernels[k]); i++)
            describe_parameter(out, kernels[k], i);
        fputs("]}", out);
    }
    fputc(']', out);
    return fclose(out);
}

/* FILE KERNEL, and then the global and the local size of each dimension. If the launch ends,
 * it rewrites the buffers' files and adds the file "finished". */
int playground_launch(int argc, char **argv)
{
    Lesson cl = lesson_open();
    cl_kernel kernel = lesson_kernel(lesson_build(&cl, argv[1], "-cl-kernel-arg-info"), argv[2]);
    size_t global[3], local[3], sizes[MAX_PARAMETERS];
    cl_uint dimensions = 0, count = count_parameters(kernel);
    for (int word = 3; word + 1 < argc && dimensions < 3; word += 2, dimensions++) {
        global[dimensions] = (size_t)host_parse_number(argv[word], 1, INT32_MAX);
        local[dimensions] = (size_t)host_parse_number(argv[word + 1], 1, INT32_MAX);
    }
    cl_mem buffers[MAX_PARAMETERS] = {0};
    char *contents[MAX_PARAMETERS];
    for (cl_uint i = 0; i < count; i++) {
        const char *space = space_of(kernel, i);
        contents[i] = host_read_file(report_name("%u", i), &sizes[i]);
        if (*space == 'g') {
            buffers[i] = lesson_buffer(&cl, sizes[i], contents[i]);
            CL_CHECK(clSetKernelArg(kernel, i, sizeof(cl_mem), &buffers[i]));
        } else {
            CL_CHECK(clSetKernelArg(kernel, i, sizes[i], *space == 'l' ? NULL : contents[i]));
        }
    }
    CL_CHECK(
        clEnqueueNDRangeKernel(cl.queue, kernel, dimensions, NULL, global, local, 0, NULL, NULL));
    CL_CHECK(clFinish(cl.queue));
    for (cl_uint i = 0; i < count; i++) {
        if (!buffers[i])
            continue;
        lesson_read(&cl, buffers[i], sizes[i], contents[i]);
        FILE *out = fopen(report_name("%u", i), "wb");
        fwrite(contents[i], 1, sizes[i], out);
        fclose(out);
    }
    return fclose(fopen("finished", "w"));
}
