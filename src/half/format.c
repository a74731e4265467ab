// Tangled from the chapter "half"; edit it there.
#include "half.h"

static void round_trip(Harness *h, float *values, cl_uint n)
{
    cl_mem halves = half_buffer(h, values, n);
    CHECK(h, "unpack", .range = {n}, .group = {harness_group(h, 256)},
          .args = {VALUE(halves), OUT(values, n), VALUE(n)});
}

int main(void)
{
    Harness *h = harness_open("kernels/half/layer.cl", NULL);
    for (Size s = {0}; next_size(h, &s);) {
        float *values = OWN(h, host_random_floats(s.n, -1, 1));
        for (size_t i = 0; i < s.n; i++)
            values[i] = ldexpf(values[i], (int)(i % 46) - 26);
        round_trip(h, values, s.n);
    }
    const float shown[] = {1,     0.1f,  3.14159f, 2049, 2051,
                           65504, 70000, 1e-7f,    1e-8f};
    for (size_t i = 0; i < COUNT_OF(shown); i++) {
        float value = shown[i];
        round_trip(h, &value, 1);
        printf("%8g becomes %g\n", shown[i], value);
    }
    return harness_close(h);
}
