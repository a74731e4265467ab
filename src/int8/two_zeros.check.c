// Tangled from the chapter "int8"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {.large = 200017}; next_case(h, &c, 64);) {
        cl_uint m = c.n, k = 1 + m * 7 % 40;
        cl_uchar *w = harness_bytes(h, m * k, 0, 255);
        cl_uchar *x = harness_bytes(h, k, 0, 255);
        cl_int *w_zero = harness_ints(h, m, 0, 255);
        cl_int *w_sum = ZEROS(h, cl_int, m), *y = ZEROS(h, cl_int, m);
        cl_int x_zero = 1 + host_random() % 255, x_sum = 0;
        for (size_t i = 0; i < m * k; i++) {
            x_sum += i < k ? x[i] : 0;
            w_sum[i / k] += w[i];
            y[i / k] += (w[i] - w_zero[i / k]) * (x[i % k] - x_zero);
        }
        CHECK(h, "two_zeros", .range = {m}, .group = {c.group},
              .args = {OUT(y, m), VALUE(m), VALUE(k), IN(w, m * k),
                       IN(x, k), IN(w_zero, m), IN(w_sum, m),
                       VALUE(x_zero), VALUE(x_sum)});
    }
    return harness_close(h);
}
