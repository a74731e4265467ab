// Tangled from the chapter "timing"; edit it there.
#include "harness.h"
#include "job.h"

static int steps;

static int chains(void)
{
    return steps < 8 ? steps : 8;
}

static float churn(float x)
{
    float sum = 0;
    for (int c = 0; c < chains(); c++) {
        float value = c + 2;
        for (int s = c; s < steps; s += chains())
            value = value * x + 0.5f;
        sum += value;
    }
    return sum;
}

static Timing measure(const Lesson *cl, Job *job)
{
    char options[32];
    snprintf(options, sizeof options, "-DSTEPS=%d", steps);
    cl_program program =
        lesson_build(cl, "kernels/timing/churn.cl", options);
    cl_kernel kernel = lesson_kernel(program, "churn");
    check_lengths(cl, kernel, churn);
    job_use(cl, job, kernel);
    Timing timing = {0};
    while (timing_wants_more(&timing))
        timing_add(&timing, lesson_run(cl, kernel, 1, &job->global,
                                       &job->local));
    job_check(cl, job, churn);
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    return timing;
}

static double drain(void)
{
    Harness *h = harness_open("kernels/timing/drain.cl", NULL);
    const Lesson *cl = harness_lesson(h);
    cl_uint n = lesson_fit(cl, lesson_size(cl, 7, 1 << 19, 1 << 23), 64);
    float *in = harness_floats(h, 16 * (size_t)n, 0, 1);
    float *out = ZEROS(h, float, n);
    for (size_t i = 0; i < 16 * (size_t)n; i++)
        out[i / 4 % n] += in[i];
    Launch launch = {"drain", {n}, {harness_group(h, 256)},
                     {IN(in, 16 * (size_t)n), OUT(out, n), VALUE(n)},
                     .tolerance = 1e-5};
    double ms = harness_time(h, &launch, "drain", 68.0 * n, "GB/s",
                             "reads alone");
    harness_close(h);
    return 68e-6 * n / ms;
}

int main(void)
{
    Lesson cl = lesson_open();
    size_t n = lesson_fit(&cl, lesson_size(&cl, 100, 1 << 23, 1 << 25),
                          sizeof(float));
    Job job = job_new(&cl, n);

    // sweep
    const int dial[] = {1, 4, 16, 64, 256};
    double bandwidth = 0, peak = 0;
    for (size_t d = 0; d < COUNT_OF(dial); d++) {
        steps = dial[d];
        Timing timing = measure(&cl, &job);
        double flop = 2 * steps + chains() - 1;
        double giga_elements = n / timing_median(&timing) * 1e-6;
        bandwidth = fmax(bandwidth, 8 * giga_elements);
        peak = fmax(peak, flop * giga_elements);
        report_timing(report_name("churn@%g", flop / 8), &timing,
                      flop * n, "GFLOP/s", "n = %zu", n);
    }

    bandwidth = fmax(bandwidth, drain());
    timing_print("B = %.1f GB/s, P = %.1f GFLOP/s, ridge at %.1f "
                 "FLOP/byte\n", bandwidth, peak, peak / bandwidth);
    report_value("bandwidth", bandwidth, "GB/s");
    report_value("peak", peak, "GFLOP/s");
    report_value("ridge", peak / bandwidth, "FLOP/B");
    const double corners[] = {0.125, peak / bandwidth, 128};
    for (size_t c = 0; c < COUNT_OF(corners); c++)
        report_value(report_name("roof@%g", corners[c]),
                     fmin(peak, bandwidth * corners[c]), "GFLOP/s");
    job_free(&job);
    lesson_close(&cl);
    return 0;
}
