// Tangled from the chapter "diagnosis"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {.large = 1 << 21}; next_case(h, &c, 64);) {
        int32_t *x = harness_ints(h, c.n, -3, 9);
        uint32_t count[] = {5}, want[] = {5};
        for (cl_uint i = 0; i < c.n; i++)
            *want += x[i] > 0;
        CHECK(h, "positives", .range = {c.n}, .group = {c.group},
              .args = {IN(x, c.n), IN_OUT(count, want, 1), VALUE(c.n)});
    }
    return harness_close(h);
}
