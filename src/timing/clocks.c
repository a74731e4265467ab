// Tangled from the chapter "timing"; edit it there.
#include "job.h"

static double time_no_wait(const Lesson *cl, const Job *job)
{
    double start = timing_now_ms();
    enqueue(cl, job, NULL);
    double end = timing_now_ms();
    CL_CHECK(clFinish(cl->queue));
    return end - start;
}

static double time_finish(const Lesson *cl, const Job *job)
{
    double start = timing_now_ms();
    enqueue(cl, job, NULL);
    CL_CHECK(clFinish(cl->queue));
    double end = timing_now_ms();
    return end - start;
}

static double time_event(const Lesson *cl, const Job *job)
{
    cl_event event;
    enqueue(cl, job, &event);
    CL_CHECK(clWaitForEvents(1, &event));
    cl_ulong start, end;
    CL_CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START,
                                     sizeof start, &start, NULL));
    CL_CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END,
                                     sizeof end, &end, NULL));
    CL_CHECK(clReleaseEvent(event));
    return (end - start) * lesson_tick_ns(cl->queue) * 1e-6;
}

int main(void)
{
    Harness *h = harness_open("kernels/timing/scale.cl", NULL);
    const Lesson *cl = &h->cl;
    Job job = job_new(h);

    // time-the-first-launch
    double first = time_finish(cl, &job);
    check_floats("out", DOWNLOAD(h, float, job.out, job.n), job.want,
                 job.n, 0);
    timing_print("%-16s %9.3f ms\n", "first", first);
    report_value("first", first, "ms");

    // time-many-launches
    const char *names[] = {"no-wait", "finish", "event"};
    double (*const clocks[])(const Lesson *, const Job *) = {
        time_no_wait, time_finish, time_event};
    for (size_t c = 0; c < COUNT_OF(clocks); c++) {
        Timing timing = {0};
        while (timing_wants_more(&timing))
            timing_add(&timing, clocks[c](cl, &job));
        report_timing(names[c], &timing, 2.0 * job.bytes, "GB/s", "n = %zu",
                      job.n);
    }

    // check-awkward-lengths
    for (Size s = {0}; next_size(h, &s);) {
        cl_uint n = s.n;
        float *in = harness_floats(h, n, -1, 1), *out = ZEROS(h, float, n);
        for (size_t i = 0; i < n; i++)
            out[i] = 2 * in[i];
        CHECK(h, "scale", .range = {n}, .group = {harness_group(h, 256)},
              .args = {IN(in, n), OUT(out, n), VALUE(n)});
    }

    return harness_close(h);
}
