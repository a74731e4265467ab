// Tangled from the chapter "int4"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {.large = 1 << 18}; next_case(h, &c, 256);) {
        cl_uchar *codes = harness_bytes(h, 32 * c.n, 0, 15);
        cl_uint *words = ZEROS(h, cl_uint, 4 * c.n);
        for (size_t g = 0; g < c.n; g++)
            for (int j = 0; j < 32; j++)
                words[g * 4 + j % 4] |= (cl_uint)codes[g * 32 + j]
                                        << j / 4 * 4;
        CHECK(h, "deal", .range = {c.n}, .group = {c.group},
              .args = {IN(codes, 32 * c.n), OUT(words, 4 * c.n),
                       VALUE(c.n)});
    }
    return harness_close(h);
}
