// Tangled from the chapter "sort"; edit it there.
#include "sorter.h"

int main(int argc, char **argv)
{
    int method = host_parse_choice(argv[1], "global|local|radix");
    size_t group = host_parse_number(argv[2], 1, 256);
    Harness *h = harness_open("kernels/sort/sort.cl", NULL);
    cl_uint n = argc > 3 ? argc - 3 : 1, *want = ZEROS(h, cl_uint, n);
    for (size_t i = 0; i < n; i++)
        want[i] = host_parse_number(argv[i + 3], 0, 9999);
    cl_mem keys = UPLOAD(h, want, n);
    qsort(want, n, sizeof *want, by_value);
    Sorter s = new_sorter(h, n, group);
    SORTS[method](&s, keys, n);
    cl_uint *got = DOWNLOAD(h, cl_uint, keys, n);
    for (size_t i = 0; i < n; i++)
        printf("%u%c", got[i], i + 1 < n ? ' ' : '\n');
    check_uints(argv[1], got, want, n);
    return harness_close(h);
}
