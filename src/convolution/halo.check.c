// Tangled from the chapter "convolution"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {.large = 1 << 21}; next_case(h, &c, 256);) {
        cl_int n = c.n;
        cl_float4 weights = {{0.5f, -2, c.number, 0}};
        float *in = harness_floats(h, n, -1, 1);
        float *out = ZEROS(h, float, n);
        for (int i = 0; i < n; i++)
            for (int j = i > 0 ? i - 1 : 0; j <= i + 1 && j < n; j++)
                out[i] += weights.s[j - i + 1] * in[j];
        CHECK(h, "halo", .range = {n}, .group = {c.group},
              .args = {IN(in, n), OUT(out, n), VALUE(n), VALUE(weights),
                       LOCAL(float, c.group + 2)},
              .tolerance = 1e-5);
    }
    return harness_close(h);
}
