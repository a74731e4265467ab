// Tangled from the chapter "reduction"; edit it there.
#include "fast.h"

static cl_mem poisoned(Harness *h, size_t count)
{
    cl_mem buffer = BUFFER(h, float, count);
    lesson_fill(&h->cl, buffer, count, 0x7F000000); // 2^127
    return buffer;
}

static double run(Harness *h, const char *name, cl_mem in, cl_mem out,
                  cl_uint n, const cl_mem spare[2])
{
    double ms = 0;
    fast_reduce(&h->cl, harness_kernel(h, name), in, spare[0], out, n,
                &ms);
    return ms;
}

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

static void try_kernel(Harness *h, const char *name,
                       const char *options, const char *time_as)
{
    harness_build(h, options);
    size_t wanted = lesson_size(&h->cl, 4500, 1 << 22, 1 << 26);
    cl_uint longest = lesson_fit(&h->cl, wanted, sizeof(float)) + 1;
    const cl_uint lengths[] = {1, 100, 255, 257, 1031, longest};
    for (size_t s = 0; s < COUNT_OF(lengths); s++) {
        size_t mark = harness_mark(h), room = divide_up(longest, 2);
        cl_mem spare[2] = {poisoned(h, room), poisoned(h, room)};
        cl_uint n = lengths[s];
        float *x = ZEROS(h, float, n);
        float want = make_case(x, n, strstr(options, "MAXIMUM"));
        Rounds r = {{IN(x, n), OUT(&want, 1), VALUE(n)},
                    .timed = {n == longest ? time_as : NULL, 4.0 * n,
                              "GB/s"}};
        while (next_round(h, &r))
            r.ms = run(h, name, r.buffer[0], r.buffer[1], n, spare);
        harness_release(h, mark);
    }
}

int main(void)
{
    Harness *h = harness_open("kernels/reduction/fast.cl", NULL);
    try_kernel(h, "reduce_stretch", "", "stretch");
    try_kernel(h, "reduce_fast", "-DONE_AT_A_TIME", "vectors");
    try_kernel(h, "reduce_fast", "", "sum");
    try_kernel(h, "reduce_fast", "-DMAXIMUM", NULL);
    return harness_close(h);
}
