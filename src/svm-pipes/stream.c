// Tangled from the chapter "svm-pipes"; edit it there.
#include "language.h"

#ifdef CL_VERSION_2_0
static cl_program build_for_pipes(const Lesson *cl)
{
    // ask-for-pipes
    const char *language = newer_language(cl, "pipes");
    if (lesson_device_number(cl->device, CL_DEVICE_MAX_PIPE_ARGS) == 0)
        lesson_skip("this device has no pipes");
    return lesson_build(cl, "kernels/svm-pipes/pipe.cl", language);
}

static cl_mem create_pipe(const Lesson *cl, cl_uint capacity)
{
    // create-a-pipe
    cl_int status;
    cl_mem pipe = clCreatePipe(cl->context, 0, sizeof(cl_int2), capacity,
                               NULL, &status);
    CL_CHECK_STATUS(status, "clCreatePipe");
    return pipe;
}
#else
#define build_for_pipes(cl) (lesson_skip("no pipes in 1.2"), NULL)
#define create_pipe(cl, capacity) NULL
#endif

static bool piped;
static cl_kernel produce, consume;

static void verify(const cl_int *x, const cl_int *y, cl_uint n,
                   cl_uint capacity, cl_uint counter)
{
    cl_uint sent = 0, arrived = 0, lost = counter;
    for (cl_uint i = 0; i < n; i++) {
        sent += x[i] > 0;
        arrived += y[i] != 0;
        check_that(y[i] == 0 || (x[i] > 0 && y[i] == x[i] * x[i]),
                   "wrong answer: %d for the reading %d", y[i], x[i]);
    }
    if (!piped)
        lost = counter > capacity ? counter - capacity : 0;
    check_that(arrived + lost == sent && (!lost || sent > capacity),
               "wrong answer: %u sent, %u arrived, %u lost", sent,
               arrived, lost);
    if (capacity < n)
        printf("room for %u: %u sent, %u arrived, %u lost\n",
               capacity, sent, arrived, lost);
}

static double pass(const Lesson *cl, const cl_int *x, cl_uint n,
                   cl_uint capacity)
{
    size_t bytes = n * sizeof(cl_int);
    cl_int *y = host_alloc(n, sizeof(cl_int));
    cl_uint counter = 0;
    cl_mem in = lesson_buffer(cl, bytes, x);
    cl_mem out = lesson_buffer(cl, bytes, y);
    cl_mem count = lesson_buffer(cl, sizeof counter, &counter);
    cl_mem channel =
        piped ? create_pipe(cl, capacity)
              : lesson_buffer(cl, capacity * sizeof(cl_int2), NULL);
    SET_ARG(produce, 0, in);
    SET_ARG(produce, 1, n);
    SET_ARG(produce, 2, channel);
    SET_ARG(produce, 3, count);
    SET_ARG(consume, 0, out);
    SET_ARG(consume, 1, channel);
    if (!piped) {
        SET_ARG(produce, 4, capacity);
        SET_ARG(consume, 2, count);
        SET_ARG(consume, 3, capacity);
    }
    size_t global = n, local = lesson_group_size(cl, produce, 128);
    double ms = lesson_run(cl, produce, 1, &global, &local);
    global = n / 8 + 1;
    local = lesson_group_size(cl, consume, 128);
    ms += lesson_run(cl, consume, 1, &global, &local);
    lesson_read(cl, out, bytes, y);
    lesson_read(cl, count, sizeof counter, &counter);
    verify(x, y, n, capacity, counter);
    CL_CHECK(clReleaseMemObject(channel));
    CL_CHECK(clReleaseMemObject(count));
    CL_CHECK(clReleaseMemObject(out));
    CL_CHECK(clReleaseMemObject(in));
    free(y);
    return ms;
}

int main(int argc, char **argv)
{
    piped = argc == 2 && strcmp(argv[1], "pipe") == 0;
    if (!piped && (argc != 2 || strcmp(argv[1], "buffer") != 0))
        lesson_fail("usage: stream pipe|buffer");
    Lesson cl = lesson_open();
    const char *portable = "kernels/svm-pipes/append.cl";
    cl_program program = piped ? build_for_pipes(&cl)
                               : lesson_build(&cl, portable, NULL);
    produce = lesson_kernel(program, "produce");
    consume = lesson_kernel(program, "consume");
    cl_uint n = lesson_size(&cl, 1031, 1 << 18, 1 << 21);
    cl_int *x = host_alloc(n, sizeof(cl_int));
    for (cl_uint i = 0; i < n; i++)
        x[i] = (cl_int)(host_random() % 1000) - 750;
    x[0] = 1;
    const cl_uint sizes[] = {1, 127, 129, 1031, n};
    for (size_t s = 0; s < COUNT_OF(sizes); s++)
        pass(&cl, x, sizes[s], sizes[s]);
    printf("every packet arrived, from up to %u readings\n", n);
    pass(&cl, x, 1031, 64);
    Timing timing = {0};
    while (timing_wants_more(&timing))
        timing_add(&timing, pass(&cl, x, n, n));
    report_timing("stages", &timing, 0, NULL, "%u readings", n);
    free(x);
    CL_CHECK(clReleaseKernel(consume));
    CL_CHECK(clReleaseKernel(produce));
    CL_CHECK(clReleaseProgram(program));
    lesson_close(&cl);
    return 0;
}
