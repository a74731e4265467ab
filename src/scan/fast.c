// Tangled from the chapter "scan"; edit it there.
#include "fast.h"

static void scan_on_host(const cl_uint *in, cl_uint *out, size_t n)
{
    cl_uint sum = 0;
    for (size_t i = 0; i < n; i++) {
        out[i] = sum;
        sum += in[i];
    }
}

static void try_scan(const Lesson *cl, const FastScan *f, size_t n,
                     const char *name)
{
    cl_uint *data = host_alloc(n, sizeof *data);
    cl_uint *want = host_alloc(n, sizeof *want);
    for (size_t i = 0; i < n; i++)
        data[i] = host_random();
    scan_on_host(data, want, n);
    cl_mem in = lesson_buffer(cl, n * sizeof *data, data);
    cl_mem out = lesson_buffer(cl, n * sizeof *data, NULL);
    const size_t lengths[] = {
        1, 1023, 1025, 1031, f->tile, f->tile + 1, 33 * f->tile + 1, n};
    for (size_t k = 0; k < COUNT_OF(lengths); k++) {
        size_t length = lengths[k] < n ? lengths[k] : n;
        lesson_fill(cl, out, length, UINT32_MAX);
        CL_CHECK(fast_scan(f, in, out, length));
        lesson_read(cl, out, length * sizeof *data, data);
        check_uints(name, data, want, length);
    }
    Timing timing = {0};
    while (timing_wants_more(&timing)) {
        double start = timing_now_ms();
        CL_CHECK(fast_scan(f, in, out, n));
        CL_CHECK(clFinish(cl->queue));
        timing_add(&timing, timing_now_ms() - start);
    }
    report_timing(name, &timing, 8.0 * n, "GB/s", "n = %zu", n);
    CL_CHECK(clReleaseMemObject(out));
    CL_CHECK(clReleaseMemObject(in));
    free(want);
    free(data);
}

int main(int argc, char **argv)
{
    bool chained = argc == 2 && strcmp(argv[1], "chained") == 0;
    if (argc > 1 && !chained)
        lesson_fail("usage: fast [chained]");
    Lesson cl = lesson_open();
    if (chained && lesson_ptx_version(cl.device) < 80) {
        lesson_close(&cl);
        lesson_skip("needs an NVIDIA GPU of compute capability 8.0");
    }
    size_t n = lesson_fit(&cl, lesson_size(&cl, 1100, 1 << 20, 1 << 25),
                          sizeof(cl_uint));
    FastScan f;
    CL_CHECK(fast_scan_open(&f, cl.queue, n, chained));
    try_scan(&cl, &f, n, chained ? "chained" : "portable");
    fast_scan_close(&f);
    lesson_close(&cl);
    return 0;
}
