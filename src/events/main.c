// Tangled from the chapter "events"; edit it there.
#include "harness.h"
#include "reference.h"

enum { CLIPS = 4, NARROW_RADIUS = 8, WIDE_RADIUS = 64 };
enum { WRITE, NARROW, WIDE, SUBTRACT, READ, STAGES };

typedef struct {
    cl_int n;
    float *signal, *result, *want; // on the host
    cl_mem in, narrow, wide, out;
    cl_event done[STAGES];
} Clip;

typedef struct {
    cl_command_queue upload, compute, download;
    cl_kernel smooth, subtract;
    size_t local;
} Pipeline;

static cl_event launch(const Pipeline *p, cl_kernel kernel, size_t n,
                       cl_uint wait_count, const cl_event *wait_list)
{
    size_t global = round_up(n, p->local);
    cl_event event;
    CL_CHECK(clEnqueueNDRangeKernel(p->compute, kernel, 1, NULL,
                                    &global, &p->local, wait_count,
                                    wait_list, &event));
    return event;
}

static void enqueue_clip(const Pipeline *p, Clip *clip)
{
    // enqueue-a-clip
    size_t bytes = clip->n * sizeof(float);
    cl_event *done = clip->done;
    CL_CHECK(clEnqueueWriteBuffer(p->upload, clip->in, CL_FALSE, 0, bytes,
                                  clip->signal, 0, NULL, &done[WRITE]));
    CL_CHECK(clFlush(p->upload));
    cl_int narrow = NARROW_RADIUS, wide = WIDE_RADIUS;
    SET_ARG(p->smooth, 0, clip->in);
    SET_ARG(p->smooth, 1, clip->narrow);
    SET_ARG(p->smooth, 2, clip->n);
    SET_ARG(p->smooth, 3, narrow);
    done[NARROW] = launch(p, p->smooth, clip->n, 1, &done[WRITE]);
    SET_ARG(p->smooth, 1, clip->wide);
    SET_ARG(p->smooth, 3, wide);
    done[WIDE] = launch(p, p->smooth, clip->n, 1, &done[WRITE]);
    SET_ARG(p->subtract, 0, clip->narrow);
    SET_ARG(p->subtract, 1, clip->wide);
    SET_ARG(p->subtract, 2, clip->out);
    SET_ARG(p->subtract, 3, clip->n);
    cl_event averages[] = {done[NARROW], done[WIDE]};
    done[SUBTRACT] = launch(p, p->subtract, clip->n, 2, averages);
    CL_CHECK(clFlush(p->compute));
    CL_CHECK(clEnqueueReadBuffer(p->download, clip->out, CL_FALSE, 0, bytes,
                                 clip->result, 1, &done[SUBTRACT],
                                 &done[READ]));
    CL_CHECK(clFlush(p->download));
}

static double run_clips(const Pipeline *p, Clip *clips)
{
    double start = timing_now_ms();
    cl_event reads[CLIPS];
    for (int c = 0; c < CLIPS; c++) {
        enqueue_clip(p, &clips[c]);
        reads[c] = clips[c].done[READ];
    }
    CL_CHECK(clWaitForEvents(CLIPS, reads));
    return timing_now_ms() - start;
}

static cl_ulong moment(cl_event event, cl_profiling_info which)
{
    cl_ulong ns;
    CL_CHECK(clWaitForEvents(1, &event));
    CL_CHECK(
        clGetEventProfilingInfo(event, which, sizeof ns, &ns, NULL));
    cl_command_queue queue;
    CL_CHECK(clGetEventInfo(event, CL_EVENT_COMMAND_QUEUE, sizeof queue,
                            &queue, NULL));
    double tick = lesson_tick_ns(queue); // 1, except on Apple silicon
    return tick == 1 ? ns : (cl_ulong)(ns * tick);
}

static void draw_timeline(const Clip *clips)
{
    const char *lanes[] = {"write", "narrow", "wide", "subtract",
                           "read"};
    cl_ulong start[CLIPS][STAGES], end[CLIPS][STAGES];
    cl_ulong first = CL_ULONG_MAX, last = 0, busy = 0;
    for (int c = 0; c < CLIPS; c++)
        for (int s = 0; s < STAGES; s++) {
            cl_event event = clips[c].done[s];
            start[c][s] = moment(event, CL_PROFILING_COMMAND_START);
            end[c][s] = moment(event, CL_PROFILING_COMMAND_END);
            first = start[c][s] < first ? start[c][s] : first;
            last = end[c][s] > last ? end[c][s] : last;
            busy += end[c][s] - start[c][s];
        }
    for (int c = 0; c < CLIPS; c++)
        for (int s = 0; s < STAGES; s++)
            report_span(lanes[s], report_name("%d", c + 1),
                        (start[c][s] - first) * 1e-6,
                        (end[c][s] - first) * 1e-6);
    double active = (double)busy / (last - first);
    printf("commands in progress, on average: %.2f\n", active);
    report_value("active", active, NULL);
}

static Clip clip_new(Harness *h, size_t n)
{
    Clip clip = {.n = n, .want = ZEROS(h, float, n)};
    clip.signal = harness_pinned(h, 2 * n * sizeof(float));
    clip.result = clip.signal + n;
    for (size_t i = 0; i < n; i++) {
        clip.signal[i] = host_random() * 0x1p-32f;
        clip.result[i] = NAN;
    }
    add_average(clip.signal, clip.want, n, NARROW_RADIUS, 1);
    add_average(clip.signal, clip.want, n, WIDE_RADIUS, -1);
    clip.in = UPLOAD(h, clip.result, n);
    clip.narrow = UPLOAD(h, clip.result, n);
    clip.wide = UPLOAD(h, clip.result, n);
    clip.out = UPLOAD(h, clip.result, n);
    return clip;
}

static void run_and_check(const Pipeline *p, Clip *clips)
{
    run_clips(p, clips);
    for (int c = 0; c < CLIPS; c++)
        check_floats(report_name("clip %d", c + 1), clips[c].result,
                     clips[c].want, clips[c].n, 1e-4);
}

static void release_events(const Clip *clips)
{
    for (int c = 0; c < CLIPS; c++)
        for (int s = 0; s < STAGES; s++)
            CL_CHECK(clReleaseEvent(clips[c].done[s]));
}

static void time_and_draw(const Pipeline *p, Clip *clips)
{
    Timing timing = {0};
    while (timing_wants_more(&timing)) {
        release_events(clips);
        timing_add(&timing, run_clips(p, clips));
    }
    report_timing("total", &timing, 0, NULL, "%d × %d", CLIPS,
                  clips[0].n);
    release_events(clips);
    run_and_check(p, clips);
    draw_timeline(clips);
}

int main(int argc, char **argv)
{
    enum { IN_ORDER, OUT_OF_ORDER, THREE_QUEUES };
    int mode =
        host_choose(argc, argv, "in-order|out-of-order|three-queues");
    Harness *h = harness_open("kernels/events/filter.cl", NULL);
    const Lesson *cl = &h->cl;

    // arrange-the-queues
    cl_command_queue_properties flags = CL_QUEUE_PROFILING_ENABLE;
    if (mode == OUT_OF_ORDER) {
        flags |= CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
        cl_ulong offered =
            lesson_device_number(cl->device, CL_DEVICE_QUEUE_PROPERTIES);
        if (!(offered & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE))
            lesson_skip_device("this device has no out-of-order queue");
    }
    int count = mode == THREE_QUEUES ? 3 : 1;
    cl_command_queue queues[3];
    for (int q = 0; q < count; q++) {
        cl_int status;
        cl_command_queue queue =
            clCreateCommandQueue(cl->context, cl->device, flags, &status);
        CL_CHECK_STATUS(status, "clCreateCommandQueue");
        queues[q] = OWN(h, queue);
    }
    Pipeline p = {.upload = queues[0],
                  .compute = queues[1 % count],
                  .download = queues[2 % count]};

    p.smooth = harness_kernel(h, "smooth");
    p.subtract = harness_kernel(h, "subtract");
    p.local = lesson_group_size(cl, p.smooth, 256);
    p.local = lesson_group_size(cl, p.subtract, p.local);
    Size s = {.large = {lesson_size(cl, 16, 1 << 16, 1 << 21)}};
    while (next_size(h, &s)) {
        Clip clips[CLIPS];
        for (int c = 0; c < CLIPS; c++)
            clips[c] = clip_new(h, s.n);
        run_and_check(&p, clips);
        if (s.is_large)
            time_and_draw(&p, clips);
        release_events(clips);
    }
    return harness_close(h);
}
