// Tangled from the chapter "attention"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {.large = 1 << 18}; next_case(h, &c, 64);) {
        float base = c.number % 2 ? 150 : -150;
        float *top = harness_floats(h, 5 * c.n, base, base + 4);
        float *total = harness_floats(h, 5 * c.n, 1, 9);
        float *sum = harness_floats(h, 5 * c.n, -9, 9);
        float *out = ZEROS(h, float, c.n);
        for (size_t i = 0; i < c.n; i++) {
            double all = 0, mixed = 0;
            for (size_t at = i; at < 5 * c.n; at += c.n) {
                all += exp(top[at]) * total[at];
                mixed += exp(top[at]) * sum[at];
            }
            out[i] = mixed / all;
        }
        CHECK(h, "join", .range = {c.n}, .group = {c.group},
              .args = {IN(top, 5 * c.n), IN(total, 5 * c.n),
                       IN(sum, 5 * c.n), OUT(out, c.n), VALUE(c.n)},
              .tolerance = 1e-4);
    }
    return harness_close(h);
}
