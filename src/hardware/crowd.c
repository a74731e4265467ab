// Tangled from the chapter "hardware"; edit it there.
#include "harness.h"

int main(void)
{
    Harness *h = harness_open("kernels/hardware/crowd.cl", NULL);
    harness_require_local(h, 32 << 10);
    cl_uint n = harness_count(h, 257, 1 << 21, 1 << 26, sizeof(float));
    float *in = harness_floats(h, n, -1, 1), *want = in;

    // add-ballast
    const size_t kib[] = {1, 16, 24, 31};
    for (size_t i = 0; i < COUNT_OF(kib); i++)
        CHECK(h, "crowd", .range = {divide_up(n, 16)},
              .group = {harness_group(h, 128)},
              .args = {IN(in, n), OUT(want, n), VALUE(n),
                       LOCAL(cl_uchar, kib[i] << 10)},
              .timed = {report_name("ballast@%zu", kib[i]), 8.0 * n, "GB/s",
                        "groups of 128"});

    return harness_close(h);
}
