// Tangled from the chapter "scan"; edit it there.
#include "scanner.h"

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

int main(void)
{
    Harness *h = harness_open("kernels/scan/scan.cl", NULL);
    size_t most = harness_count(h, 1100, 1 << 20, 1 << 25, 4);
    size_t group = lesson_size(&h->cl, 4, 256, 256);
    for (size_t v = 0; v < COUNT_OF(SCANS); v++) {
        // try-a-version
        Scanner s = new_scanner(h, v, most, group);
        size_t t = s.tile;
        Size size = {{most}, .awkward = {{1}, {1031}, {t - 1}, {t}, {t + 1},
                                         {t * t}, {t * t + 1}}};
        while (next_size(h, &size)) {
            cl_uint n = size.n < most ? size.n : most;
            Rounds r = trial(h, n, SCANS[v].name);
            while (next_round(h, &r))
                scan(&s, r.buffer[0], r.buffer[1], n, 0);
        }
    }
    cl_uint *in = harness_uints(h, most, 0, UINT32_MAX);
    cl_uint *out = ZEROS(h, cl_uint, most);
    Timing loop = {0};
    while (timing_lap(&loop))
        scan_on_host(in, out, most);
    report_timing("loop", &loop, 8.0 * most, "GB/s", "n = %zu", most);
    return harness_close(h);
}
