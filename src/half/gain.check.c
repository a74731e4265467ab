// Tangled from the chapter "half"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (Case c = {.large = 1 << 21}; next_case(h, &c, 256);) {
        float factor = c.number % 2 ? 2.5f : -7;
        cl_half *data = ZEROS(h, cl_half, c.n);
        cl_half *want = ZEROS(h, cl_half, c.n);
        for (size_t i = 0; i < c.n; i++) {
            data[i] = host_random() % 0x7c00 | (i % 2) << 15;
            float y = factor * harness_from_half(data[i]);
            want[i] = harness_to_half(fmaxf(-65504, fminf(y, 65504)));
        }
        CHECK(h, "gain", .range = {c.n}, .group = {c.group},
              .args = {IN_OUT_HALVES(data, want, c.n), VALUE(factor),
                       VALUE(c.n)});
    }
    return harness_close(h);
}
