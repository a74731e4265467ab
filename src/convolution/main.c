// Tangled from the chapter "convolution"; edit it there.
#include "layer.h"

enum { DIRECT, IM2COL, IMPLICIT, DEPTHWISE, POINTWISE, METHODS };
static const struct { const char *name, *kernel; } METHOD[] = {
    {"direct", "conv_v1_direct"},     {"im2col", "conv_v2_product"},
    {"implicit", "conv_v3_implicit"}, {"depthwise", "depthwise"},
    {"pointwise", "conv_v2_product"}};

static double try_method(Harness *h, int m, size_t side, Shape s,
                         const char *timed)
{
    if (m == DEPTHWISE)
        s.out_channels = s.in_channels;
    int N = s.out_channels;
    if (m == POINTWISE)
        s = layer_shape((int[]){s.batch, s.height, s.width,
                                s.in_channels, N, 1, 1, 0});
    size_t rows = s.batch * s.out_height, M = rows * s.out_width;
    size_t K = s.size * s.size * s.in_channels;
    cl_mem patches = m == IM2COL ? BUFFER(h, float, M * K) : NULL;
    const char *kernel = METHOD[m].kernel;
    Rounds r = layer_rounds(h, s, m == DEPTHWISE, timed);
    while (next_round(h, &r)) {
        cl_mem in = r.buffer[0], filter = r.buffer[1];
        cl_mem out = r.buffer[2];
        if (patches) {
            r.ms += RUN(h, "im2col", {K, s.out_width, rows},
                        {side, side, 1},
                        {VALUE(in), VALUE(patches), VALUE(s)});
            in = patches;
        }
        if (m == DIRECT || m == DEPTHWISE)
            r.ms += RUN(h, kernel, {s.out_channels, s.out_width, rows},
                        {side, side, 1},
                        {VALUE(in), VALUE(filter), VALUE(out), VALUE(s)});
        else
            r.ms += RUN(h, kernel, {divide_up(N, 4), divide_up(M, 4)},
                        {side, side}, {VALUE(in), VALUE(filter),
                                       VALUE(out), VALUE(s)});
    }
    return r.ms;
}

int main(void)
{
    Harness *h = harness_open("kernels/convolution/conv.cl", NULL);
    size_t side = harness_square(h, lesson_size(&h->cl, 4, 16, 16));
    harness_build(h, "-DSIDE=%zu", side);
    double ms[METHODS];
    for (int m = 0; m < METHODS; m++)
        for (int i = 0; i <= TIMED; i++)
            ms[m] = try_method(h, m, side, layer_case(&h->cl, i),
                               i == TIMED ? METHOD[m].name : NULL);
    Shape s = layer_case(&h->cl, TIMED);
    double input = 4e-6 * s.batch * s.height * s.width * s.in_channels;
    report_value("input", input, "MB");
    report_value("patches", 9 * input, "MB");
    report_value("separable", ms[DEPTHWISE] + ms[POINTWISE], "ms");
    return harness_close(h);
}
