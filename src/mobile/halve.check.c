// Tangled from the chapter "mobile"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {.large = 3001}; next_case(h, &c, 16);) {
        cl_int width = c.n == c.large ? c.n : c.n % 70;
        cl_int height = c.n == c.large ? 2000 : c.number * 3 - 2;
        cl_uchar *in = harness_bytes(h, width * height, 0, 255);
        cl_uchar *out = ZEROS(h, cl_uchar, width * height);
        size_t n = 0;
        for (int y = 0; y < height; y += 2)
            for (int x = 0; x < width; x += 2) {
                const cl_uchar *p = in + y * width + x;
                int dx = x + 1 < width, dy = y + 1 < height ? width : 0;
                out[n++] = (p[0] + p[dx] + p[dy] + p[dy + dx] + 2) / 4;
            }
        CHECK(h, "halve", .range = {width / 2 + 2, height / 2 + 2},
              .group = {c.group, 1},
              .args = {IN(in, width * height), OUT(out, n),
                       VALUE(width), VALUE(height)});
    }
    return harness_close(h);
}
