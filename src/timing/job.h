// Tangled from the chapter "timing"; edit it there.
#ifndef TIMING_JOB_H
#define TIMING_JOB_H

#include "lesson.h"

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

static inline Job job_new(const Lesson *cl, size_t n)
{
    Job job = {.n = n, .bytes = n * sizeof(float)};
    job.x = host_random_floats(n, -1, 1);
    job.in = lesson_buffer(cl, job.bytes, job.x);
    job.out = lesson_buffer(cl, job.bytes, NULL);
    return job;
}

static inline void job_use(const Lesson *cl, Job *job, cl_kernel kernel)
{
    cl_uint n = job->n;
    job->kernel = kernel;
    job->local = lesson_group_size(cl, kernel, 256);
    job->global = round_up(n, job->local);
    SET_ARG(kernel, 0, job->in);
    SET_ARG(kernel, 1, job->out);
    SET_ARG(kernel, 2, n);
    float poison = NAN;
    CL_CHECK(clEnqueueFillBuffer(cl->queue, job->out, &poison,
                                 sizeof poison, 0, job->bytes, 0, NULL,
                                 NULL));
    CL_CHECK(clFinish(cl->queue));
}

static inline void job_check(const Lesson *cl, const Job *job,
                             float (*reference)(float))
{
    float *got = host_alloc(job->n, sizeof(float));
    lesson_read(cl, job->out, job->bytes, got);
    float *want = host_alloc(job->n, sizeof(float));
    memcpy(want, got, job->bytes);
    long stride = job->n / 4096 + 1;
    for (long i = job->n - 1; i >= 0; i -= 1 + host_random() % stride)
        want[i] = reference(job->x[i]);
    check_floats("out", got, want, job->n, 1e-4);
    free(want);
    free(got);
}

static inline void job_free(Job *job)
{
    CL_CHECK(clReleaseMemObject(job->out));
    CL_CHECK(clReleaseMemObject(job->in));
    free(job->x);
}

static inline void check_lengths(const Lesson *cl, cl_kernel kernel,
                                 float (*reference)(float))
{
    const size_t lengths[] = {1, 101, 255, 257};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        Job job = job_new(cl, lengths[i]);
        job_use(cl, &job, kernel);
        enqueue(cl, &job, NULL);
        job_check(cl, &job, reference);
        job_free(&job);
    }
}

static inline float twice(float x)
{
    return 2 * x;
}

#endif
