// Tangled from the chapter "timing"; edit it there.
#ifndef TIMING_JOB_H
#define TIMING_JOB_H

#include "harness.h"

typedef struct {
    cl_kernel kernel;
    size_t n, bytes, global, local;
    float *x, *want;
    cl_mem in, out;
} Job;

static inline void enqueue(const Lesson *cl, const Job *job,
                           cl_event *event)
{
    CL_CHECK(clEnqueueNDRangeKernel(cl->queue, job->kernel, 1, NULL,
                                    &job->global, &job->local, 0, NULL,
                                    event));
}

static inline Job job_new(Harness *h)
{
    cl_uint n = harness_count(h, 1000, 1 << 23, 1 << 24, sizeof(float));
    cl_kernel kernel = harness_kernel(h, "scale");
    size_t local = lesson_group_size(&h->cl, kernel, 256);
    float *x = harness_floats(h, n, -1, 1), *want = ZEROS(h, float, n);
    for (size_t i = 0; i < n; i++)
        want[i] = 2 * x[i];
    cl_mem in = UPLOAD(h, x, n), out = BUFFER(h, float, n);
    SET_ARG(kernel, 0, in);
    SET_ARG(kernel, 1, out);
    SET_ARG(kernel, 2, n);
    lesson_fill(&h->cl, out, n, UINT32_MAX);
    CL_CHECK(clFinish(h->cl.queue));
    return (Job){kernel, n, n * sizeof(float), round_up(n, local),
                 local, x, want, in, out};
}

#endif
