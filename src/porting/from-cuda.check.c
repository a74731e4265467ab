// Tangled from the chapter "porting"; edit it there.
#include "bodies.h"
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    for (cl_int n = 1, group = 4; n < 200; n += 65, group *= 4) {
        Body *b = new_cluster(n);
        float *at = ZEROS(h, float, 4 * n), *v = ZEROS(h, float, 4 * n);
        accelerate(b, n);
        for (int i = 0; i < n; i++) {
            float a[] = {b[i].vx / DT, b[i].vy / DT, b[i].vz / DT};
            memcpy(at + 4 * i, &b[i], 4 * sizeof(float));
            memcpy(v + 4 * i, a, sizeof a);
        }
        free(b);
        CHECK(h, "accelerate", .range = {n},
              .group = {harness_group(h, group < 64 ? group : 64)},
              .args = {IN(at, 4 * n), OUT(v, 4 * n), VALUE(n)},
              .tolerance = 1e-4);
    }
    return harness_close(h);
}
