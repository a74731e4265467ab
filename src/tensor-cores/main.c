// Tangled from the chapter "tensor-cores"; edit it there.
#include "narrow.h"

static void measure(Harness *h, Method method, Sample s)
{
    Narrow narrow;
    const char *name = harness_text(h, "%s_%s", methods[method].name,
                                    s.int8 ? "int8" : "half");
    if (!narrow_open(h, &narrow, method, s.int8))
        lesson_skip("this driver cannot run %s", name);
    const cl_uint edges[][3] = {
        {1, 1, 1},       {33, 31, 37},    {127, 130, 65},
        {131, 129, 521}, {129, 260, 700}, {2201, 2052, 90}};
    for (size_t i = 0; i < lesson_size(&h->cl, 2, 5, 6); i++) {
        const cl_uint *e = edges[i];
        Sample edge = sample_new(h, s.int8, e[0], e[1], e[2]);
        narrow_check(h, &narrow, edge, (Timed){0});
    }
    narrow_check(h, &narrow, s,
                 (Timed){name, 2.0 * s.k * s.k * s.k, "GOP/s",
                         harness_text(h, "%u³", s.k)});
}

int main(int argc, char **argv)
{
    const Method first[] = {PORTABLE, PORTABLE, STAGED};
    const Method last[] = {PORTABLE, STAGED, STREAMED};
    int run = host_parse_choice(argc == 2 ? argv[1] : NULL,
                                "portable|cores|hopper");
    Harness *h = harness_open(NULL, NULL);
    if (last[run] == STAGED)
        harness_require_ptx(h, 80, true);
    if (last[run] == STREAMED)
        harness_require_ptx(h, 90, false);
    cl_uint n = lesson_size(&h->cl, 8, 512, run ? 4096 : 2048);
    for (int int8 = 0; int8 < 2; int8++) {
        Sample sample = sample_new(h, int8, n, n, n);
        for (Method method = first[run]; method <= last[run]; method++)
            measure(h, method, sample);
    }
    return harness_close(h);
}
