// Tangled from the chapter "convolution"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {.large = 507}; next_case(h, &c, 8);) {
        int more = c.n == c.large ? c.n : 0, C = 1 + c.n % 10;
        int H = more + c.n % 11, W = more + c.n % 17, n = H * W * C;
        int s = 1 + c.number % 3, d = 1 + c.number / 2 % 3;
        int Y = divide_up(H, s), X = divide_up(W, s), m = Y * X * C;
        float *in = harness_floats(h, n, -1, 1);
        float *f = harness_floats(h, 9 * C, -1, 1);
        float *out = ZEROS(h, float, m);
        for (int i = 0; i < 9 * m; i++) {
            int o = i / 9, y = o / C / X * s + i % 9 / 3 * d - d;
            int k = o % C, x = o / C % X * s + i % 3 * d - d;
            if (y >= 0 && y < H && x >= 0 && x < W)
                out[o] += in[(y * W + x) * C + k] * f[i % 9 * C + k];
        }
        CHECK(h, "dilated", .range = {C, X, Y}, .tolerance = 1e-5,
              .group = {c.group, 1, 1},
              .args = {IN(in, n), IN(f, 9 * C), OUT(out, m), VALUE(H),
                       VALUE(W), VALUE(C), VALUE(s), VALUE(d)});
    }
    return harness_close(h);
}
