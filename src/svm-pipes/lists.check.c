// Tangled from the chapter "svm-pipes"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {.large = 1 << 20}; next_case(h, &c, 256);) {
        cl_int *pool = harness_ints(h, 2 * 97, 1, 999);
        cl_int *heads = harness_ints(h, c.n, -1, 96);
        cl_int *sums = ZEROS(h, cl_int, c.n);
        for (int i = 0; i < 97; i++)
            pool[2 * i + 1] = (cl_int)(host_random() % (i + 1)) - 1;
        for (size_t i = 0; i < c.n; i++)
            for (int at = heads[i]; at >= 0; at = pool[2 * at + 1])
                sums[i] += pool[2 * at];
        CHECK(h, "sum_lists", .range = {c.n}, .group = {c.group},
              .args = {IN(pool, 2 * 97), IN(heads, c.n), OUT(sums, c.n),
                       VALUE(c.n)});
    }
    return harness_close(h);
}
