// Tangled from the chapter "reduction"; edit it there.
#include "passes.h"

int main(int argc, char **argv)
{
    host_usage(argc == 4, "ones pass|reduce COUNT GROUP_SIZE");
    bool to_one = host_parse_choice(argv[1], "pass|reduce");
    cl_uint n = host_parse_number(argv[2], 1, 1024);
    size_t local = host_parse_number(argv[3], 1, 1024);
    size_t span = to_one ? n : local, count = divide_up(n, span);
    Harness *h = harness_open("kernels/reduction/reduce.cl", NULL);
    float *ones = harness_floats(h, n, 1, 1);
    float got[1024] = {0}, want[1024] = {0};
    for (size_t i = 0; i < n; i++)
        want[i / span] += 1;
    if (local > harness_group(h, local))
        lesson_skip("groups of %zu are too large here", local);
    Reducer r = {harness_kernel(h, "reduce_v1_tree"), local, 1, 0};
    cl_mem in = UPLOAD(h, ones, n), out = UPLOAD(h, got, count);
    if (to_one)
        reduce(&h->cl, &r, in, out, n,
               (cl_mem[]){poisoned(h, n), poisoned(h, n)});
    else
        pass(&h->cl, &r, in, out, n);
    lesson_read(&h->cl, out, count * sizeof(float), got);
    printf("%u ones in groups of %zu: ", n, local);
    host_print_floats(got, count);
    check_floats("sums", got, want, count, 0);
    return harness_close(h);
}
