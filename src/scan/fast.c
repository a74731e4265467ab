// Tangled from the chapter "scan"; edit it there.
#include "fast.h"

static void scan_on_host(const cl_uint *in, cl_uint *out, size_t n)
{
    cl_uint sum = 0;
    for (size_t i = 0; i < n; i++) {
        out[i] = sum;
        sum += in[i];
    }
}

// A scan of n random numbers, and the name of its timing.
static Rounds trial(Harness *h, cl_uint n, const char *name)
{
    cl_uint *in = harness_uints(h, n, 0, UINT32_MAX);
    cl_uint *out = ZEROS(h, cl_uint, n);
    scan_on_host(in, out, n);
    const char *size = harness_text(h, "n = %u", n);
    return (Rounds){{IN(in, n), OUT(out, n)},
                    .timed = {name, 8.0 * n, "GB/s", size}};
}

int main(int argc, char **argv)
{
    bool chained = host_choose(argc, argv, "portable|chained");
    Harness *h = harness_open(NULL, NULL);
    if (chained)
        harness_require_ptx(h, 80, true);
    size_t most = harness_count(h, 1100, 1 << 20, 1 << 25, 4);
    FastScan f;
    CL_CHECK(fast_scan_open(&f, h->cl.queue, most, chained));
    Size s = {{most}, .awkward = {{1}, {1023}, {1025}, {1031}, {f.tile},
                                  {f.tile + 1}, {33 * f.tile + 1}}};
    while (next_size(h, &s)) {
        cl_uint n = s.n < most ? s.n : most;
        Rounds r = trial(h, n, chained ? "chained" : "portable");
        while (next_round(h, &r))
            CL_CHECK(fast_scan(&f, r.buffer[0], r.buffer[1], n));
    }
    fast_scan_close(&f);
    return harness_close(h);
}
