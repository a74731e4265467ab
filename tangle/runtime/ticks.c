/* Holds a device's event times against the wall clock. */
#include "internal.h"
#include "lesson.h"

enum { GAP_MS = 2 };

typedef struct {
    double before_ms, after_ms;
    cl_ulong ticks; /* read at some moment between those */
} Reading;

static Reading read_clocks(cl_command_queue queue, cl_mem word)
{
    Reading reading = {.before_ms = timing_now_ms()};
    cl_event event = NULL;
    RUNTIME_CHECK(clEnqueueWriteBuffer(queue, word, CL_TRUE, 0, sizeof(cl_uint), &(cl_uint){0}, 0,
                                       NULL, &event));
    RUNTIME_CHECK(clWaitForEvents(1, &event));
    reading.after_ms = timing_now_ms();
    RUNTIME_CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof reading.ticks,
                                          &reading.ticks, NULL));
    RUNTIME_CHECK(clReleaseEvent(event));
    return reading;
}

/* A busy machine only widens the bounds, so it cannot make a right clock look wrong. */
static double measure(cl_context context, cl_device_id device)
{
    const double apple_ns = 125.0 / 3;
    cl_int status = CL_SUCCESS;
    cl_command_queue queue =
        clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, &status);
    runtime_check(status, "clCreateCommandQueue");
    cl_mem word = clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof(cl_uint), NULL, &status);
    runtime_check(status, "clCreateBuffer");
    Reading first = read_clocks(queue, word);
    while (timing_now_ms() < first.after_ms + GAP_MS + (first.after_ms - first.before_ms))
        continue;
    Reading second = read_clocks(queue, word);
    RUNTIME_CHECK(clReleaseMemObject(word));
    RUNTIME_CHECK(clReleaseCommandQueue(queue));

    double ticks = (double)(second.ticks - first.ticks);
    double least = (second.before_ms - first.after_ms) * 1e6 / ticks;
    double most = (second.after_ms - first.before_ms) * 1e6 / ticks;
    if (second.ticks <= first.ticks || least < 2)
        return 1;
    return least < 1.1 * apple_ns && apple_ns < 1.1 * most ? apple_ns : (least + most) / 2;
}

double lesson_tick_ns(cl_command_queue queue)
{
    static cl_device_id measured;
    static double tick_ns = 1;
    cl_device_id device = NULL;
    cl_context context = NULL;
    if (runtime_is_simulated())
        return 1;
    RUNTIME_CHECK(
        clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &device, NULL));
    if (device != measured) {
        RUNTIME_CHECK(
            clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &context, NULL));
        tick_ns = measure(context, device);
        measured = device;
    }
    return tick_ns;
}
