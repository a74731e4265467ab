// Tangled from the chapter "svm-pipes"; edit it there.
#include "language.h"

static void verify(const cl_int *x, const cl_int *y, cl_uint n,
                   cl_uint capacity, cl_uint lost)
{
    cl_uint sent = 0, arrived = 0;
    for (cl_uint i = 0; i < n; i++) {
        sent += x[i] > 0;
        arrived += y[i] != 0;
        check_that(y[i] == 0 || (x[i] > 0 && y[i] == x[i] * x[i]),
                   "wrong answer: %d for the reading %d", y[i], x[i]);
    }
    check_that(arrived + lost == sent && (!lost || sent > capacity),
               "wrong answer: %u sent, %u arrived, %u lost", sent,
               arrived, lost);
    if (capacity < n)
        printf("room for %u: %u sent, %u arrived, %u lost\n", capacity,
               sent, arrived, lost);
}

#ifdef CL_VERSION_2_0
static cl_mem open_pipe(Harness *h, cl_uint capacity)
{
    // ask-for-pipes
    const char *language = newer_language(&h->cl, "pipes");
    if (lesson_device_number(h->cl.device, CL_DEVICE_MAX_PIPE_ARGS) == 0)
        lesson_skip_device("this device has no pipes");
    harness_use(h, "kernels/svm-pipes/pipe.cl", language);

    // create-a-pipe
    cl_int status;
    cl_mem pipe = clCreatePipe(h->cl.context, 0, sizeof(cl_int2), capacity,
                               NULL, &status);
    CL_CHECK_STATUS(status, "clCreatePipe");

    return OWN(h, pipe);
}
#else
#define open_pipe(h, capacity) (lesson_skip("no pipes in 1.2"), NULL)
#endif

static double pass(Harness *h, bool piped, const cl_int *x, cl_uint n,
                   cl_uint capacity)
{
    size_t mark = harness_mark(h), group = harness_group(h, 128);
    cl_mem channel =
        piped ? open_pipe(h, capacity) : BUFFER(h, cl_int2, capacity);
    cl_int *zeros = ZEROS(h, cl_int, n);
    cl_mem in = UPLOAD(h, x, n), y = UPLOAD(h, zeros, n);
    cl_mem count = UPLOAD(h, zeros, 1);
    Launch produce = {"produce", {n}, {group},
                      .args = {VALUE(in), VALUE(n), VALUE(channel),
                               VALUE(count)}};
    Launch consume = {"consume", {n / 8 + 1}, {group},
                      .args = {VALUE(y), VALUE(channel)}};
    if (!piped) {
        consume.args[2] = (Arg)VALUE(count);
        produce.args[4] = consume.args[3] = (Arg)VALUE(capacity);
    }
    double ms = harness_run(h, &produce, true);
    ms += harness_run(h, &consume, true);
    cl_uint lost = *DOWNLOAD(h, cl_uint, count, 1);
    if (!piped)
        lost = lost > capacity ? lost - capacity : 0;
    verify(x, DOWNLOAD(h, cl_int, y, n), n, capacity, lost);
    harness_release(h, mark);
    return ms;
}

int main(int argc, char **argv)
{
    bool piped = host_choose(argc, argv, "buffer|pipe");
    Harness *h = harness_open("kernels/svm-pipes/append.cl", NULL);
    cl_uint n = lesson_size(&h->cl, 1031, 1 << 18, 1 << 21);
    cl_int *x = harness_ints(h, n, -750, 249);
    x[0] = 1;
    for (Size s = {.large = {n}}; next_size(h, &s);)
        pass(h, piped, x, s.n, s.n);
    printf("every packet arrived, from up to %u readings\n", n);
    pass(h, piped, x, 1031, 64);
    Timing timing = {0};
    while (timing_wants_more(&timing))
        timing_add(&timing, pass(h, piped, x, n, n));
    report_timing("stages", &timing, 0, NULL, "%u readings", n);
    return harness_close(h);
}
