// Tangled from the chapter "half"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {.large = 1 << 15}; next_case(h, &c, 64);) {
        cl_uint n = c.n == c.large ? c.n : c.n % 300;
        cl_uint count = 11 * c.number - 10;
        float *pixels = harness_floats(h, n * count, 100, 4000);
        cl_half *frames = ZEROS(h, cl_half, n * count);
        cl_half *mean = ZEROS(h, cl_half, n);
        for (size_t i = 0; i < n; i++) {
            double sum = 0;
            for (size_t at = i; at < n * count; at += n) {
                frames[at] = harness_to_half(pixels[at]);
                sum += harness_from_half(frames[at]);
            }
            mean[i] = harness_to_half((float)(sum / count));
        }
        CHECK(h, "average", .range = {n}, .group = {c.group},
              .args = {IN(frames, n * count), OUT_HALVES(mean, n),
                       VALUE(n), VALUE(count)}, .tolerance = 1e-3);
    }
    return harness_close(h);
}
