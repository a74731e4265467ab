// Tangled from the chapter "sort"; edit it there.
#include "fast.h"

static int by_value(const void *a, const void *b)
{
    cl_uint x = *(const cl_uint *)a, y = *(const cl_uint *)b;
    return (x > y) - (x < y);
}

static void try_keys(const Lesson *cl, const FastSort *f, cl_uint n,
                     bool timed)
{
    cl_uint *want = host_alloc(n, sizeof *want);
    cl_uint *got = host_alloc(n, sizeof *got);
    for (size_t i = 0; i < n; i++) {
        cl_uint choices[] = {host_random(), 0, UINT32_MAX};
        want[i] = choices[timed || i == 0 ? 0 : host_random() % 3];
    }
    cl_mem in = lesson_buffer(cl, n * sizeof *want, want);
    cl_mem out = lesson_buffer(cl, n * sizeof *got, got);
    qsort(want, n, sizeof *want, by_value);
    CL_CHECK(fast_sort(f, in, out, n));
    lesson_read(cl, out, n * sizeof *got, got);
    check_uints("fast_sort", got, want, n);
    Timing timing = {0};
    while (timed && timing_wants_more(&timing)) {
        double start = timing_now_ms();
        CL_CHECK(fast_sort(f, in, out, n));
        CL_CHECK(clFinish(cl->queue));
        timing_add(&timing, timing_now_ms() - start);
    }
    if (timed)
        report_timing("tiles", &timing, 0, NULL, "n = %u", n);
    CL_CHECK(clReleaseMemObject(out));
    CL_CHECK(clReleaseMemObject(in));
    free(got);
    free(want);
}

int main(void)
{
    Lesson cl = lesson_open();
    cl_uint n = lesson_size(&cl, 130, 1 << 18, 1 << 21);
    FastSort f;
    CL_CHECK(fast_sort_open(&f, cl.queue, n));
    const size_t lengths[] = {1, f.tile + 1, 511, 513, f.tile, 16411};
    for (size_t k = 0; k < COUNT_OF(lengths) && lengths[k] <= n; k++)
        try_keys(&cl, &f, lengths[k], false);
    try_keys(&cl, &f, n, true);
    fast_sort_close(&f);
    lesson_close(&cl);
    return 0;
}
