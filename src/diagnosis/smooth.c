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

int main(int argc, char **argv)
{
    host_usage(argc > 2, "smooth all|SIDE KERNEL...");
    Harness *h = harness_open("kernels/diagnosis/smooth.cl", NULL);
    Size s = {.awkward = {{1}, {17}, {33}}, .given = argv[1],
              .large = {lesson_size(&h->cl, 64, 2048, 6144)}};
    while (next_size(h, &s)) {
        cl_uint side = s.n, n = side * side;
        check_that(side <= 16384, "a side may be up to 16384");
        float *in = harness_floats(h, n, 0, 1);
        float *want = ZEROS(h, float, n);
        smooth_in_c(in, want, side);
        for (char **name = argv + 2; *name; name++)
            CHECK(h, *name, {side, side}, {harness_group(h, 256), 1},
                  {IN(in, n), OUT(want, n), VALUE(side)},
                  .tolerance = 1e-6,
                  .timed = {*name, 8.0 * n, .unit = "GB/s"});
    }
    return harness_close(h);
}
