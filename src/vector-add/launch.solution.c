// Tangled from the chapter "vector-add"; edit it there.
#include "lesson.h"

void launch_add(cl_command_queue queue, cl_kernel add, cl_mem a, cl_mem b,
                cl_mem c, size_t n, size_t group)
{
    cl_uint length = (cl_uint)n;
    CL_CHECK(clSetKernelArg(add, 0, sizeof a, &a));
    CL_CHECK(clSetKernelArg(add, 1, sizeof b, &b));
    CL_CHECK(clSetKernelArg(add, 2, sizeof c, &c));
    CL_CHECK(clSetKernelArg(add, 3, sizeof length, &length));
    size_t global = (n + group - 1) / group * group;
    CL_CHECK(clEnqueueNDRangeKernel(queue, add, 1, NULL, &global, &group, 0,
                                    NULL, NULL));
}
