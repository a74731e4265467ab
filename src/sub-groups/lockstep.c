// Tangled from the chapter "sub-groups"; edit it there.
#include "harness.h"

int main(void)
{
    Harness *h = harness_open("kernels/sub-groups/lockstep.cl", NULL);
    harness_require_simulator(h);
    float x[4] = {1, 2, 3, 4}, want[4] = {10, 2, 3, 4};
    CHECK(h, "lockstep", .range = {4}, .group = {4},
          .args = {IN_OUT(x, want, 4)});
    return harness_close(h);
}
