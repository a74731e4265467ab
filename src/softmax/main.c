// Tangled from the chapter "softmax"; edit it there.
#include "fast.h"
#include "lines.h"

static size_t fast_group; // 0 unless the fast kernel is being tried

static void try_axis(Harness *h, const char *kernel, Layout l,
                     double limit, const char *time_as)
{
    size_t mark = harness_mark(h), n = (size_t)l.lines * l.length;
    bool harsh = fast_group || (!time_as && !strstr(kernel, "v1"));
    float *x = make_scores(h, l, harsh);
    const char *size = harness_text(h, "%u×%u×%u", l.lines / l.inner,
                                    l.length, l.inner);
    Rounds r = {{IN(x, n), BETWEEN(y, float, n)},
                .timed = {time_as, 8.0 * n, "GB/s", size}};
    double error = 0;
    for (int round = 0; next_round(h, &r); round++) {
        cl_mem in = r.buffer[0], y = r.buffer[1];
        if (fast_group)
            r.ms = RUN(h, kernel, {l.lines * fast_group}, {fast_group},
                       {VALUE(in), VALUE(y), VALUE(l.length)});
        else
            r.ms = launch(h, kernel, in, y, l);
        if (round == 0)
            error = check_lines(kernel, x, DOWNLOAD(h, float, y, n), l,
                                limit);
    }
    if (time_as)
        report_text(report_name("%s-error", time_as), "%.1e", error);
    harness_release(h, mark);
}

int main(int argc, char **argv)
{
    const char *mode = argc > 1 ? argv[1] : "exp";
    bool native = host_parse_choice(mode, "exp|native|fast") == 1;
    Harness *h = harness_open("kernels/softmax/softmax.cl",
                              native ? "-DEXP=native_exp" : NULL);

    // choose-the-stack
    cl_uint side = lesson_size(&h->cl, 8, 512, 512);
    cl_uint stack = harness_count(h, 1, 2, 128,
                                  side * side * sizeof(float));
    const cl_uint shape[3] = {stack, side, side};
    Layout middle = along(shape, 3, 1), last = along(shape, 3, 2);

    if (strcmp(mode, "fast") == 0) {
        // try-the-fast-kernel
        harness_use_program(h, fast_softmax_build(&h->cl, side, &fast_group));
        const cl_uint lengths[] = {1, 131, 255, 257, 4099};
        for (size_t s = 0; s < COUNT_OF(lengths); s++)
            try_axis(h, "softmax_fast", (Layout){2, lengths[s], 1}, 1e-4, NULL);
        try_axis(h, "softmax_fast", last, 1e-4, "kept");

        return harness_close(h);
    }
    const char *names[] = {"softmax_v1_formula", "softmax_v2_shifted",
                           "softmax_v3_online", "softmax_v4_group"};
    const cl_uint shapes[][3] = {
        {1, 1, 1}, {2, 3, 2}, {1, 63, 1}, {2, 2, 65}, {131, 1, 1}};
    for (size_t v = 0; v < COUNT_OF(names) && !native; v++)
        for (size_t s = 0; s < COUNT_OF(shapes); s++)
            for (int axis = 0; axis < 3; axis++)
                if (!h->cl.is_simulator || s < 2 || shapes[s][axis] > 2)
                    try_axis(h, names[v], along(shapes[s], 3, axis),
                             1e-4, NULL);
    double limit = native ? 1e-2 : 1e-4;
    try_axis(h, names[1], middle, limit, "shifted-middle");
    if (!native) {
        try_axis(h, names[2], middle, limit, "online-middle");
        try_axis(h, names[3], middle, limit, "group-middle");
        try_axis(h, names[1], last, limit, "shifted-last");
        try_axis(h, names[2], last, limit, "online-last");
    }
    try_axis(h, names[3], last, limit, "group-last");
    return harness_close(h);
}
