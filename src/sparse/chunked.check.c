// Tangled from the chapter "sparse"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {.large = 1 << 17}; next_case(h, &c, 64);) {
        uint32_t *start = ZEROS(h, uint32_t, c.n + 1), k = 0;
        size_t chunks = 3 * c.n + 125;
        float *product = harness_floats(h, 16 * chunks, 1, 2);
        float *chunk = ZEROS(h, float, chunks), *y = ZEROS(h, float, c.n);
        for (size_t i = 0; i < 16 * chunks; i++)
            chunk[i / 16] += product[i];
        for (uint32_t r = 0; r < c.n; start[++r] = k)
            for (int j = r == c.n / 2 ? 2000 : host_random() % 40; j; j--)
                y[r] += product[k++];
        CHECK(h, "chunked", .range = {c.n}, .group = {c.group},
              .args = {IN(start, c.n + 1), VALUE(c.n), IN(product, k),
                       IN(chunk, k / 16 + 1), OUT(y, c.n)},
              .tolerance = 1e-4);
    }
    return harness_close(h);
}
