// Tangled from the chapter "int4"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {.large = 1 << 14}; next_case(h, &c, 64);) {
        cl_uint n = c.n == c.large ? c.n : c.n % 19;
        cl_uint k = 32 * (1 + c.number / 3), all = 5 * k;
        cl_int *tokens = harness_ints(h, n, 0, 4);
        cl_uint *words = harness_uints(h, all / 8, 0, UINT32_MAX);
        cl_half *scales = ZEROS(h, cl_half, all / 32);
        for (size_t g = 0; g < all / 32; g++)
            scales[g] = harness_to_half(0.3f * (float)g - 0.7f);
        float *out = ZEROS(h, float, n * k);
        for (size_t i = 0; i < n * k; i++) {
            size_t g = (tokens[i / k] * k + i % k) / 32, j = i % 32;
            int code = words[4 * g + j % 4] >> j / 4 * 4 & 15;
            out[i] = harness_from_half(scales[g]) * (code - 8);
        }
        CHECK(h, "lookup", .range = {k, n}, .group = {c.group, 1},
              .args = {IN(words, all / 8), IN(scales, all / 32),
                       IN(tokens, n), OUT(out, n * k), VALUE(k)});
    }
    return harness_close(h);
}
