// Tangled from the chapter "sort"; edit it there.
#include "harness.h"

static int by_value(const void *a, const void *b)
{
    cl_uint x = *(const cl_uint *)a, y = *(const cl_uint *)b;
    return (x > y) - (x < y);
}

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {.large = 1 << 17}; next_case(h, &c, 256);) {
        cl_uint *a = harness_uints(h, c.n, 0, c.n);
        cl_uint *b = harness_uints(h, c.n, 0, c.n);
        cl_uint *out = ZEROS(h, cl_uint, 2 * c.n);
        qsort(a, c.n, sizeof *a, by_value);
        qsort(b, c.n, sizeof *b, by_value);
        for (size_t i = 0; i < 2 * c.n; i++)
            out[i] = i < c.n ? a[i] : b[i - c.n];
        qsort(out, 2 * c.n, sizeof *out, by_value);
        CHECK(h, "merge", .range = {c.n}, .group = {c.group},
              .args = {IN(a, c.n), IN(b, c.n), OUT(out, 2 * c.n),
                       VALUE(c.n)});
    }
    return harness_close(h);
}
