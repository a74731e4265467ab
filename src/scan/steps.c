// Tangled from the chapter "scan"; edit it there.
#include "harness.h"

static void scan(Harness *h, size_t group, size_t items, cl_uint n,
                 bool watch)
{
    harness_build(h, report_name("-DGROUP=%zu -DITEMS=%zu -DUNROLL=%zu "
                                 "-DCHAINED=0", group, items, items));
    cl_uint tiles = divide_up(n, group * items);
    cl_uint *in = ZEROS(h, cl_uint, n), *out = ZEROS(h, cl_uint, n);
    cl_uint offsets[] = {0, group * items};
    for (cl_uint i = 0, sum = 0; i < n; sum += in[i++]) {
        in[i] = watch ? 1 : host_random() % 4;
        out[i] = sum;
    }
    Launch third = {"scan_tiles", {tiles * group}, {group},
                    .args = {IN(in, n), OUT(out, n),
                             BETWEEN(totals, cl_uint, tiles), VALUE(n)}};
    Launch second = {"scan_totals", {group}, {group},
                     {third.args[2], VALUE(tiles)}, .then = &third};
    Launch first = {"sum_tiles", {tiles * group}, {group},
                    {IN(in, n), third.args[2], VALUE(n)}, .then = &second};
    if (watch) {
        third.args[2] = (Arg)IN(offsets, 2);
        harness_check(h, &third);
    } else {
        harness_time(h, &first, report_name("runs@%zu", items), 8.0 * n,
                     "GB/s", "three launches");
    }
}

int main(int argc, char **argv)
{
    Harness *h = harness_open("kernels/scan/fast.cl", NULL);
    const Lesson *cl = harness_lesson(h);
    if (lesson_device_number(cl->device, CL_DEVICE_LOCAL_MEM_SIZE) < 32768)
        lesson_skip("needs 32 KiB of local memory");
    size_t group = harness_group(h, cl->is_simulator ? 32 : 256);
    cl_uint n = lesson_fit(cl, lesson_size(cl, 1024, 1 << 20, 1 << 25), 4);
    for (int i = 1; i < argc; i++)
        if (strcmp(argv[i], "watch") == 0)
            scan(h, 4, 3, 24, true);
        else
            scan(h, group, host_parse_number(argv[i], 1, 27), n - 1, false);
    return harness_close(h);
}
