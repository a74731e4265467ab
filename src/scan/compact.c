// Tangled from the chapter "scan"; edit it there.
#include "scanner.h"

int main(int argc, char **argv)
{
    host_usage(argc == 3, "compact LENGTH LIMIT");
    cl_uint n = host_parse_number(argv[1], 1, 1 << 20);
    cl_uint limit = host_parse_number(argv[2], 1, 1001);
    Harness *h = harness_open("kernels/scan/compact.cl", NULL);
    cl_uint *data = harness_uints(h, n, 1, 1000), kept = 0;
    cl_uint *array = ZEROS(h, cl_uint, n), *want = ZEROS(h, cl_uint, n);
    for (size_t i = 0; i < n; i++)
        if (data[i] < limit)
            want[kept++] = data[i];
    Scanner s = new_scanner(h, SCAN_RUNS, n, 256);
    cl_mem in = UPLOAD(h, data, n), places = BUFFER(h, cl_uint, n);
    Rounds r = {.args = {IN_OUT(array, want, n), OUT(&kept, 1)}};
    while (next_round(h, &r)) {
        cl_mem out = r.buffer[0], count = r.buffer[1];

        // flag-scan-scatter
        START(h, "flag", {n}, {s.group},
              {VALUE(in), VALUE(places), VALUE(n), VALUE(limit)});
        scan(&s, places, places, n, 0);
        START(h, "scatter", {n}, {s.group},
              {VALUE(in), VALUE(places), VALUE(n), VALUE(limit),
               VALUE(out), VALUE(count)});
    }
    printf("%4u of %4u are below %u, in order\n", kept, n, limit);
    return harness_close(h);
}
