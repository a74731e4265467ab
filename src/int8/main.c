// Tangled from the chapter "int8"; edit it there.
#include "harness.h"

// layer, from the chapter "half"
typedef struct {
    cl_uint m, k; // rows, and the length of a row with its padding
    float *w, *x, *exact;
    bool timed;
} Layer;

static inline float *layer_product(const Layer *layer)
{
    float *y = host_alloc(layer->m, sizeof(float));
    for (size_t row = 0; row < layer->m; row++) {
        const float *w = layer->w + row * layer->k;
        double sum = 0;
        for (size_t col = 0; col < layer->k; col++)
            sum += (double)w[col] * layer->x[col];
        y[row] = (float)sum;
    }
    return y;
}

static inline Layer layer_make(cl_uint m, cl_uint width)
{
    Layer layer = {.m = m, .k = round_up(width, 32)};
    size_t count = (size_t)m * layer.k;
    layer.w = host_random_floats(count, -0.25f, 0.25f);
    layer.x = host_random_floats(layer.k, -0.25f, 1);
    for (size_t i = 0; i < count / 128; i++)
        layer.w[i * 128 + host_random() % 128] *= 8;
    for (size_t col = width; col < layer.k; col++) {
        layer.x[col] = 0;
        for (size_t row = 0; row < m; row++)
            layer.w[row * layer.k + col] = 0;
    }
    layer.exact = layer_product(&layer);
    return layer;
}

static inline double layer_error(const Layer *layer, const float *y)
{
    double difference = 0, length = 0;
    for (size_t row = 0; row < layer->m; row++) {
        difference += pow((double)y[row] - layer->exact[row], 2);
        length += pow(layer->exact[row], 2);
    }
    return 100 * sqrt(difference / length);
}

enum { LAYERS = 5 };

static inline Layer layer_case(Harness *h, int i)
{
    cl_uint rows = lesson_size(&h->cl, 32, 1 << 17, 1 << 20);
    rows = lesson_fit(&h->cl, rows, 256 * sizeof(float));
    const cl_uint shapes[LAYERS][2] = {
        {1, 1}, {63, 33}, {65, 31}, {131, 257}, {rows, 256}};
    Layer made = layer_make(shapes[i][0], shapes[i][1]);
    return (Layer){made.m, made.k, OWN(h, made.w), OWN(h, made.x),
                   OWN(h, made.exact), i == LAYERS - 1};
}

static inline Timed layer_timed(Harness *h, const Layer *layer,
                                const char *name)
{
    return (Timed){layer->timed ? name : NULL,
                   2.0 * layer->m * layer->k, "GOP/s",
                   harness_text(h, "%u×%u", layer->m, layer->k)};
}

static inline void layer_report(const Layer *layer, const char *name,
                                double ms, double bytes, const float *y)
{
    if (!layer->timed)
        return;
    double mib = bytes / (1 << 20), bandwidth = bytes / ms * 1e-6;
    double error = layer_error(layer, y);
    timing_print("    %.1f MiB read at %.1f GB/s;", mib, bandwidth);
    printf(" error %.2g%%\n", error);
    report_value(report_name("%s_memory", name), mib, "MiB");
    report_value(report_name("%s_bandwidth", name), bandwidth, "GB/s");
    report_value(report_name("%s_error", name), error, "%");
}

// Returns the row's scale, and leaves in w the values that q encodes.
static float quantize_row(float *w, cl_char *q, size_t k)
{
    float largest = 0;
    for (size_t i = 0; i < k; i++)
        largest = fabsf(w[i]) > largest ? fabsf(w[i]) : largest;
    float scale = largest > 0 ? largest / 127 : 1;
    for (size_t i = 0; i < k; i++) {
        q[i] = (cl_char)rintf(w[i] / scale);
        w[i] = scale * q[i];
    }
    return scale;
}

static float quantize_input(float *x, cl_uchar *q, size_t k,
                            cl_int *zero)
{
    float low = 0, high = 0; // the range must include zero
    for (size_t i = 0; i < k; i++) {
        low = fminf(low, x[i]);
        high = fmaxf(high, x[i]);
    }
    float scale = high > low ? (high - low) / 255 : 1;
    *zero = (cl_int)rintf(-low / scale);
    for (size_t i = 0; i < k; i++) {
        float mark = rintf(x[i] / scale) + *zero;
        q[i] = (cl_uchar)fmaxf(0, fminf(mark, 255));
        x[i] = scale * (q[i] - *zero);
    }
    return scale;
}

enum { FP32, KHRONOS, PTX };

static void experiment(Harness *h, Layer *layer, int rival)
{
    cl_uint m = layer->m, k = layer->k;
    size_t group = harness_group(h, 64);
    if (rival == FP32) {
        double ms = CHECK(h, "layer_float", {m}, {group},
                          {OUT(layer->exact, m), VALUE(m), VALUE(k),
                           IN(layer->w, m * k), IN(layer->x, k)},
                          .tolerance = 1e-4,
                          .timed = layer_timed(h, layer, "fp32"));
        layer_report(layer, "fp32", ms, 4.0 * m * k, layer->exact);
    }

    // quantize-the-layer
    cl_char *w = ZEROS(h, cl_char, m * k);
    cl_uchar *x = ZEROS(h, cl_uchar, k);
    float *w_scale = ZEROS(h, float, m);
    cl_int *w_sum = ZEROS(h, cl_int, m);
    for (size_t row = 0; row < m; row++) {
        w_scale[row] = quantize_row(layer->w + row * k, w + row * k, k);
        for (size_t col = 0; col < k; col++)
            w_sum[row] += w[row * k + col];
    }
    cl_int zero;
    float x_scale = quantize_input(layer->x, x, k, &zero);
    float *want = OWN(h, layer_product(layer));

    const char *names[] = {"int8", "dot"};
    for (int v = 0; v < (rival == FP32 ? 1 : 2); v++) {
        double ms = CHECK(
            h, harness_text(h, "layer_%s", names[v]), {m}, {group},
            {OUT(want, m), VALUE(m), VALUE(k), IN(w, m * k), IN(x, k),
             IN(w_scale, m), IN(w_sum, m), VALUE(x_scale), VALUE(zero)},
            .tolerance = 1e-5,
            .timed = layer_timed(h, layer, names[v]));
        layer_report(layer, names[v], ms, m * (k + 8.0), want);
    }
}

int main(int argc, char **argv)
{
    check_that(argc == 2, "usage: main fp32|khronos|ptx");
    int rival = host_parse_choice(argv[1], "fp32|khronos|ptx");
    Harness *h = harness_open("kernels/int8/layer.cl", NULL);

    // choose-the-file
    cl_device_id device = h->cl.device;
    if (rival == KHRONOS &&
        lesson_has_extension(device, "cl_khr_integer_dot_product")) {
        harness_use(h, "kernels/int8/khronos.cl", "-cl-std=CL3.0");
    } else if (rival == PTX && lesson_ptx_version(device) >= 61) {
        harness_use(h, "kernels/int8/ptx.cl", NULL);
    } else if (rival != FP32) {
        harness_close(h);
        lesson_skip("this device has no %s dot product", argv[1]);
    }

    for (int i = 0; i < LAYERS; i++) {
        Layer layer = layer_case(h, i);
        experiment(h, &layer, rival);
    }
    return harness_close(h);
}
