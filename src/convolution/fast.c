// Tangled from the chapter "convolution"; edit it there.
#include "fast.h"

static float output_at(Shape s, bool depthwise, const float *in,
                       const float *filter, int index)
{
    int o = index % s.out_channels, pixel = index / s.out_channels;
    int x = pixel % s.out_width, row = pixel / s.out_width;
    int y = row % s.out_height, picture = row / s.out_height;
    int first = depthwise ? o : 0;
    int depth = depthwise ? 1 : s.in_channels;
    double sum = 0;
    for (int tap = 0; tap < s.size * s.size; tap++) {
        int iy = y * s.stride - s.padding + tap / s.size;
        int ix = x * s.stride - s.padding + tap % s.size;
        if (iy < 0 || iy >= s.height || ix < 0 || ix >= s.width)
            continue;
        int at = (picture * s.height + iy) * s.width + ix;
        for (int c = 0; c < depth; c++)
            sum += (double)in[at * s.in_channels + first + c] *
                   filter[(tap * depth + c) * s.out_channels + o];
    }
    return (float)sum;
}

static double check(Shape s, const float *pixels, const float *weights,
                    const float *got, size_t n)
{
    float *want = host_alloc(n, sizeof *want);
    memcpy(want, got, n * sizeof *want);
    long step = n / 8192 + 1;
    for (long i = n - 1; i >= 0; i -= 1 + host_random() % step)
        want[i] = output_at(s, false, pixels, weights, i);
    double error = check_floats("winograd", got, want, n, 1e-3);
    free(want);
    return error;
}

static void try_shape(const Lesson *cl, const FastConv *f, Shape s,
                      bool timed)
{
    s.out_height = s.height + 2 * s.padding - 2;
    s.out_width = s.width + 2 * s.padding - 2;
    size_t inputs = s.batch * s.height * s.width * s.in_channels;
    size_t n = s.batch * s.out_height * s.out_width * s.out_channels;
    size_t taps = 9 * s.in_channels, count = taps * s.out_channels;
    float *pixels = host_random_floats(inputs, -1, 1);
    float *weights = host_random_floats(count, -0.5f, 0.5f);
    float *got = host_alloc(n, sizeof *got);
    cl_mem in = lesson_buffer(cl, inputs * sizeof(float), pixels);
    cl_mem filter = lesson_buffer(cl, count * sizeof(float), weights);
    cl_mem out = lesson_buffer(cl, n * sizeof *got, NULL);
    FastLayer l = fast_layer_open(cl, f, s);
    lesson_fill(cl, out, n, UINT32_MAX);
    fast_conv(cl, f, &l, in, filter, out, NULL);
    lesson_read(cl, out, n * sizeof *got, got);
    double error = check(s, pixels, weights, got, n);
    Timing timing = {0};
    while (timed && timing_wants_more(&timing)) {
        double ms = 0;
        fast_conv(cl, f, &l, in, filter, out, &ms);
        timing_add(&timing, ms);
    }
    if (timed) {
        report_timing("winograd", &timing, 2.0 * n * taps, "GFLOP/s",
                      "%d×%d²×%d", s.batch, s.height, s.in_channels);
        report_text("error", "%.1e", error);
    }
    fast_layer_close(&l);
    CL_CHECK(clReleaseMemObject(out));
    CL_CHECK(clReleaseMemObject(filter));
    CL_CHECK(clReleaseMemObject(in));
    free(got);
    free(weights);
    free(pixels);
}

int main(void)
{
    Lesson cl = lesson_open();
    FastConv f = fast_conv_open(&cl);
    const Shape awkward[] = {{2, 5, 7, 17, 5, 3, 1, 1, 0, 0},
                             {1, 1, 1, 1, 1, 3, 1, 1, 0, 0},
                             {3, 31, 13, 7, 65, 3, 1, 0, 0, 0}};
    for (size_t i = 0; i < lesson_size(&cl, 1, 3, 3); i++)
        try_shape(&cl, &f, awkward[i], false);
    int side = lesson_size(&cl, 4, 28, 56);
    int channels = lesson_size(&cl, 4, 64, 128);
    size_t bytes = sizeof(float) * side * side * 9 * channels;
    int batch = lesson_fit(&cl, lesson_size(&cl, 1, 1, 8), bytes);
    Shape big = {batch, side, side, channels, channels, 3, 1, 1, 0, 0};
    try_shape(&cl, &f, big, true);
    fast_conv_close(&f);
    lesson_close(&cl);
    return 0;
}
