// Tangled from the chapter "scan"; edit it there.
#include "scanner.h"

static void scan_on_host(const cl_uint *in, cl_uint *out, size_t n)
{
    cl_uint sum = 0;
    for (size_t i = 0; i < n; i++) {
        out[i] = sum;
        sum += in[i];
    }
}

int main(int argc, char **argv)
{
    host_usage(argc > 3, "tiny VERSION GROUP NUMBER...");
    int version = host_parse_choice(argv[1], "hillis|blelloch|runs");
    size_t group = host_parse_number(argv[2], 2, 256);
    Harness *h = harness_open("kernels/scan/scan.cl", NULL);
    cl_uint n = 0, *in = harness_numbers(h, argv + 3, 999, &n);
    cl_uint *want = ZEROS(h, cl_uint, n);
    scan_on_host(in, want, n);
    Scanner s = new_scanner(h, version, n, group);
    Rounds r = {.args = {IN_OUT(in, want, n)}};
    while (next_round(h, &r))
        scan(&s, r.buffer[0], r.buffer[0], n, 0);
    host_print_uints(want, n);
    return harness_close(h);
}
