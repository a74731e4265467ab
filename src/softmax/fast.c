// Tangled from the chapter "softmax"; edit it there.
#include "fast.h"

typedef struct {
    cl_uint length, inner;
} Layout;

static double check_line(const char *what, const float *x,
                         const float *y, Layout layout, double limit)
{
    double sum = 0, worst = 0;
    size_t end = (size_t)layout.length * layout.inner;
    for (size_t i = 0; i < end; i += layout.inner)
        sum += exp(x[i]);
    for (size_t i = 0; i < end; i += layout.inner) {
        double want = exp(x[i]) / sum;
        double error = y[i] == want ? 0 : fabs(y[i] / want - 1);
        check_that(error <= limit, "%s: wrong answer: %g, expected %g",
                   what, y[i], want);
        worst = fmax(worst, error);
    }
    return worst;
}

static void try_rows(const Lesson *cl, const FastSoftmax *f,
                     size_t rows, cl_uint length, bool timed)
{
    size_t n = rows * length, bytes = n * sizeof(float);
    float *x = host_random_floats(n, 95, 105);
    float *y = host_alloc(n, sizeof(float));
    if (length > 1)
        x[n - 1] = -INFINITY;
    cl_mem in = lesson_buffer(cl, bytes, x);
    cl_mem out = lesson_buffer(cl, bytes, NULL);
    lesson_fill(cl, out, n, UINT32_MAX);
    fast_softmax(cl, f, in, out, rows, length, NULL);
    lesson_read(cl, out, bytes, y);
    for (long row = rows - 1; row >= 0; row -= rows / 500 | 1)
        check_line("softmax_fast", x + row * length, y + row * length,
                   (Layout){length, 1}, 1e-4);
    Timing timing = {0};
    while (timed && timing_wants_more(&timing)) {
        double ms = 0;
        fast_softmax(cl, f, in, out, rows, length, &ms);
        timing_add(&timing, ms);
    }
    if (timed)
        report_timing("kept", &timing, 2.0 * bytes, "GB/s", "%zu×%u",
                      rows, length);
    CL_CHECK(clReleaseMemObject(out));
    CL_CHECK(clReleaseMemObject(in));
    free(y);
    free(x);
}

int main(void)
{
    Lesson cl = lesson_open();
    cl_uint side = lesson_size(&cl, 8, 512, 512);
    FastSoftmax f = fast_softmax_open(&cl, side);
    const cl_uint lengths[] = {1, 131, 255, 257, 4099};
    for (size_t i = 0; i < COUNT_OF(lengths); i++)
        try_rows(&cl, &f, 2, lengths[i], false);
    size_t stack = lesson_fit(&cl, lesson_size(&cl, 1, 2, 128),
                              sizeof(float) * side * side);
    try_rows(&cl, &f, stack * side, side, true);
    CL_CHECK(clReleaseKernel(f.kernel));
    lesson_close(&cl);
    return 0;
}
