// Tangled from the chapter "hardware"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    const cl_uint sizes[][2] = {
        {9, 3}, {1, 1}, {7, 17}, {64, 31}, {2048, 1000}};
    for (size_t s = 0; s < harness_rows(h, COUNT_OF(sizes)); s++) {
        cl_uint width = sizes[s][0], height = sizes[s][1];
        size_t n = width * height;
        float *in = harness_floats(h, n, 0, 1);
        float *out = ZEROS(h, float, n);
        for (size_t i = 0; i < n; i++)
            out[i] = in[i / width * width + width - 1 - i % width];
        CHECK(h, "mirror", .range = {height, width}, .group = {8, 8},
              .args = {IN(in, n), OUT(out, n), VALUE(width),
                       VALUE(height)});
    }
    return harness_close(h);
}
