// Tangled from the chapter "detector"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {.large = 2048}; next_case(h, &c, 64);) {
        cl_uint n = c.n < 2048 ? c.n % 186 : c.n, words = (n + 31) / 32;
        cl_uint *masks = ZEROS(h, cl_uint, n * words);
        cl_int *boxes = harness_ints(h, 4 * n, 2, 16);
        float limit = c.number % 2 ? 0.4001f : 0.2001f;
        for (size_t i = 0; i < n; i++)
            for (size_t j = 0; j < i; j++) {
                cl_int *a = boxes + 4 * i, *b = boxes + 4 * j, both = 1;
                for (int d = 0; d < 2; d++)
                    both *= fdim(fmin(a[d] + a[d + 2], b[d] + b[d + 2]),
                                 fmax(a[d], b[d]));
                if (both > limit * (a[2] * a[3] + b[2] * b[3] - both))
                    masks[i * words + j / 32] |= 1U << j % 32;
            }
        CHECK(h, "rivals", .range = {n, words}, .group = {c.group, 1},
              .args = {IN(boxes, 4 * n), OUT(masks, n * words),
                       VALUE(n), VALUE(limit)});
    }
    return harness_close(h);
}
