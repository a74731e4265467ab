// Tangled from the chapter "scan"; edit it there.
#include "harness.h"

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
    host_usage(argc == 2 || argc == 3, "steps watch | ITEMS [wide]");
    bool watch = strcmp(argv[1], "watch") == 0;
    size_t items = watch ? 3 : host_parse_number(argv[1], 1, 27);
    Harness *h = harness_open("kernels/scan/fast.cl", NULL);
    harness_require_local(h, 32768);
    size_t group =
        watch ? 4 : harness_group(h, lesson_size(&h->cl, 32, 256, 256));
    cl_uint n =
        watch ? 24 : harness_count(h, 1024, 1 << 20, 1 << 25, 4) - 1;
    harness_build(h, "-DGROUP=%zu -DITEMS=%zu -DUNROLL=%zu -DWIDE=%d",
                  group, items, items, argc == 3);
    cl_uint *in = harness_uints(h, n, 1, watch ? 1 : UINT32_MAX);
    cl_uint *out = ZEROS(h, cl_uint, n);
    scan_on_host(in, out, n);
    cl_uint tiles = divide_up(n, group * items), offsets[] = {0, 12};
    Arg totals = BETWEEN(totals, cl_uint, tiles), two = IN(offsets, 2);
    Launch third = {"scan_tiles", {tiles * group}, {group},
                    .args = {IN(in, n), OUT(out, n),
                             watch ? two : totals, VALUE(n)}};
    Launch second = {"scan_totals", {group}, {group},
                     {totals, VALUE(tiles)}, .then = &third};
    Launch first = {"sum_tiles", {tiles * group}, {group},
                    {IN(in, n), totals, VALUE(n)}, .then = &second,
                    .timed = {report_name("runs@%zu", items), 8.0 * n,
                              "GB/s", "three launches"}};
    harness_check(h, watch ? &third : &first);
    return harness_close(h);
}
