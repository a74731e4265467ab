// Tangled from the chapter "hardware"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {.large = 1 << 22}; next_case(h, &c, 32);) {
        float *x = harness_floats(h, c.n, -1, 1);
        float *want = ZEROS(h, float, c.n);
        for (cl_uint i = 0; i < c.n; i++)
            want[i] = 2 * x[i];
        size_t items = c.n == c.large ? c.n / 8 : 2 * c.group;
        CHECK(h, "shares", .range = {items}, .group = {c.group},
              .args = {IN_OUT(x, want, c.n), VALUE(c.n)});
    }
    return harness_close(h);
}
