// Tangled from the chapter "timing"; edit it there.
#include "harness.h"

static int chains(int steps)
{
    return steps < 8 ? steps : 8;
}

static float churn(float x, int steps)
{
    float sum = 0;
    for (int c = 0; c < chains(steps); c++) {
        float value = c + 2;
        for (int s = c; s < steps; s += 8)
            value = value * x + 0.5f;
        sum += value;
    }
    return sum;
}

static double measure(Harness *h, cl_uint n, int steps, Timed timed)
{
    harness_build(h, "-DSTEPS=%d", steps);
    float *in = harness_floats(h, n, -1, 1), *out = ZEROS(h, float, n);
    long every = harness_step(n, steps);
    for (long i = n - 1; i >= 0; i -= every)
        out[i] = churn(in[i], steps);
    return CHECK(h, "churn", .range = {n},
                 .group = {harness_group(h, 256)},
                 .args = {IN(in, n), OUT_SAMPLED(out, n, every),
                          VALUE(n)},
                 .tolerance = 1e-4, .timed = timed);
}

static double drain(Harness *h)
{
    harness_use(h, "kernels/timing/drain.cl", NULL);
    cl_uint n = harness_count(h, 7, 1 << 19, 1 << 23,
                              16 * sizeof(float));
    float *in = harness_floats(h, 16 * n, 0, 1);
    float *out = ZEROS(h, float, n);
    for (size_t i = 0; i < 16 * n; i++)
        out[i / 4 % n] += in[i];
    double ms = CHECK(
        h, "drain", {n}, {harness_group(h, 256)},
        {IN(in, 16 * n), OUT(out, n), VALUE(n)}, .tolerance = 1e-5,
        .timed = {"drain", 68.0 * n, "GB/s", "reads alone"});
    return 68e-6 * n / ms;
}

int main(void)
{
    Harness *h = harness_open("kernels/timing/churn.cl", NULL);
    cl_uint n = harness_count(h, 100, 1 << 23, 1 << 25, sizeof(float));

    // sweep
    double bandwidth = 0, peak = 0;
    for (int steps = 1; steps <= 256; steps *= 4) {
        double flop = 2 * steps + chains(steps) - 1, ms = 0;
        Timed timed = {.name = harness_text(h, "churn@%g", flop / 8),
                       .work = flop * n, .unit = "GFLOP/s"};
        for (Size s = {.large = {n}}; next_size(h, &s);)
            ms = measure(h, s.n, steps, timed);
        double giga_elements = n / ms * 1e-6;
        bandwidth = fmax(bandwidth, 8 * giga_elements);
        peak = fmax(peak, flop * giga_elements);
    }

    bandwidth = fmax(bandwidth, drain(h));
    timing_print("B = %.1f GB/s, P = %.1f GFLOP/s, ridge at %.1f "
                 "FLOP/byte\n", bandwidth, peak, peak / bandwidth);
    report_value("bandwidth", bandwidth, "GB/s");
    report_value("peak", peak, "GFLOP/s");
    report_value("ridge", peak / bandwidth, "FLOP/B");
    const double corners[] = {0.125, peak / bandwidth, 128};
    for (size_t c = 0; c < COUNT_OF(corners); c++)
        report_value(report_name("roof@%g", corners[c]),
                     fmin(peak, bandwidth * corners[c]), "GFLOP/s");
    return harness_close(h);
}
