// Tangled from the chapter "softmax"; edit it there.
#ifndef SOFTMAX_LINES_H
#define SOFTMAX_LINES_H

#include "harness.h"

typedef struct {
    cl_uint lines, length, inner;
} Layout;

static inline Layout along(const cl_uint *shape, int dimensions,
                           int axis)
{
    Layout layout = {1, shape[axis], 1};
    for (int d = 0; d < dimensions; d++) {
        if (d != axis)
            layout.lines *= shape[d];
        if (d > axis)
            layout.inner *= shape[d];
    }
    return layout;
}

static inline double launch(Harness *h, const char *kernel, cl_mem x,
                            cl_mem y, Layout l)
{
    size_t local = harness_group(h, 64);
    size_t global = strstr(kernel, "group") ? l.lines * local : l.lines;
    return RUN(h, kernel, {global}, {local},
               {VALUE(x), VALUE(y), VALUE(l.lines), VALUE(l.length),
                VALUE(l.inner)});
}

static inline float *softmax_in_c(Harness *h, const float *x, Layout l)
{
    float *y = ZEROS(h, float, (size_t)l.lines * l.length);
    size_t slab = (size_t)l.length * l.inner;
    for (size_t line = 0; line < l.lines; line++) {
        size_t start = line / l.inner * slab + line % l.inner;
        double sum = 0;
        for (size_t i = start; i < start + slab; i += l.inner)
            sum += exp(x[i]);
        for (size_t i = start; i < start + slab; i += l.inner)
            y[i] = exp(x[i]) / sum;
    }
    return y;
}

static inline float *make_scores(Harness *h, Layout l, bool harsh)
{
    size_t n = (size_t)l.lines * l.length;
    float middle = harsh ? 100 : 0;
    float *x = OWN(h, host_random_floats(n, middle - 5, middle + 5));
    if (harsh && l.lines > 1 && l.length > 1)
        x[0] = x[n - 1] = -INFINITY;
    return x;
}

#endif
