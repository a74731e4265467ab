// Tangled from the chapter "detector"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {.large = 1 << 18}; next_case(h, &c, 64);) {
        cl_uint n = c.n == c.large ? c.n : c.n % 300;
        cl_uint count[1] = {0}, found = 0;
        float *grid = harness_floats(h, 32 * n, -3, 1);
        cl_uint *list = ZEROS(h, cl_uint, 5 * n);
        for (size_t i = 0; i < 5 * n; i++) {
            float *score = &grid[i / 5 * 32 + i % 5 * 5 + 4];
            *score += copysignf(0.001f, *score);
            if (1 / (1 + exp(-*score)) > 0.5)
                list[found++] = i;
        }
        CHECK(h, "confident", .range = {5 * n}, .group = {c.group},
              .args = {IN(grid, 32 * n), VALUE(n),
                       OUT_ANY_ORDER(list, found, 5 * n),
                       IN_OUT(count, &found, 1)});
    }
    return harness_close(h);
}
