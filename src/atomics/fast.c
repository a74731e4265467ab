// Tangled from the chapter "atomics"; edit it there.
#include "fast.h"

static void try_input(const Lesson *cl, cl_kernel kernel, cl_uint n,
                      bool flat, bool timed)
{
    uint8_t *bytes = host_alloc(n, 1);
    cl_uint got[256], want[256] = {0};
    for (size_t i = 0; i < n; i++) {
        bytes[i] = flat ? 255 : host_random() >> 24;
        want[bytes[i]]++;
    }
    cl_mem data = lesson_buffer(cl, n, bytes);
    cl_mem bins = lesson_buffer(cl, sizeof want, want);
    fast_histogram(cl, kernel, data, bins, n, NULL);
    lesson_read(cl, bins, sizeof got, got);
    check_uints("histogram_fast", got, want, 256);
    Timing timing = {0};
    while (timed && timing_wants_more(&timing)) {
        double ms = 0;
        fast_histogram(cl, kernel, data, bins, n, &ms);
        timing_add(&timing, ms);
    }
    if (timed)
        report_timing(flat ? "flat" : "random", &timing, n, "GB/s",
                      "n = %u", n);
    CL_CHECK(clReleaseMemObject(bins));
    CL_CHECK(clReleaseMemObject(data));
    free(bytes);
}

int main(void)
{
    Lesson cl = lesson_open();
    cl_kernel kernel = fast_histogram_kernel(&cl);
    const cl_uint sizes[] = {1, 255, 257, 1031};
    for (size_t s = 0; s < COUNT_OF(sizes); s++)
        try_input(&cl, kernel, sizes[s], false, false);
    cl_uint n = lesson_size(&cl, 2048, 1 << 21, 1 << 25);
    try_input(&cl, kernel, n, false, true);
    try_input(&cl, kernel, n, true, true);
    CL_CHECK(clReleaseKernel(kernel));
    lesson_close(&cl);
    return 0;
}
