// Tangled from the chapter "events"; edit it there.
#include "harness.h"
#include "reference.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {.large = 1 << 17}; next_case(h, &c, 256);) {
        cl_int n = c.n, narrow = c.number % 4, wide = narrow + n % 9;
        if (c.n == c.large) {
            narrow = 8;
            wide = 64;
        }
        float *in = harness_floats(h, n, -1, 1);
        float *out = ZEROS(h, float, n);
        add_average(in, out, n, narrow, 1);
        add_average(in, out, n, wide, -1);
        CHECK(h, "band", .range = {n}, .group = {c.group},
              .args = {IN(in, n), OUT(out, n), VALUE(n), VALUE(narrow),
                       VALUE(wide)},
              .tolerance = 1e-4);
    }
    return harness_close(h);
}
