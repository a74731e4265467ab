// Tangled from the chapter "int8"; edit it there.
#ifndef INT8_LAYER_H
#define INT8_LAYER_H

// bench, from the chapter "half"
#include "lesson.h"

// make-a-layer, from the chapter "half"
typedef struct {
    cl_uint m, k; // rows, and the length of a row with its padding
    float *w, *x, *exact;
    bool timed;
} Layer;

// reference-product, from the chapter "half"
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

static inline double layer_error(const Layer *layer, const float *y)
{
    double difference = 0, length = 0;
    for (size_t row = 0; row < layer->m; row++) {
        difference += pow((double)y[row] - layer->exact[row], 2);
        length += pow(layer->exact[row], 2);
    }
    return 100 * sqrt(difference / length);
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

// run-a-layer, from the chapter "half"
static inline void layer_run(const Lesson *cl, const Layer *layer,
                             cl_kernel kernel, const char *name,
                             const float *want, double tolerance,
                             double weight_bytes)
{
    float *got = host_alloc(layer->m, sizeof(float));
    for (size_t row = 0; row < layer->m; row++)
        got[row] = NAN;
    cl_mem y = lesson_buffer(cl, layer->m * sizeof(float), got);
    SET_ARG(kernel, 0, y);
    SET_ARG(kernel, 1, layer->m);
    SET_ARG(kernel, 2, layer->k);
    size_t global = layer->m, local = lesson_group_size(cl, kernel, 64);
    lesson_run(cl, kernel, 1, &global, &local);
    lesson_read(cl, y, layer->m * sizeof(float), got);
    check_floats(name, got, want, layer->m, tolerance);
    if (layer->timed) {
        // time-and-report, from the chapter "half"
        Timing timing = {0};
        while (timing_wants_more(&timing))
            timing_add(&timing, lesson_run(cl, kernel, 1, &global, &local));
        report_timing(name, &timing, 2.0 * layer->m * layer->k, "GOP/s",
                      "%u×%u", layer->m, layer->k);
        double mib = weight_bytes / (1 << 20), error = layer_error(layer, got);
        double bandwidth = weight_bytes / timing_median(&timing) * 1e-6;
        timing_print("    %.1f MiB read at %.1f GB/s;", mib, bandwidth);
        printf(" error %.2g%%\n", error);
        report_value(report_name("%s_memory", name), mib, "MiB");
        report_value(report_name("%s_bandwidth", name), bandwidth, "GB/s");
        report_value(report_name("%s_error", name), error, "%");
    }
    CL_CHECK(clReleaseMemObject(y));
    free(got);
}

// run-the-baseline, from the chapter "half"
static inline void layer_run_float(const Lesson *cl, const Layer *layer,
                                   cl_program program)
{
    size_t bytes = sizeof(float) * layer->m * layer->k;
    cl_mem w = lesson_buffer(cl, bytes, layer->w);
    cl_mem x = lesson_buffer(cl, sizeof(float) * layer->k, layer->x);
    cl_kernel kernel = lesson_kernel(program, "layer_float");
    SET_ARG(kernel, 3, w);
    SET_ARG(kernel, 4, x);
    layer_run(cl, layer, kernel, "fp32", layer->exact, 1e-4, bytes);
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseMemObject(x));
    CL_CHECK(clReleaseMemObject(w));
}

// sweep, from the chapter "half"
static inline void layer_free(Layer *layer)
{
    free(layer->exact);
    free(layer->x);
    free(layer->w);
}

typedef void Experiment(const Lesson *, Layer *, cl_program);

static inline void layer_sweep(const Lesson *cl, cl_program program,
                               Experiment *experiment)
{
    cl_uint rows = lesson_fit(cl, lesson_size(cl, 32, 1 << 17, 1 << 18),
                              256 * sizeof(float));
    const cl_uint shapes[][2] = {
        {1, 1}, {63, 33}, {65, 31}, {131, 257}, {rows, 256}};
    for (size_t s = 0; s < COUNT_OF(shapes); s++) {
        Layer layer = layer_make(shapes[s][0], shapes[s][1]);
        layer.timed = s + 1 == COUNT_OF(shapes);
        experiment(cl, &layer, program);
        layer_free(&layer);
    }
}

#endif
