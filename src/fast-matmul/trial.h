// Tangled from the chapter "fast-matmul"; edit it there.
#ifndef FAST_MATMUL_TRIAL_H
#define FAST_MATMUL_TRIAL_H

#include "gemm.h"

typedef struct {
    Product product;
    float *a, *b; // copies on the host
} Trial;

Trial trial_new(Harness *h, cl_uint m, cl_uint n, cl_uint k);
Trial trial_sized_for(Harness *h, Gemm *gemm, cl_uint limit);
const char *trial_compare(const Trial *t, const float *c);
const char *trial_check(Harness *h, const Trial *t, Gemm *gemm);
double trial_ms(const Trial *t, Gemm *gemm);
void trial_report(const Trial *t, const char *name, const Timing *ms);
Timing trial_measure(Harness *h, const Trial *t, Gemm *gemm,
                     const char *name);

#endif
