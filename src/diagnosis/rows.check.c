// Tangled from the chapter "diagnosis"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    const size_t heights[] = {32, 96, 1 << 17};
    for (size_t s = 0; s < harness_rows(h, COUNT_OF(heights)); s++) {
        size_t n = heights[s];
        int32_t *x = harness_ints(h, 32 * n, -1000, 1000);
        int32_t *want = ZEROS(h, int32_t, n);
        for (size_t i = 0; i < 32 * n; i++)
            want[i / 32] += x[i];
        CHECK(h, "rows", .range = {n}, .group = {32},
              .args = {IN(x, 32 * n), OUT(want, n)});
    }
    return harness_close(h);
}
