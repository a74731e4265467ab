// Tangled from the chapter "local-memory"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, "-DGROUP=16");
    const cl_uint lengths[] = {17, 1, 15, 257, 1 << 21};
    for (size_t s = 0; s < harness_rows(h, COUNT_OF(lengths)); s++) {
        cl_uint n = lengths[s];
        float *in = harness_floats(h, n, -1, 1);
        float *out = ZEROS(h, float, n);
        for (size_t i = 0; i < n; i++)
            out[i] = in[i] - (i > 0 ? in[i - 1] : 0);
        CHECK(h, "difference", .range = {n}, .group = {16},
              .args = {IN(in, n), OUT(out, n), VALUE(n)});
    }
    return harness_close(h);
}
