// Tangled from the chapter "attention"; edit it there.
#include "reference.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {.large = 1 << 16}; next_case(h, &c, 64);) {
        size_t all = 4 * c.n;
        float *q = harness_floats(h, all, 1, 2);
        float *k = harness_floats(h, all, 39, 41);
        float *v = harness_floats(h, all, -1, 1);
        float *out = ZEROS(h, float, all);
        for (size_t i = 0; i < c.n; i++) {
            size_t j = i < 7 ? 0 : i - 7;
            attend(q + 4 * i, k + 4 * j, v + 4 * j, out + 4 * i,
                   i - j + 1, 4);
        }
        CHECK(h, "window", .range = {c.n}, .group = {c.group},
              .args = {IN(q, all), IN(k, all), IN(v, all),
                       OUT(out, all), VALUE(c.n)},
              .tolerance = 2e-4);
    }
    return harness_close(h);
}
