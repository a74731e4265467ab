// Tangled from the chapter "softmax"; edit it there.
#include "fast.h"
#include "lines.h"

int main(void)
{
    Harness *h = harness_open("kernels/softmax/fast.cl", NULL);

    // choose-the-stack
    cl_uint side = lesson_size(&h->cl, 8, 512, 512);
    cl_uint stack = harness_count(h, 1, 2, 128,
                                  side * side * sizeof(float));
    const cl_uint shape[3] = {stack, side, side};

    size_t group;
    cl_program program =
        OWN(h, fast_softmax_build(&h->cl, side, &group));
    cl_kernel kernel = OWN(h, lesson_kernel(program, "softmax_fast"));
    const Layout cases[] = {{2, 1, 1},    {2, 131, 1},
                            {2, 255, 1},  {2, 257, 1},
                            {2, 4099, 1}, along(shape, 3, 2)};
    for (size_t c = 0; c < COUNT_OF(cases); c++) {
        Layout l = cases[c];
        size_t n = (size_t)l.lines * l.length;
        float *x = make_scores(h, l, true);
        Rounds r = {{IN(x, n), BETWEEN(y, float, n), VALUE(l.lines),
                     VALUE(l.length)},
                    .timed = {l.length == side ? "kept" : NULL, 8.0 * n,
                              .unit = "GB/s"}};
        for (int round = 0; next_round(h, &r); round++) {
            SET_ARG(kernel, 0, r.buffer[0]);
            SET_ARG(kernel, 1, r.buffer[1]);
            SET_ARG(kernel, 2, l.length);
            lesson_launch(&h->cl, kernel, l.lines, group, &r.ms);
            if (round == 0)
                check_lines("softmax_fast", x,
                            DOWNLOAD(h, float, r.buffer[1], n), l,
                            1e-4);
        }
    }
    return harness_close(h);
}
