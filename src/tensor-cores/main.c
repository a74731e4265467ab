// Tangled from the chapter "tensor-cores"; edit it there.
#include "narrow.h"

static void measure(Harness *h, Method method, bool int8, cl_uint n)
{
    Narrow narrow;
    const char *name = harness_text(h, "%s_%s", methods[method].name,
                                    int8 ? "int8" : "half");
    if (!narrow_open(h, &narrow, method, int8))
        lesson_skip("this driver cannot run %s", name);
    Size s = {{n, n, n}, .on_simulator = 2,
              .awkward = {{1, 1, 1}, {33, 31, 37}, {127, 130, 65},
                          {131, 129, 521}, {129, 260, 700},
                          {h->cl.is_gpu ? 2201 : 0, 2052, 90}}};
    while (next_size(h, &s)) {
        Sample sample = sample_new(h, int8, s.rows, s.columns, s.depth);
        Launch launch = narrow_launch(&narrow, &sample);
        launch.timed = (Timed){name, 2.0 * n * n * n, .unit = "GOP/s"};
        harness_check(h, &launch);
    }
}

int main(int argc, char **argv)
{
    const Method first[] = {PORTABLE, PORTABLE, STAGED};
    const Method last[] = {PORTABLE, STAGED, STREAMED};
    int run = host_choose(argc, argv, "portable|cores|hopper");
    Harness *h = harness_open(NULL, NULL);
    if (last[run] == STAGED)
        harness_require_ptx(h, 80, true);
    if (last[run] == STREAMED)
        harness_require_ptx(h, 90, false);
    cl_uint n = lesson_size(&h->cl, 8, 512, run ? 4096 : 2048);
    for (int int8 = 0; int8 < 2; int8++)
        for (Method method = first[run]; method <= last[run]; method++)
            measure(h, method, int8, n);
    return harness_close(h);
}
