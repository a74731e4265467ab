// Tangled from the chapter "softmax"; edit it there.
#include "fast.h"
#include "lines.h"

static void try_axis(Harness *h, Size s, int axis, double tolerance)
{
    const char *kernels[] = {"softmax_v1_formula", "softmax_v2_shifted",
                             "softmax_v3_online", "softmax_v4_group"};
    Layout l = along((cl_uint[]){s.rows, s.columns, s.depth}, 3, axis);
    size_t n = (size_t)l.lines * l.length;
    float *x = NULL, *y = NULL;
    for (int v = s.is_large; v < 4; v++) {
        if (v < 2) { // the later ones share the second's scores
            x = make_scores(h, l, v > 0 && !s.is_large);
            y = softmax_in_c(h, x, l);
        }
        const char *name =
            harness_text(h, "%s-%s", harness_last_word(kernels[v]),
                         axis == 1 ? "middle" : "last");
        Rounds r = {{IN(x, n), OUT(y, n)}, tolerance, ERROR_RELATIVE,
                    .timed = {name, 8.0 * n, .unit = "GB/s"}};
        while (next_round(h, &r))
            r.ms = launch(h, kernels[v], r.buffer[0], r.buffer[1], l);
        if (s.is_large)
            report_text(report_name("%s-error", name), "%.1e",
                        h->error);
    }
}

int main(int argc, char **argv)
{
    bool native = host_choose(argc, argv, "exp|native|fast") == 1;
    Harness *h = harness_open("kernels/softmax/softmax.cl",
                              native ? "-DEXP=native_exp" : NULL);
    cl_uint side = lesson_size(&h->cl, 8, 512, 512);
    cl_uint stack = harness_count(h, 1, 2, 128, 4 * side * side);
    if (argc > 1 && strcmp(argv[1], "fast") == 0) {
        // try-the-fast-kernel
        size_t group = 0;
        harness_use_program(h, fast_softmax_build(&h->cl, side, &group));
        Size s = {{stack * side, side},
                  .awkward = {{2, 1}, {2, 131}, {2, 255}, {2, 257}, {2, 4099}}};
        while (next_size(h, &s)) {
            Layout l = {s.rows, s.columns, 1};
            float *x = make_scores(h, l, true), *y = softmax_in_c(h, x, l);
            CHECK(h, "softmax_fast", {l.lines * group}, {group},
                  {IN(x, s.n), OUT(y, s.n), VALUE(l.length)}, 1e-4,
                  ERROR_RELATIVE, .timed = {"kept", 8.0 * s.n, .unit = "GB/s"});
        }

        return harness_close(h);
    }
    Size s = {{stack, side, side}, .on_simulator = 3,
              .awkward = {{1, 1, 1}, {2, 3, 2}, {1, 65, 1}, {2, 2, 63},
                          {131, 1, 1}}};
    while (next_size(h, &s))
        for (int axis = s.is_large; axis < 3; axis++)
            try_axis(h, s, axis, native ? 1e-2 : 1e-4);
    return harness_close(h);
}
