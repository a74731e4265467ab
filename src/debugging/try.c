// Tangled from the chapter "debugging"; edit it there.
#include "harness.h"

static void fade_in_c(const float *x, float *y, size_t n)
{
    for (size_t i = 0; i < n; i++)
        y[i] = x[i] * ((float)i / n);
}

static void rebase_in_c(const float *x, float *y, size_t n,
                        size_t group)
{
    for (size_t i = 0; i < n; i++)
        y[i] = x[i] - x[i - i % group];
}

int main(int argc, char **argv)
{
    host_usage(argc >= 4, "try FILE.cl fade|rebase LENGTH...");
    Harness *h = harness_open(argv[1], NULL);
    size_t group = harness_group(h, 4);
    for (int a = 3; a < argc; a++) {
        cl_uint n = host_parse_number(argv[a], 1, 1 << 24);
        float *x = harness_floats(h, n, -1, 1), *y = ZEROS(h, float, n);
        if (strcmp(argv[2], "fade") == 0)
            fade_in_c(x, y, n);
        else
            rebase_in_c(x, y, n, group);
        CHECK(h, argv[2], .range = {n}, .group = {group},
              .args = {IN(x, n), OUT(y, n), VALUE(n)},
              .tolerance = 1e-6);
        printf("n = %u: correct\n", n);
    }
    return harness_close(h);
}
