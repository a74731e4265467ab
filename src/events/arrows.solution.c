// Tangled from the chapter "events"; edit it there.
#include "lesson.h"

cl_event enqueue_all(cl_command_queue queue, const cl_kernel smooth[2],
                     cl_kernel subtract, size_t n, const cl_event arrived[2])
{
    cl_event smoothed[2], done;
    for (int i = 0; i < 2; i++)
        CL_CHECK(clEnqueueNDRangeKernel(queue, smooth[i], 1, NULL, &n, NULL,
                                        1, &arrived[i], &smoothed[i]));
    CL_CHECK(clEnqueueNDRangeKernel(queue, subtract, 1, NULL, &n, NULL,
                                    2, smoothed, &done));
    for (int i = 0; i < 2; i++)
        CL_CHECK(clReleaseEvent(smoothed[i]));
    return done;
}
