// Tangled from the chapter "sub-groups"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, "-DONE_LANE");
    const cl_uint cases[][2] = {{13, 5},  {1, 7},    {67, 6},
                                {31, 65}, {131, 33}, {521, 256}};
    for (size_t c = 0; c < COUNT_OF(cases); c++) {
        if (c == 3 && harness_lesson(h)->is_simulator)
            harness_build(h, "");
        cl_uint length = cases[c][0], out[8] = {0};
        size_t group = harness_group(h, cases[c][1]);
        int32_t low = -2 - (int32_t)length / 3;
        int32_t *x = harness_ints(h, 8 * length, low, -1);
        for (size_t row = 0; row < 8; row++)
            for (size_t k = 0; k < length; k++)
                if (x[row * length + k] > x[row * length + out[row]])
                    out[row] = k;
        CHECK(h, "winner", .range = {8 * group}, .group = {group},
              .args = {IN(x, 8 * length), OUT(out, 8), VALUE(length),
                       LOCAL(cl_int, group), LOCAL(cl_uint, group)});
    }
    return harness_close(h);
}
