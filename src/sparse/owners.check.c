// Tangled from the chapter "sparse"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {.large = 1 << 18}; next_case(h, &c, 64);) {
        uint32_t *start = ZEROS(h, uint32_t, c.n + 1), k = 0;
        uint32_t *row = ZEROS(h, uint32_t, 2 * c.n + 300);
        for (uint32_t r = 0; r < c.n; start[++r] = k)
            for (int j = r == c.n / 2 ? 300 : host_random() % 3; j; j--)
                row[k++] = r;
        CHECK(h, "owners", .range = {k}, .group = {c.group},
              .args = {IN(start, c.n + 1), VALUE(c.n), OUT(row, k)});
    }
    return harness_close(h);
}
