// Tangled from the chapter "timing"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {.large = 1 << 22}; next_case(h, &c, 256);) {
        float *in = harness_floats(h, c.n, -1, 1);
        float *out = ZEROS(h, float, c.n);
        for (size_t i = 0; i < c.n; i++)
            out[i] = fminf(fmaxf(2 * in[i] + 1, 0), 2);
        CHECK(h, "fused", .range = {c.n}, .group = {c.group},
              .args = {IN(in, c.n), OUT(out, c.n), VALUE(c.n)},
              .tolerance = 1e-6);
    }
    return harness_close(h);
}
