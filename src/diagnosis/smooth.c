// Tangled from the chapter "diagnosis"; edit it there.
#include "harness.h"

static void smooth(Harness *h, const char *name, cl_uint side,
                   bool timed)
{
    size_t n = (size_t)side * side;
    float *in = harness_floats(h, n, 0, 1), *want = ZEROS(h, float, n);
    for (size_t i = 0; i < n; i++) {
        size_t x = i % side, y = i / side;
        want[i] = (in[i - (x > 0)] + in[i + (x + 1 < side)] +
                   in[i - side * (y > 0)] +
                   in[i + side * (y + 1 < side)]) / 4;
    }
    Launch launch = {name, {side, side}, {harness_group(h, 256), 1},
                     .args = {IN(in, n), OUT(want, n), VALUE(side)},
                     .tolerance = 1e-6};
    harness_time(h, &launch, timed ? name : NULL, 8.0 * n, "GB/s",
                 "a square grid");
}

int main(int argc, char **argv)
{
    Harness *h = harness_open("kernels/diagnosis/smooth.cl", NULL);
    cl_uint side = lesson_size(harness_lesson(h), 64, 2048, 6144);
    const char *names[] = {"smooth_v1", "smooth_v2"};
    for (int v = 0; v < 2; v++) {
        if (argc == 2 && strcmp(argv[1], names[v]) != 0)
            continue;
        for (cl_uint small = 1; argc == 1 && small < 36; small += 16)
            smooth(h, names[v], small, false);
        smooth(h, names[v], side, true);
    }
    return harness_close(h);
}
