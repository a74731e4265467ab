// Tangled from the chapter "atomics"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    host_usage(argc == 3, "count KERNEL WORK_ITEMS");
    cl_uint n = host_parse_number(argv[2], 1, 1 << 24), counter = 0;
    Harness *h = harness_open("kernels/atomics/count.cl", NULL);
    if (strcmp(argv[1], "count_plain") == 0)
        harness_require_simulator(h);
    if (h->cl.is_simulator && n > 1031)
        n = 1031;
    CHECK(h, argv[1], .range = {n}, .args = {IN_OUT(&counter, &n, 1)});
    printf("%u work-items, and every one was counted\n", n);
    return harness_close(h);
}
