// Tangled from the chapter "hardware"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    Harness *h = harness_open("kernels/hardware/gather.cl", NULL);
    cl_uint n = harness_count(h, 256, 1 << 21, 1 << 24,
                              16 * sizeof(float));
    float *in = harness_floats(h, 16 * n, -1, 1);
    float *want = ZEROS(h, float, n);
    for (int word = 1; word < argc; word++) {
        cl_uint stride = host_parse_number(argv[word], 1, 16);
        for (cl_uint i = 0; i < n; i++)
            want[i] = in[i * stride];
        CHECK(h, "gather", {n}, {harness_group(h, 256)},
              {IN(in, n * stride), OUT(want, n), VALUE(n),
               VALUE(stride)},
              .timed = {report_name("stride@%u", stride), 8.0 * n,
                        "GB/s", "useful bytes"});
    }
    return harness_close(h);
}
