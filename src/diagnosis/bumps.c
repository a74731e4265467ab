// Tangled from the chapter "diagnosis"; edit it there.
#include "harness.h"

int main(void)
{
    Harness *h = harness_open("kernels/diagnosis/bumps.cl", NULL);
    cl_uint n = lesson_size(&h->cl, 33, 20011, 2000003);
    float *in = harness_floats(h, n, 0, 31), power = 2;
    float *want = ZEROS(h, float, n);
    for (cl_uint i = 0; i < n; i++)
        for (int centre = 0; centre < 32; centre++)
            want[i] += exp(-pow(in[i] - centre, 2));

    // three-builds
    const struct {
        const char *name, *options;
        double tolerance;
    } builds[] = {{"pow", "", 1e-5},
                  {"square", "-DSQUARE", 1e-5},
                  {"relaxed", "-DSQUARE -cl-fast-relaxed-math", 1e-3}};

    for (size_t b = 0; b < COUNT_OF(builds); b++) {
        harness_build(h, "%s", builds[b].options);
        CHECK(h, "bumps", {n}, {harness_group(h, 256)},
              {IN(in, n), OUT(want, n), VALUE(n), VALUE(power)},
              .tolerance = builds[b].tolerance,
              .timed = {builds[b].name, .size = "32 curves"});
    }
    return harness_close(h);
}
