// Tangled from the chapter "sub-groups"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, "-DONE_LANE");
    const cl_uint cases[][2] = {{13, 5},    {1, 7},    {67, 6},
                                {31, 65},   {131, 33}, {521, 256},
                                {8191, 64}};
    for (size_t c = 0; c < harness_rows(h, COUNT_OF(cases)); c++) {
        if (c == 3 && h->cl.is_simulator)
            harness_build(h, NULL);
        cl_uint length = cases[c][0], rows = length > 1000 ? 256 : 8;
        size_t group = harness_group(h, cases[c][1]), n = rows * length;
        int32_t *x = harness_ints(h, n, -2 - (int32_t)length / 3, -1);
        cl_uint *out = ZEROS(h, cl_uint, rows);
        for (size_t row = 0; row < rows; row++)
            for (size_t k = 0; k < length; k++)
                if (x[row * length + k] > x[row * length + out[row]])
                    out[row] = k;
        CHECK(h, "winner", .range = {rows * group}, .group = {group},
              .args = {IN(x, n), OUT(out, rows), VALUE(length),
                       LOCAL(cl_int, group), LOCAL(cl_uint, group)});
    }
    return harness_close(h);
}
