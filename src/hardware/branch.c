// Tangled from the chapter "hardware"; edit it there.
#include "harness.h"

static cl_uint stir(cl_uint x, bool first_way)
{
    for (int round = 0; round < 100; round++)
        x = first_way ? (x ^ (x >> 7)) * 5 : (x * 3) ^ (x >> 9);
    return x;
}

int main(int argc, char **argv)
{
    Harness *h = harness_open("kernels/hardware/branch.cl", NULL);
    cl_uint n = lesson_size(&h->cl, 256, 100003, 4000037);
    cl_uint *in = harness_uints(h, n, 0, UINT32_MAX);
    cl_uint *want = ZEROS(h, cl_uint, n);
    for (int word = 1; word < argc; word++) {
        cl_uint period = host_parse_number(argv[word], 1, 1024);
        for (cl_uint i = 0; i < n; i++)
            want[i] = stir(in[i], i / period % 2 == 0);
        CHECK(h, "branch", {n}, {harness_group(h, 256)},
              {IN(in, n), OUT(want, n), VALUE(n), VALUE(period)},
              .timed = {.name = report_name("period@%u", period)});
    }
    return harness_close(h);
}
