// Tangled from the chapter "sort"; edit it there.
#include "sorter.h"

int main(int argc, char **argv)
{
    host_usage(argc > 3, "tiny METHOD GROUP KEY...");
    int method = host_parse_choice(argv[1], "global|local|radix");
    size_t group = host_parse_number(argv[2], 1, 256);
    Harness *h = harness_open("kernels/sort/sort.cl", NULL);
    cl_uint n = 0, *want = harness_numbers(h, argv + 3, 9999, &n);
    cl_mem keys = UPLOAD(h, want, n);
    qsort(want, n, sizeof *want, by_value);
    Sorter s = new_sorter(h, n, group);
    SORTS[method](&s, keys, n);
    cl_uint *got = DOWNLOAD(h, cl_uint, keys, n);
    host_print_uints(got, n);
    check_uints(argv[1], got, want, n);
    return harness_close(h);
}
