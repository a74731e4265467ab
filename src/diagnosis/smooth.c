// Tangled from the chapter "diagnosis"; edit it there.
#include "harness.h"

static void smooth_in_c(const float *in, float *out, size_t side)
{
    for (size_t y = 0; y < side; y++)
        for (size_t x = 0; x < side; x++) {
            size_t i = y * side + x;
            out[i] = (in[i - (x > 0)] + in[i + (x + 1 < side)] +
                      in[i - side * (y > 0)] +
                      in[i + side * (y + 1 < side)]) / 4;
        }
}

static void smooth(Harness *h, const char *name, cl_uint side,
                   bool timed)
{
    size_t n = (size_t)side * side;
    float *in = harness_floats(h, n, 0, 1), *want = ZEROS(h, float, n);
    smooth_in_c(in, want, side);
    CHECK(h, name, {side, side}, {harness_group(h, 256), 1},
          {IN(in, n), OUT(want, n), VALUE(side)}, .tolerance = 1e-6,
          .timed = {timed ? name : NULL, 8.0 * n, .unit = "GB/s"});
}

int main(int argc, char **argv)
{
    host_usage(argc > 1, "smooth KERNEL...");
    Harness *h = harness_open("kernels/diagnosis/smooth.cl", NULL);
    cl_uint side = lesson_size(&h->cl, 64, 2048, 6144);
    for (int word = 1; word < argc; word++) {
        for (cl_uint small = 1; argc > 2 && small < 36; small += 16)
            smooth(h, argv[word], small, false);
        smooth(h, argv[word], side, true);
    }
    return harness_close(h);
}
