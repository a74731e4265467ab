// Tangled from the chapter "timing"; edit it there.
#include "job.h"

static void trip_by_copy(const Lesson *cl, const Job *job,
                         float *staging, float *result)
{
    memcpy(staging, job->x, job->bytes);
    lesson_write(cl, job->in, job->bytes, staging);
    enqueue(cl, job, NULL);
    lesson_read(cl, job->out, job->bytes, staging);
    memcpy(result, staging, job->bytes);
}

static float *map(const Lesson *cl, cl_mem buffer, size_t bytes,
                  cl_map_flags purpose)
{
    cl_int status;
    float *data =
        clEnqueueMapBuffer(cl->queue, buffer, CL_TRUE, purpose, 0,
                           bytes, 0, NULL, NULL, &status);
    CL_CHECK_STATUS(status, "clEnqueueMapBuffer");
    return data;
}

static void unmap(const Lesson *cl, cl_mem buffer, float *data)
{
    CL_CHECK(clEnqueueUnmapMemObject(cl->queue, buffer, data, 0, NULL,
                                     NULL));
}

static void trip_by_map(const Lesson *cl, const Job *job, float *result)
{
    float *in =
        map(cl, job->in, job->bytes, CL_MAP_WRITE_INVALIDATE_REGION);
    memcpy(in, job->x, job->bytes);
    unmap(cl, job->in, in);
    enqueue(cl, job, NULL);
    float *out = map(cl, job->out, job->bytes, CL_MAP_READ);
    memcpy(result, out, job->bytes);
    unmap(cl, job->out, out);
}

int main(void)
{
    Harness *h = harness_open("kernels/timing/scale.cl", NULL);
    const Lesson *cl = &h->cl;
    Job job = job_new(h);

    // get-staging-memory
    float *plain = ZEROS(h, float, job.n);
    cl_int status;
    cl_mem holder = clCreateBuffer(cl->context, CL_MEM_ALLOC_HOST_PTR,
                                   job.bytes, NULL, &status);
    CL_CHECK_STATUS(status, "clCreateBuffer");
    float *pinned = map(cl, holder, job.bytes, CL_MAP_READ | CL_MAP_WRITE);

    const char *names[] = {"copy", "pinned", "map"};
    float *staging[] = {plain, pinned, NULL};
    float *result = ZEROS(h, float, job.n);
    for (size_t route = 0; route < COUNT_OF(names); route++) {
        for (size_t i = 0; i < job.n; i++)
            job.want[i] = 2 * ++job.x[i];

        // time-a-route
        Timing timing = {0};
        while (timing_wants_more(&timing)) {
            double start = timing_now_ms();
            if (staging[route])
                trip_by_copy(cl, &job, staging[route], result);
            else
                trip_by_map(cl, &job, result);
            CL_CHECK(clFinish(cl->queue));
            timing_add(&timing, timing_now_ms() - start);
        }
        check_floats(names[route], result, job.want, job.n, 0);
        report_timing(names[route], &timing, 0, NULL, "n = %zu", job.n);
    }
    unmap(cl, holder, pinned);
    CL_CHECK(clReleaseMemObject(holder));
    return harness_close(h);
}
