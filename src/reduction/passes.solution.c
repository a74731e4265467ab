// Tangled from the chapter "reduction"; edit it there.
#include "lesson.h"

float sum_of(const Lesson *cl, cl_kernel tree, cl_mem data, cl_uint n,
             size_t group)
{
    cl_mem in = data;
    CL_CHECK(clRetainMemObject(in));
    CL_CHECK(clSetKernelArg(tree, 3, group * sizeof(float), NULL));
    while (n > 1) {
        cl_uint groups = (n + group - 1) / group;
        cl_mem out = lesson_buffer(cl, groups * sizeof(float), NULL);
        SET_ARG(tree, 0, in);
        SET_ARG(tree, 1, out);
        SET_ARG(tree, 2, n);
        lesson_launch(cl, tree, groups, group, NULL);
        CL_CHECK(clReleaseMemObject(in));
        in = out;
        n = groups;
    }
    float sum = 0;
    lesson_read(cl, in, sizeof sum, &sum);
    CL_CHECK(clReleaseMemObject(in));
    return sum;
}
