// Tangled from the chapter "reduction"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    enum { UNSET, ZERO, IN_PLACE };
    int mistake = host_choose(argc, argv, "unset|zero|in-place");
    Harness *h = harness_open("kernels/reduction/wrong.cl",
                              mistake == ZERO ? "-DMAXIMUM" : NULL);
    harness_require_simulator(h);
    cl_uint n = 15;
    float x[15], sums[2] = {-36, -84}, maxima[2] = {-1, -9};
    for (int i = 0; i < 15; i++)
        x[i] = -1 - i;
    if (mistake == IN_PLACE) {
        harness_use(h, "kernels/reduction/reduce.cl", NULL);

        // in-place
        cl_mem both = UPLOAD(h, x, n);
        RUN(h, "reduce_v1_tree", {n}, {8},
            {VALUE(both), VALUE(both), VALUE(n), LOCAL(float, 8)});
        check_floats("sums", DOWNLOAD(h, float, both, 2), sums, 2, 0);
    } else {
        float *out = mistake == ZERO ? maxima : sums;
        CHECK(h, mistake == ZERO ? "zero" : "unset", {n}, {8},
              {IN(x, n), OUT(out, 2), VALUE(n), LOCAL(float, 8)});
    }
    return harness_close(h);
}
