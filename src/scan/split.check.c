// Tangled from the chapter "scan"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {.large = 1 << 21}; next_case(h, &c, 256);) {
        cl_uint *in = harness_uints(h, c.n, 0, 9999);
        cl_uint *evens_before = ZEROS(h, cl_uint, c.n);
        cl_uint *out = ZEROS(h, cl_uint, c.n), count = 0;
        in[c.n - 1] = c.number;
        for (size_t i = 0; i < c.n; i++) {
            evens_before[i] = count;
            if (in[i] % 2 == 0)
                out[count++] = in[i];
        }
        for (size_t i = 0; i < c.n; i++)
            if (in[i] % 2 == 1)
                out[count++] = in[i];
        CHECK(h, "split", .range = {c.n}, .group = {c.group},
              .args = {IN(in, c.n), IN(evens_before, c.n),
                       OUT(out, c.n), VALUE(c.n)});
    }
    return harness_close(h);
}
