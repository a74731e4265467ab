// Tangled from the chapter "sparse"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {.large = 1 << 19}; next_case(h, &c, 64);) {
        uint32_t *start = ZEROS(h, uint32_t, c.n + 1), k = 0;
        uint32_t *column = ZEROS(h, uint32_t, 7 * c.n);
        float *value = harness_floats(h, 7 * c.n, 1, 2);
        float *out = ZEROS(h, float, c.n);
        for (uint32_t r = 0; r < c.n; start[++r] = k)
            for (uint32_t j = r < 3 ? 0 : r - 3; j < r + 4 && j < c.n; j++)
                if (host_random() % 3 == 0 && (column[k++] = j) == r)
                    out[r] = value[k - 1];
        CHECK(h, "diagonal", .range = {c.n}, .group = {c.group},
              .args = {IN(start, c.n + 1), IN(column, 7 * c.n),
                       IN(value, 7 * c.n), VALUE(c.n), OUT(out, c.n)});
    }
    return harness_close(h);
}
