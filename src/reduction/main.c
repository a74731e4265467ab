// Tangled from the chapter "reduction"; edit it there.
#include "fast.h"
#include "passes.h"

static float make_case(float *x, cl_uint n, bool maximum)
{
    double want = maximum ? -INFINITY : 0;
    for (size_t i = 0; i < n; i++) {
        uint32_t bits = host_random();
        float size = 2 + (bits >> 29);
        x[i] = maximum || bits & 1 << 20 ? -size : size;
        if (i == n - 1)
            x[i] = -1;
        want = maximum ? fmax(want, x[i]) : want + x[i];
    }
    return want;
}

static double run(Harness *h, const char *name, cl_mem in, cl_mem out,
                  cl_uint n, const cl_mem spare[2])
{
    enum { PER_ITEM = 32 };
    cl_kernel kernel = harness_kernel(h, name);
    Reducer r = {kernel, lesson_group_size(&h->cl, kernel, 256),
                 strstr(name, "v1") ? 1 : PER_ITEM, 0};
    if (strstr(name, "reduce_v"))
        reduce(&h->cl, &r, in, out, n, spare);
    else
        fast_reduce(&h->cl, kernel, in, spare[0], out, n, &r.kernel_ms);
    return r.kernel_ms;
}

static void try_kernel(Harness *h, const char *name,
                       const char *options, const char *time_as)
{
    harness_build(h, "%s", options);
    cl_uint longest = harness_count(h, 4500, 1 << 22, 1 << 26,
                                    sizeof(float)) + 1;
    for (Size s = {.large = {longest}}; next_size(h, &s);) {
        cl_uint n = s.n, room = divide_up(longest, 2);
        cl_mem spare[2] = {poisoned(h, room), poisoned(h, room)};
        float *x = ZEROS(h, float, n);
        float want = make_case(x, n, strstr(options, "MAXIMUM"));
        Rounds r = {{IN(x, n), OUT(&want, 1), VALUE(n)},
                    .timed = {time_as, 4.0 * n, .unit = "GB/s"}};
        while (next_round(h, &r))
            r.ms = run(h, name, r.buffer[0], r.buffer[1], n, spare);
    }
}

static void compare_rounding(Harness *h)
{
    cl_uint n = harness_count(h, 2048, 1 << 22, 1 << 26,
                              sizeof(float)) + 1;
    float *x = OWN(h, host_random_floats(n, 0, 1)), chain = 0;
    double exact = 0;
    for (size_t i = 0; i < n; i++) {
        chain += x[i];
        exact += x[i];
    }
    cl_mem spare[2] = {poisoned(h, n / 2 + 1), poisoned(h, n / 2 + 1)};
    cl_mem out = poisoned(h, 1);
    run(h, "reduce_v1_tree", UPLOAD(h, x, n), out, n, spare);
    float tree = *DOWNLOAD(h, float, out, 1), want = exact;
    check_floats("fractions", &tree, &want, 1, 1e-5);
    report_text("chain_error", "%.1e", fabs(chain - exact) / exact);
    report_text("tree_error", "%.1e", fabs(tree - exact) / exact);
}

int main(int argc, char **argv)
{
    Harness *h = harness_open("kernels/reduction/reduce.cl", NULL);
    if (host_choose(argc, argv, "passes|fast")) {
        harness_use(h, "kernels/reduction/fast.cl", NULL);
        try_kernel(h, "reduce_stretch", "", "stretch");
        try_kernel(h, "reduce_fast", "-DONE_AT_A_TIME", "vectors");
        try_kernel(h, "reduce_fast", "", "sum");
        try_kernel(h, "reduce_fast", "-DMAXIMUM", NULL);
        return harness_close(h);
    }
    const char *names[] = {"reduce_v1_tree", "reduce_v2_interleaved",
                           "reduce_v3_consecutive"};
    for (size_t v = 0; v < COUNT_OF(names); v++) {
        try_kernel(h, names[v], "-DMAXIMUM", NULL);
        try_kernel(h, names[v], "", harness_last_word(names[v]));
    }
    compare_rounding(h);
    return harness_close(h);
}
