// Tangled from the chapter "atomics"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {.large = 1 << 19}; next_case(h, &c, 64);) {
        for (int high = -1; high < 10; high += 10) {
            float *x = harness_floats(h, c.n, -9, high - 0.5f);
            float top[1] = {-INFINITY};
            float want = high - 0.01f * c.number;
            x[host_random() % c.n] = want;
            CHECK(h, "float_max", .range = {c.n}, .group = {c.group},
                  .args = {IN(x, c.n), IN_OUT(top, &want, 1),
                           VALUE(c.n)});
        }
    }
    return harness_close(h);
}
