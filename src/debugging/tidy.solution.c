// Tangled from the chapter "debugging"; edit it there.
#include "lesson.h"

cl_int make_kernel(cl_context context, const char *source, const char *name,
                   cl_kernel *kernel)
{
    cl_int status;
    cl_program program =
        clCreateProgramWithSource(context, 1, &source, NULL, &status);
    if (status != CL_SUCCESS)
        return status;
    status = clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    if (status == CL_SUCCESS)
        *kernel = clCreateKernel(program, name, &status);
    clReleaseProgram(program);
    return status;
}
