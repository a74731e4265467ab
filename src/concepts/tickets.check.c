// Tangled from the chapter "concepts"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {.large = 1 << 16}; next_case(h, &c, 32);) {
        size_t across = c.group < 4 ? 1 : 4, down = c.group / across;
        size_t wide = c.n == c.large ? c.n : c.n % 5 + 1;
        size_t width = wide * across, n = width * down * (c.n % 4 + 2);
        cl_int *cells = ZEROS(h, cl_int, n);
        for (size_t i = 0; i < n; i++) {
            size_t x = i % width, y = i / width;
            size_t group = y / down * wide + x / across;
            cells[i] = group * c.group + y % down * across + x % across;
        }
        CHECK(h, "tickets", .range = {width, n / width},
              .group = {across, down}, .args = {OUT(cells, n)});
    }
    return harness_close(h);
}
