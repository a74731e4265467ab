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
    // open-a-long-job
    Lesson cl = lesson_open();
    size_t n = lesson_fit(&cl, lesson_size(&cl, 1000, 1 << 23, 1 << 24),
                          sizeof(float));
    cl_program program = lesson_build(&cl, "kernels/timing/scale.cl", NULL);
    cl_kernel kernel = lesson_kernel(program, "scale");
    Job job = job_new(&cl, n);
    job_use(&cl, &job, kernel);

    // get-staging-memory
    float *plain = host_alloc(n, sizeof(float));
    cl_int status;
    cl_mem holder = clCreateBuffer(cl.context, CL_MEM_ALLOC_HOST_PTR,
                                   job.bytes, NULL, &status);
    CL_CHECK_STATUS(status, "clCreateBuffer");
    float *pinned = map(&cl, holder, job.bytes, CL_MAP_READ | CL_MAP_WRITE);

    float *result = host_alloc(n, sizeof(float));
    float *want = host_alloc(n, sizeof(float));
    const char *names[] = {"copy", "pinned", "map"};
    float *staging[] = {plain, pinned, NULL};
    for (size_t route = 0; route < COUNT_OF(names); route++) {
        for (size_t i = 0; i < n; i++) {
            job.x[i] += 1;
            want[i] = twice(job.x[i]);
        }

        // time-a-route
        Timing timing = {0};
        while (timing_wants_more(&timing)) {
            double start = timing_now_ms();
            if (staging[route])
                trip_by_copy(&cl, &job, staging[route], result);
            else
                trip_by_map(&cl, &job, result);
            CL_CHECK(clFinish(cl.queue));
            timing_add(&timing, timing_now_ms() - start);
        }
        check_floats(names[route], result, want, n, 0);
        report_timing(names[route], &timing, 0, NULL, "n = %zu", n);
    }
    free(want);
    free(result);
    unmap(&cl, holder, pinned);
    CL_CHECK(clReleaseMemObject(holder));
    free(plain);

    // close-the-job
    job_free(&job);
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    lesson_close(&cl);

    return 0;
}
