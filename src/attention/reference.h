// Tangled from the chapter "attention"; edit it there.
#ifndef ATTENTION_REFERENCE_H
#define ATTENTION_REFERENCE_H

#include "harness.h"

static inline void attend(const float *q, const float *k,
                          const float *v, float *out, size_t keys,
                          size_t width)
{
    double total = 0, *sum = host_alloc(width, sizeof *sum);
    for (size_t j = 0; j < keys; j++) {
        double score = 0;
        for (size_t c = 0; c < width; c++)
            score += (double)q[c] * k[j * width + c];
        double weight = exp(score / sqrt(width));
        total += weight;
        for (size_t c = 0; c < width; c++)
            sum[c] += weight * v[j * width + c];
    }
    for (size_t c = 0; c < width; c++)
        out[c] = sum[c] / total;
    free(sum);
}

#endif
