// Tangled from the chapter "atomics"; edit it there.
#include "lesson.h"

enum { BINS = 256, VERSIONS = 3, PRIVATE = 2 };
static const char *const names[VERSIONS] = {
    "histogram_v1_global", "histogram_v2_local",
    "histogram_v3_private"};

static size_t group_count(const Lesson *cl)
{
    if (cl->is_simulator)
        return 3;
    return 8 * lesson_device_number(cl->device,
                                    CL_DEVICE_MAX_COMPUTE_UNITS);
}

static double count(const Lesson *cl, cl_kernel kernel, size_t local,
                    cl_mem data, cl_mem bins, cl_uint n)
{
    static const cl_uint zeros[BINS];
    lesson_write(cl, bins, sizeof zeros, zeros);
    SET_ARG(kernel, 0, data);
    SET_ARG(kernel, 1, bins);
    SET_ARG(kernel, 2, n);
    size_t global = group_count(cl) * local;
    return lesson_run(cl, kernel, 1, &global, &local);
}

static void try_input(const Lesson *cl, const cl_kernel *kernels,
                      cl_uint n, bool flat, bool timed)
{
    uint8_t *bytes = host_alloc(n, 1);
    cl_uint got[BINS], want[BINS] = {0};
    for (size_t i = 0; i < n; i++) {
        bytes[i] = flat ? 255 : host_random() >> 24;
        want[bytes[i]]++;
    }
    cl_mem data = lesson_buffer(cl, n, bytes);
    cl_mem bins = lesson_buffer(cl, sizeof got, NULL);
    for (int v = 0; v < VERSIONS; v++) {
        cl_kernel kernel = kernels[v];
        size_t local =
            v == PRIVATE ? 1 : lesson_group_size(cl, kernel, 256);
        count(cl, kernel, local, data, bins, n);
        lesson_read(cl, bins, sizeof got, got);
        check_uints(names[v], got, want, BINS);
        if (!timed)
            continue;
        Timing timing = {0};
        while (timing_wants_more(&timing))
            timing_add(&timing,
                       count(cl, kernel, local, data, bins, n));
        report_timing(report_name("%s-%s", strrchr(names[v], '_') + 1,
                                  flat ? "flat" : "random"),
                      &timing, n, "GB/s", "n = %u", n);
    }
    CL_CHECK(clReleaseMemObject(bins));
    CL_CHECK(clReleaseMemObject(data));
    free(bytes);
}

int main(void)
{
    Lesson cl = lesson_open();
    cl_program program =
        lesson_build(&cl, "kernels/atomics/histogram.cl", NULL);
    cl_kernel kernels[VERSIONS];
    for (int v = 0; v < VERSIONS; v++)
        kernels[v] = lesson_kernel(program, names[v]);
    cl_uint n = lesson_size(&cl, 2048, 1 << 21, 1 << 25);
    const cl_uint sizes[] = {1, 255, 257, 1031, n};
    for (int flat = 0; flat < 2; flat++)
        for (size_t s = 0; s < COUNT_OF(sizes); s++)
            try_input(&cl, kernels, sizes[s], flat, sizes[s] == n);
    for (int v = 0; v < VERSIONS; v++)
        CL_CHECK(clReleaseKernel(kernels[v]));
    CL_CHECK(clReleaseProgram(program));
    lesson_close(&cl);
    return 0;
}
