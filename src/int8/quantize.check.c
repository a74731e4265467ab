// Tangled from the chapter "int8"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {.large = 1 << 22}; next_case(h, &c, 256);) {
        bool ties = c.number % 2; // halves are exact at this scale
        float scale = ties ? 0.25f : 0.01f * c.number;
        float *x = harness_floats(h, c.n, -0.45f, 0.45f);
        cl_int zero = 20 + c.n % 100;
        cl_int *marks = harness_ints(h, c.n, -70, 330);
        cl_uchar *q = ZEROS(h, cl_uchar, c.n);
        for (size_t i = 0; i < c.n; i++) {
            int steps = marks[i] - zero;
            if (ties && steps % 2 == 0)
                x[i] = copysignf(0.5f, x[i]);
            x[i] = scale * (x[i] + steps);
            q[i] = fmin(fmax(marks[i], 0), 255);
        }
        CHECK(h, "quantize", .range = {c.n}, .group = {c.group},
              .args = {IN(x, c.n), OUT(q, c.n), VALUE(scale),
                       VALUE(zero), VALUE(c.n)});
    }
    return harness_close(h);
}
