// Tangled from the chapter "diagnosis"; edit it there.
#include "harness.h"

int main(void)
{
    Harness *h = harness_open("kernels/diagnosis/bumps.cl", NULL);
    cl_uint n = lesson_size(harness_lesson(h), 33, 20011, 2000003);
    float *in = harness_floats(h, n, 0, 31), power = 2;
    float *want = ZEROS(h, float, n);
    for (cl_uint i = 0; i < n; i++)
        for (int centre = 0; centre < 32; centre++)
            want[i] += exp(-pow(in[i] - centre, 2));
    const char *versions[][2] = {
        {"pow", ""},
        {"square", "-DSQUARE"},
        {"relaxed", "-DSQUARE -cl-fast-relaxed-math"}};
    for (int v = 0; v < 3; v++) {
        harness_build(h, versions[v][1]);
        Launch launch = {"bumps", {n}, {harness_group(h, 256)},
                         .args = {IN(in, n), OUT(want, n), VALUE(n),
                                  VALUE(power)},
                         .tolerance = v < 2 ? 1e-5 : 1e-3};
        harness_time(h, &launch, versions[v][0], 0, NULL, "32 curves");
    }
    return harness_close(h);
}
