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
    // open-a-long-job
    Lesson cl = lesson_open();
    size_t n = lesson_fit(&cl, lesson_size(&cl, 1000, 1 << 23, 1 << 24),
                          sizeof(float));
    cl_program program = lesson_build(&cl, "kernels/timing/scale.cl", NULL);
    cl_kernel kernel = lesson_kernel(program, "scale");
    Job job = job_new(&cl, n);
    job_use(&cl, &job, kernel);

    // time-the-first-launch
    double first = time_finish(&cl, &job);
    job_check(&cl, &job, twice);
    check_lengths(&cl, kernel, twice);
    job_use(&cl, &job, kernel);
    timing_print("%-16s %9.3f ms\n", "first", first);
    report_value("first", first, "ms");

    // time-many-launches
    const char *names[] = {"no-wait", "finish", "event"};
    double (*const clocks[])(const Lesson *, const Job *) = {
        time_no_wait, time_finish, time_event};
    for (size_t c = 0; c < COUNT_OF(clocks); c++) {
        Timing timing = {0};
        while (timing_wants_more(&timing))
            timing_add(&timing, clocks[c](&cl, &job));
        report_timing(names[c], &timing, 2.0 * job.bytes, "GB/s", "n = %zu",
                      n);
    }

    // close-the-job
    job_free(&job);
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    lesson_close(&cl);

    return 0;
}
