// Tangled from the chapter "atomics"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {.large = 1 << 18}; next_case(h, &c, 64);) {
        cl_int *x = harness_ints(h, c.n, -32, 32);
        cl_int *out = ZEROS(h, cl_int, c.n);
        cl_uint count[1] = {0}, kept = 0;
        for (size_t i = 0; i < c.n; i++)
            if (x[i] > 0)
                out[kept++] = x[i];
        CHECK(h, "keep_positive", .range = {c.n}, .group = {c.group},
              .args = {IN(x, c.n), OUT_ANY_ORDER(out, kept, c.n),
                       IN_OUT(count, &kept, 1), VALUE(c.n)});
    }
    return harness_close(h);
}
