// Tangled from the chapter "stencil"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {.large = 1 << 20}; next_case(h, &c, 64);) {
        float *in = harness_floats(h, c.n, 0, 100), *out = in;
        for (int step = 0; step < 2; step++) {
            float *was = out;
            out = ZEROS(h, float, c.n);
            for (cl_uint i = 0; i < c.n; i++)
                for (cl_uint k = 0; k < 4; k++)
                    out[(i + c.n - 1 + (k + 1) / 2) % c.n] += was[i] / 4;
        }
        CHECK(h, "twice", .range = {c.n}, .group = {c.group},
              .args = {IN(in, c.n), OUT(out, c.n), VALUE(c.n)},
              .tolerance = 1e-5);
    }
    return harness_close(h);
}
