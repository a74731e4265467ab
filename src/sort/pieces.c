// Tangled from the chapter "sort"; edit it there.
#include "harness.h"

// `table` is zeroed, and has a cell to spare.
static void pass_on_host(const cl_uint *keys, size_t n, size_t tile,
                         cl_uint *table, cl_uint *out)
{
    size_t tiles = divide_up(n, tile);
    for (size_t i = 0; i < n; i++)
        table[keys[i] % 256 * tiles + i / tile + 1]++;
    for (size_t i = 0; i < 256 * tiles; i++)
        table[i + 1] += table[i];
    cl_uint next[256];
    for (size_t d = 0; d < 256; d++)
        next[d] = table[d * tiles];
    for (size_t i = 0; i < n; i++)
        out[next[keys[i] % 256]++] = keys[i];
}

int main(int argc, char **argv)
{
    host_usage(argc == 2 || argc == 3, "pieces ITEMS [shortcut]");
    size_t items = host_parse_number(argv[1], 1, 11);
    Harness *h = harness_open("kernels/sort/fast.cl", NULL);
    harness_require_local(h, 32768);
    size_t group = harness_group(h, 256);
    cl_uint n = group * lesson_size(&h->cl, 11, 1 << 10, 1 << 16) - 1;
    cl_uint *keys = harness_uints(h, n, 0, argv[2] ? 255 : UINT32_MAX);
    size_t tiles = divide_up(n, group * items);
    cl_uint *table = ZEROS(h, cl_uint, 256 * tiles + 1);
    cl_uint *out = ZEROS(h, cl_uint, n), shift = 0;
    pass_on_host(keys, n, group * items, table, out);
    harness_build(h, "-DGROUP=%zu -DITEMS=%zu -DSHORTCUT=%d", group,
                  items, argc == 3);
    CHECK(h, "move_tiles", {tiles * group}, {group},
          {IN(keys, n), IN(table, 256 * tiles), VALUE(n), VALUE(shift),
           OUT(out, n)},
          .timed = {report_name("runs@%zu", items), 8.0 * n, "GB/s",
                    "one pass"});
    return harness_close(h);
}
