// Tangled from the chapter "reduction"; edit it there.
#include "fast.h"

static float make_case(float *x, cl_uint n, bool maximum)
{
    double want = maximum ? -INFINITY : 0;
    for (size_t i = 0; i < n; i++) {
        uint32_t bits = host_random();
        float size = 2 + (bits >> 29);
        x[i] = maximum || bits & 1 << 20 ? -size : size;
        if (i == n - 1)
            x[i] = -1;
        want = maximum ? fmax(want, x[i]) : want + x[i];
    }
    return want;
}

static void try_kernel(const Lesson *cl, cl_uint n, const char *name,
                       const char *options, const char *time_as)
{
    bool maximum = strstr(options, "MAXIMUM");
    FastReduce f = fast_reduce_open(cl, name, options);
    float *x = host_alloc(n, sizeof(float));
    cl_mem in = lesson_buffer(cl, n * sizeof(float), NULL);
    cl_mem out = lesson_buffer(cl, sizeof(float), NULL);
    const cl_uint sizes[] = {1, 100, 255, 257, 1031, n};
    for (size_t s = 0; s < COUNT_OF(sizes); s++) {
        float want = make_case(x, sizes[s], maximum), got;
        lesson_write(cl, in, sizes[s] * sizeof(float), x);
        lesson_fill(cl, f.partial, f.groups, 0x7F000000);
        lesson_fill(cl, out, 1, 0x7F000000);
        fast_reduce(cl, &f, in, out, sizes[s], NULL);
        lesson_read(cl, out, sizeof got, &got);
        check_floats(maximum ? "maximum" : "sum", &got, &want, 1, 0);
    }
    Timing timing = {0};
    while (time_as && timing_wants_more(&timing)) {
        double ms = 0;
        fast_reduce(cl, &f, in, out, n, &ms);
        timing_add(&timing, ms);
    }
    if (time_as)
        report_timing(time_as, &timing, 4.0 * n, "GB/s", "n = %u", n);
    CL_CHECK(clReleaseMemObject(out));
    CL_CHECK(clReleaseMemObject(in));
    free(x);
    fast_reduce_close(&f);
}

int main(void)
{
    Lesson cl = lesson_open();
    size_t wanted = lesson_size(&cl, 4500, 1 << 22, 1 << 26);
    cl_uint n = lesson_fit(&cl, wanted, sizeof(float)) + 1;
    try_kernel(&cl, n, "reduce_stretch", "", "stretch");
    try_kernel(&cl, n, "reduce_fast", "-DONE_AT_A_TIME", "vectors");
    try_kernel(&cl, n, "reduce_fast", "", "sum");
    try_kernel(&cl, n, "reduce_fast", "-DMAXIMUM", NULL);
    lesson_close(&cl);
    return 0;
}
