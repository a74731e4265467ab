// Tangled from the chapter "sort"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    const cl_uint sign = 0x80000000, infinity = 0x7f800000;
    const cl_uint special[] = {0, 1, infinity};
    for (Case c = {.large = 1 << 22}; next_case(h, &c, 64);) {
        cl_uint n = c.n, *floats = ZEROS(h, cl_uint, n);
        cl_uint *keys = ZEROS(h, cl_uint, n), *both[] = {floats, keys};
        for (size_t i = 0; i < n; i++) {
            cl_uint size = i < 6 ? special[i / 2]
                                 : host_random() % infinity;
            bool negative = i < 6 ? i % 2 : host_random() >> 31;
            floats[i] = negative ? sign + size : size;
            keys[i] = negative ? sign - 1 - size : sign + size;
        }
        for (cl_uint undo = 0; undo < 2; undo++) {
            cl_uint *bits = both[undo], *to = both[1 - undo];
            CHECK(h, "float_keys", .range = {n}, .group = {c.group},
                  .args = {IN_OUT(bits, to, n), VALUE(n), VALUE(undo)});
        }
    }
    return harness_close(h);
}
