// Tangled from the chapter "porting"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {.large = 1 << 21}; next_case(h, &c, 64);) {
        float *in = harness_floats(h, 3 * c.n, -1, 1);
        float *out = ZEROS(h, float, 3 * c.n);
        for (cl_uint k = 0; k < 3 * c.n; k++)
            out[k % 3 * c.n + k / 3] = in[k];
        CHECK(h, "unzip", .range = {c.n}, .group = {c.group},
              .args = {IN(in, 3 * c.n), OUT(out, 3 * c.n), VALUE(c.n)});
    }
    return harness_close(h);
}
