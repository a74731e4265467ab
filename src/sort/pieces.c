// Tangled from the chapter "sort"; edit it there.
#include "harness.h"

static void move(Harness *h, size_t group, size_t items, cl_uint n)
{
    harness_build(h, report_name("-DGROUP=%zu -DITEMS=%zu", group, items));
    size_t tile = group * items, tiles = divide_up(n, tile);
    cl_uint *keys = ZEROS(h, cl_uint, n), *out = ZEROS(h, cl_uint, n);
    cl_uint *table = ZEROS(h, cl_uint, 256 * tiles + 1), shift = 0;
    for (size_t i = 0; i < n; i++) {
        keys[i] = host_random();
        table[keys[i] % 256 * tiles + i / tile + 1]++;
    }
    for (size_t i = 0; i < 256 * tiles; i++)
        table[i + 1] += table[i];
    cl_uint next[256];
    for (size_t d = 0; d < 256; d++)
        next[d] = table[d * tiles];
    for (size_t i = 0; i < n; i++)
        out[next[keys[i] % 256]++] = keys[i];
    Launch launch = {"move_tiles", {tiles * group}, {group},
                     .args = {IN(keys, n), IN(table, 256 * tiles),
                              VALUE(n), VALUE(shift), OUT(out, n)}};
    harness_time(h, &launch, report_name("runs@%zu", items), 8.0 * n,
                 "GB/s", "one pass");
}

int main(int argc, char **argv)
{
    Harness *h = harness_open("kernels/sort/fast.cl", NULL);
    const Lesson *cl = harness_lesson(h);
    if (lesson_device_number(cl->device, CL_DEVICE_LOCAL_MEM_SIZE) < 32768)
        lesson_skip("needs 32 KiB of local memory");
    size_t group = harness_group(h, 256);
    cl_uint n = group * lesson_size(cl, 11, 1 << 10, 1 << 16) - 1;
    for (int i = 1; i < argc; i++)
        move(h, group, host_parse_number(argv[i], 1, 11), n);
    return harness_close(h);
}
