// Tangled from the chapter "scan"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {0}; next_case(h, &c, 256);) {
        cl_uint n = c.n < c.group ? c.n : c.group - c.group / 7;
        cl_int *in = harness_ints(h, n, -300, -100);
        cl_int *out = ZEROS(h, cl_int, n);
        for (size_t i = 0; i < n; i++) {
            in[i] += 2 * i;
            out[i] = i && out[i - 1] > in[i] ? out[i - 1] : in[i];
        }
        CHECK(h, "record", .range = {c.group}, .group = {c.group},
              .args = {IN(in, n), OUT(out, n), VALUE(n),
                       LOCAL(cl_int, c.group)});
    }
    return harness_close(h);
}
