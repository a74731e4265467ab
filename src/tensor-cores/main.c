// Tangled from the chapter "tensor-cores"; edit it there.
#include "sample.h"

static void check_edges(const Narrow *narrow, bool int8,
                        const char *who)
{
    const cl_uint sizes[][3] = {
        {1, 1, 1},       {33, 31, 37},    {127, 130, 65},
        {131, 129, 521}, {129, 260, 700}, {2201, 2052, 90}};
    size_t count = lesson_size(narrow->cl, 2, 5, COUNT_OF(sizes));
    for (size_t i = 0; i < count; i++) {
        const cl_uint *s = sizes[i];
        Sample sample = sample_new(narrow->cl, int8, s[0], s[1], s[2]);
        sample_check(&sample, narrow, who);
        sample_free(&sample);
    }
}

static void measure(const Lesson *cl, Method method, Sample *s)
{
    char name[32];
    snprintf(name, sizeof name, "%s_%s", narrow_name(method),
             s->int8 ? "int8" : "half");
    Narrow narrow;
    if (!narrow_open(&narrow, cl, method, s->int8))
        lesson_skip("this driver cannot run %s", name);
    check_edges(&narrow, s->int8, name);
    sample_check(s, &narrow, name);
    Timing timing = {0};
    while (timing_wants_more(&timing)) {
        double start = timing_now_ms();
        narrow_enqueue(&narrow, &s->operands);
        CL_CHECK(clFinish(cl->queue));
        timing_add(&timing, timing_now_ms() - start);
    }
    report_timing(name, &timing, 2.0 * s->k * s->k * s->k, "GOP/s",
                  "%u³", s->k);
    narrow_close(&narrow);
}

int main(int argc, char **argv)
{
    const char *wanted = argc == 2 ? argv[1] : "";
    Method first = PORTABLE, last = PORTABLE;
    if (strcmp(wanted, "cores") == 0)
        last = STAGED;
    else if (strcmp(wanted, "hopper") == 0)
        first = STAGED, last = STREAMED;
    else if (strcmp(wanted, "portable") != 0)
        lesson_fail("usage: main portable|cores|hopper");
    Lesson cl = lesson_open();
    if (!narrow_supports(&cl, last)) {
        lesson_close(&cl);
        lesson_skip("needs an NVIDIA GPU of compute capability %s",
                    last == STREAMED ? "9.0" : "8.0 or later");
    }
    cl_uint n = lesson_size(&cl, 8, 512, last ? 4096 : 2048);
    for (int int8 = 0; int8 < 2; int8++) {
        Sample sample = sample_new(&cl, int8, n, n, n);
        for (Method method = first; method <= last; method++)
            measure(&cl, method, &sample);
        sample_free(&sample);
    }
    lesson_close(&cl);
    return 0;
}
