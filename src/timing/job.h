// Tangled from the chapter "timing"; edit it there.
#ifndef TIMING_JOB_H
#define TIMING_JOB_H

#include "harness.h"

typedef struct {
    cl_kernel kernel;
    size_t n, bytes, global, local;
    float *x;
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
    size_t wanted = lesson_size(&h->cl, 1000, 1 << 23, 1 << 24);
    cl_uint n = lesson_fit(&h->cl, wanted, sizeof(float));
    cl_kernel kernel = harness_kernel(h, "scale");
    size_t local = lesson_group_size(&h->cl, kernel, 256);
    float *x = harness_floats(h, n, -1, 1);
    cl_mem in = UPLOAD(h, x, n), out = BUFFER(h, float, n);
    SET_ARG(kernel, 0, in);
    SET_ARG(kernel, 1, out);
    SET_ARG(kernel, 2, n);
    lesson_fill(&h->cl, out, n, UINT32_MAX);
    CL_CHECK(clFinish(h->cl.queue));
    return (Job){kernel, n, n * sizeof(float), round_up(n, local),
                 local, x, in, out};
}

static inline void check_doubled(const Job *job, const float *got)
{
    float *want = host_alloc(job->n, sizeof(float));
    for (size_t i = 0; i < job->n; i++)
        want[i] = 2 * job->x[i];
    check_floats("out", got, want, job->n, 0);
    free(want);
}

#endif
