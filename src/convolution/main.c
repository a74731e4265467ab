// Tangled from the chapter "convolution"; edit it there.
#include "layer.h"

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

static double direct(const Layer *l)
{
    return each_output(l, DIRECT);
}

static double im2col(const Layer *l)
{
    double copying = write_patches(l);
    return copying + each_block(l, PRODUCT, l->patches);
}

static double implicit(const Layer *l)
{
    return each_block(l, IMPLICIT, l->in);
}

static double depthwise(const Layer *l)
{
    return each_output(l, DEPTHWISE);
}

static double pointwise(const Layer *l)
{
    return each_block(l, PRODUCT, l->in);
}

typedef struct {
    const char *name;
    double (*run)(const Layer *l);
    bool depthwise, pointwise;
} Version;

static void check(const Layer *l, const Version *version)
{
    enum { SAMPLES = 8192 };
    size_t n = l->outputs, count = n < SAMPLES ? n : SAMPLES;
    float *all = host_alloc(n, sizeof *all);
    for (size_t i = 0; i < n; i++)
        all[i] = NAN;
    lesson_write(l->cl, l->out, n * sizeof *all, all);
    version->run(l);
    lesson_read(l->cl, l->out, n * sizeof *all, all);
    for (size_t i = 0; i < n; i++)
        if (isnan(all[i]))
            lesson_fail("%s: output %zu is NaN", version->name, i);
    float got[SAMPLES], want[SAMPLES];
    for (size_t j = 0; j < count; j++) {
        int i = (int)(count == n ? j : host_random() % n);
        got[j] = all[i];
        want[j] = output_at(l->shape, version->depthwise, l->pixels,
                            l->weights, i);
    }
    check_floats(version->name, got, want, count, 1e-4);
    free(all);
}

static double try_version(const Lesson *cl, const Kernels *k,
                          const Version *v, const int *shape,
                          bool timed)
{
    int n[8];
    memcpy(n, shape, sizeof n);
    if (v->depthwise)
        n[4] = n[3];
    if (v->pointwise)
        memcpy(n + 5, (int[]){1, 1, 0}, 3 * sizeof *n);
    Layer l = layer_open(cl, k, n);
    check(&l, v);
    double ms = 0;
    if (timed) {
        // time-a-version
        Timing timing = {0};
        while (timing_wants_more(&timing))
            timing_add(&timing, v->run(&l));
        size_t terms = v->depthwise ? l.depth / n[3] : l.depth;
        report_timing(v->name, &timing, 2.0 * (double)(l.outputs * terms),
                      "GFLOP/s", "%d×%d²×%d", n[0], n[1], n[3]);
        if (v->run == im2col) {
            report_value("input", 4e-6 * (double)l.inputs, "MB");
            report_value("patches", 4e-6 * (double)(l.rows * l.depth), "MB");
        }
        ms = timing_median(&timing);
    }
    layer_close(&l);
    return ms;
}

// Batch, height, width, channels in and out, size, stride, padding.
static const int SHAPES[][8] = {
    {1, 1, 1, 1, 1, 1, 1, 0},   // one of everything
    {1, 1, 1, 2, 3, 3, 1, 1},   // nearly all padding
    {2, 5, 7, 3, 5, 3, 2, 1},   // a batch, with a stride
    {1, 6, 9, 1, 2, 5, 3, 2},   // a larger window
    {1, 5, 4, 2, 17, 2, 1, 0},  // an even window
    {1, 5, 13, 7, 65, 1, 1, 0}, // one row and column past a block
};

static const Version VERSIONS[] = {
    {"direct", direct, false, false},
    {"im2col", im2col, false, false},
    {"implicit", implicit, false, false},
    {"depthwise", depthwise, true, false},
    {"pointwise", pointwise, false, true}};

int main(void)
{
    Lesson cl = lesson_open();
    Kernels k = kernels_open(
        &cl,
        lesson_device_number(cl.device, CL_DEVICE_MAX_WORK_GROUP_SIZE));
    int side = (int)lesson_size(&cl, 4, 28, 56);
    int channels = (int)lesson_size(&cl, 4, 64, 128);
    size_t bytes = sizeof(float) * side * side * 9 * channels;
    int batch = (int)lesson_fit(&cl, lesson_size(&cl, 1, 1, 8), bytes);
    const int big[] = {batch, side, side, channels, channels, 3, 1, 1};
    double separable = 0;
    for (size_t i = 0; i < COUNT_OF(VERSIONS); i++) {
        const Version *v = &VERSIONS[i];
        for (size_t j = 0; j < COUNT_OF(SHAPES); j++)
            try_version(&cl, &k, v, SHAPES[j], false);
        double ms = try_version(&cl, &k, v, big, true);
        separable += v->depthwise || v->pointwise ? ms : 0;
    }
    report_value("separable", separable, "ms");
    kernels_close(&k);
    lesson_close(&cl);
    return 0;
}
