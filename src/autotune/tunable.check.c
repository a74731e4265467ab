// Tangled from the chapter "autotune"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (size_t per_item = 1; per_item < 10; per_item *= 3) {
        harness_build(h, "-DPER_ITEM=%zu", per_item);
        cl_uint large = per_item == 9 ? 1 << 22 : 0;
        for (Case c = {.large = large}; next_case(h, &c, 32);) {
            float factor = 3, *x = harness_floats(h, c.n, 1, 2);
            float *want = ZEROS(h, float, c.n);
            for (size_t i = 0; i < c.n; i++)
                want[i] = x[i] * factor;
            CHECK(h, "tunable", .range = {divide_up(c.n, per_item)},
                  .group = {c.group}, .tolerance = 1e-6,
                  .args = {IN_OUT(x, want, c.n), VALUE(factor),
                           VALUE(c.n)});
        }
    }
    return harness_close(h);
}
