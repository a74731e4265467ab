// Tangled from the chapter "porting"; edit it there.
#include "bodies.h"
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_grade(argc, argv, NULL);
    const cl_int cases[][2] = {
        {1, 4}, {66, 16}, {131, 64}, {196, 64}, {2053, 64}};
    for (size_t c = 0; c < harness_rows(h, COUNT_OF(cases)); c++) {
        cl_int n = cases[c][0];
        Body *b = OWN(h, new_cluster(n));
        float *at = ZEROS(h, float, 4 * n), *v = ZEROS(h, float, 4 * n);
        accelerate(b, n);
        for (int i = 0; i < n; i++) {
            float a[] = {b[i].vx / DT, b[i].vy / DT, b[i].vz / DT};
            memcpy(at + 4 * i, &b[i], 4 * sizeof(float));
            memcpy(v + 4 * i, a, sizeof a);
        }
        CHECK(h, "accelerate", .range = {n}, .tolerance = 1e-4,
              .group = {harness_group(h, cases[c][1])},
              .args = {IN(at, 4 * n), OUT(v, 4 * n), VALUE(n)});
    }
    return harness_close(h);
}
