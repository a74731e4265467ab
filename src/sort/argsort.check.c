// Tangled from the chapter "sort"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {0}; next_case(h, &c, 64);) {
        cl_uint n = c.n < 2 * c.group ? c.n : 2 * c.group;
        cl_uint *keys = ZEROS(h, cl_uint, n);
        cl_uint *order = ZEROS(h, cl_uint, n);
        for (size_t i = 0; i < n; i++)
            keys[i] = host_random() % 16 * 0x11111111U;
        for (size_t i = 0; i < n; i++) {
            size_t place = 0;
            for (size_t j = 0; j < n; j++)
                place += j < i ? keys[j] <= keys[i] : keys[j] < keys[i];
            order[place] = i;
        }
        CHECK(h, "argsort", .range = {c.group}, .group = {c.group},
              .args = {IN(keys, n), OUT(order, n), VALUE(n),
                       LOCAL(cl_ulong, 2 * c.group)});
    }
    return harness_close(h);
}
