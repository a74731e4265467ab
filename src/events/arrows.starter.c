// Tangled from the chapter "events"; edit it there.
#include "lesson.h"

cl_event enqueue_all(cl_command_queue queue, const cl_kernel smooth[2],
                     cl_kernel subtract, size_t n, const cl_event arrived[2])
{
    cl_event done;
    for (int i = 0; i < 2; i++)
        CL_CHECK(clEnqueueNDRangeKernel(queue, smooth[i], 1, NULL, &n, NULL,
                                        0, NULL, NULL));
    CL_CHECK(clEnqueueNDRangeKernel(queue, subtract, 1, NULL, &n, NULL,
                                    0, NULL, &done));
    return done;
}
