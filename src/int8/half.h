// Tangled from the chapter "int8"; edit it there.
#ifndef INT8_HALF_H
#define INT8_HALF_H

// header, from the chapter "half"
#include "harness.h"

// round-to-half, from the chapter "half"
// The half nearest to a finite x, held in a float.
static inline float round_to_half(float x)
{
    union {
        float value;
        uint32_t bits;
    } power = {x};
    power.bits &= 0x7f800000; // leaves the power of two below |x|
    float step = power.value < 0x1p-14f ? 0x1p-24f : power.value / 1024;
    float rounded = rintf(x / step) * step;
    return fabsf(rounded) > 65504 ? x * INFINITY : rounded;
}

// half-buffer, from the chapter "half"
static inline cl_mem half_buffer(Harness *h, float *values, cl_uint n)
{
    cl_mem in = UPLOAD(h, values, n), out = BUFFER(h, cl_half, n);
    RUN(h, "pack", {n}, {harness_group(h, 256)},
        {VALUE(in), VALUE(out), VALUE(n)});
    for (size_t i = 0; i < n; i++)
        values[i] = round_to_half(values[i]);
    return out;
}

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

typedef struct {
    const char *kernel, *name;
    double bytes;     // for each weight
    double tolerance; // for the first question
    Arg inputs[6];    // the other arguments; unused ones stay zero
} Format;

enum { LAYERS = 5 };

static inline Layer layer_case(Harness *h, int i)
{
    cl_uint rows = harness_count(h, 32, 1 << 17, 1 << 20,
                                 256 * sizeof(float));
    const cl_uint shapes[LAYERS][2] = {
        {1, 1}, {63, 33}, {65, 31}, {131, 257}, {rows, 256}};
    Layer made = layer_make(shapes[i][0], shapes[i][1]);
    return (Layer){made.m, made.k, OWN(h, made.w), OWN(h, made.x),
                   OWN(h, made.exact), i == LAYERS - 1};
}

static inline void layer_report(const Layer *layer, const char *name,
                                double ms, double bytes, const float *y)
{
    double mib = bytes / (1 << 20), bandwidth = bytes / ms * 1e-6;
    double error = layer_error(layer, y);
    timing_print("    %.1f MiB read at %.1f GB/s;", mib, bandwidth);
    printf(" error %.2g%%\n", error);
    report_value(report_name("%s_memory", name), mib, "MiB");
    report_value(report_name("%s_bandwidth", name), bandwidth, "GB/s");
    report_value(report_name("%s_error", name), error, "%");
}

// run-a-layer, from the chapter "half"
static inline void layer_run(Harness *h, const Layer *layer, Format f)
{
    cl_uint m = layer->m, k = layer->k;
    float *want = OWN(h, layer_product(layer)), *got = NULL;
    Rounds r = {{OUT(want, m), VALUE(m), VALUE(k)}, f.tolerance,
                .timed = {layer->timed ? f.name : NULL, 2.0 * m * k,
                          "GOP/s", harness_text(h, "%u×%u", m, k)}};
    while (next_round(h, &r)) {
        cl_mem y = r.buffer[0];
        const Arg *in = f.inputs;
        r.ms = RUN(h, f.kernel, {m}, {harness_group(h, 64)},
                   {VALUE(y), VALUE(m), VALUE(k), in[0], in[1], in[2],
                    in[3], in[4], in[5]});
        if (!got)
            got = DOWNLOAD(h, float, y, m);
    }
    if (layer->timed)
        layer_report(layer, f.name, r.ms, f.bytes * m * k, got);
}

static inline void layer_run_fp32(Harness *h, const Layer *layer)
{
    cl_mem w = UPLOAD(h, layer->w, layer->m * layer->k);
    cl_mem x = UPLOAD(h, layer->x, layer->k);
    layer_run(h, layer, (Format){"layer_float", "fp32", 4, 1e-4,
                                 {VALUE(w), VALUE(x)}});
}

#endif
