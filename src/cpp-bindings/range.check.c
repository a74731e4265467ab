// Tangled from the chapter "cpp-bindings"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {.large = 1 << 21}; next_case(h, &c, 256);) {
        size_t count = 2 * divide_up(c.n, c.group);
        cl_int *in = harness_ints(h, c.n, 1, INT32_MAX);
        cl_int *out = ZEROS(h, cl_int, count);
        for (size_t i = 0; i < c.n; i++) {
            cl_int *range = out + 2 * (i / c.group);
            in[i] *= c.number % 4 == 1 ? -1 : 1;
            if (i % c.group == 0 || in[i] < range[0])
                range[0] = in[i];
            if (i % c.group == 0 || in[i] > range[1])
                range[1] = in[i];
        }
        CHECK(h, "group_range", .range = {c.n}, .group = {c.group},
              .args = {IN(in, c.n), OUT(out, count),
                       LOCAL(cl_int2, c.group), VALUE(c.n)});
    }
    return harness_close(h);
}
