// Tangled from the chapter "int4"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {.large = 1 << 14}; next_case(h, &c, 64);) {
        cl_uint n = c.n == c.large ? c.n : c.n % 19;
        cl_uint k = 32 * (1 + c.number / 3), all = 5 * k;
        cl_int *tokens = harness_ints(h, n, 0, 4);
        cl_uint *words = ZEROS(h, cl_uint, all / 8);
        cl_half *scales = ZEROS(h, cl_half, all / 32);
        float *w = ZEROS(h, float, all), *out = ZEROS(h, float, n * k);
        for (size_t i = 0; i < all; i++) {
            cl_uint code = host_random() % 16, g = i / 32, j = i % 32;
            scales[g] = harness_to_half(0.3f * (float)g - 0.7f);
            words[4 * g + j % 4] |= code << j / 4 * 4;
            w[i] = harness_from_half(scales[g]) * ((float)code - 8);
        }
        for (size_t i = 0; i < n * k; i++)
            out[i] = w[tokens[i / k] * k + i % k];
        CHECK(h, "lookup", .range = {k, n}, .group = {c.group, 1},
              .args = {IN(words, all / 8), IN(scales, all / 32),
                       IN(tokens, n), OUT(out, n * k), VALUE(k)});
    }
    return harness_close(h);
}
