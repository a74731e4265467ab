// Tangled from the chapter "reduction"; edit it there.
#include "lesson.h"

typedef struct {
    cl_kernel kernel;
    size_t local, per_item;
    double kernel_ms;
} Reducer;

static cl_uint pass(const Lesson *cl, Reducer *r, cl_mem in, cl_mem out,
                    cl_uint n)
{
    size_t per_group = r->local * r->per_item;
    size_t groups = (n + per_group - 1) / per_group;
    size_t global = groups * r->local;
    SET_ARG(r->kernel, 0, in);
    SET_ARG(r->kernel, 1, out);
    SET_ARG(r->kernel, 2, n);
    CL_CHECK(
        clSetKernelArg(r->kernel, 3, r->local * sizeof(float), NULL));
    r->kernel_ms += lesson_run(cl, r->kernel, 1, &global, &r->local);
    return groups;
}

static float reduce(const Lesson *cl, Reducer *r, cl_mem in, cl_uint n,
                    const cl_mem spare[2])
{
    if (r->local == 1)
        lesson_skip("groups of one would never finish");
    r->kernel_ms = 0;
    int turn = 0;
    do {
        n = pass(cl, r, in, spare[turn], n);
        in = spare[turn];
        turn = 1 - turn;
    } while (n > 1);
    float result;
    lesson_read(cl, in, sizeof result, &result);
    return result;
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

enum { VERSIONS = 3, PER_ITEM = 32 };
static const char *const kernels[VERSIONS] = {
    "reduce_v1_tree", "reduce_v2_interleaved", "reduce_v3_consecutive"};

typedef struct {
    Reducer version[VERSIONS];
    cl_mem in, spare[2];
    size_t spare_bytes;
    float *x;
} Bench;

static void check(const Lesson *cl, Bench *b, cl_uint n, bool maximum)
{
    float want = make_case(b->x, n, maximum), poison = 1e30f;
    lesson_write(cl, b->in, n * sizeof(float), b->x);
    for (int v = 0; v < VERSIONS; v++) {
        for (int s = 0; s < 2; s++)
            CL_CHECK(clEnqueueFillBuffer(
                cl->queue, b->spare[s], &poison, sizeof poison, 0,
                b->spare_bytes, 0, NULL, NULL));
        float got = reduce(cl, &b->version[v], b->in, n, b->spare);
        check_floats(report_name("%s, n = %u", kernels[v], n), &got,
                     &want, 1, 0);
    }
}

static void time_all(const Lesson *cl, Bench *b, cl_uint n)
{
    for (int v = 0; v < VERSIONS; v++) {
        Timing timing = {0};
        while (timing_wants_more(&timing)) {
            reduce(cl, &b->version[v], b->in, n, b->spare);
            timing_add(&timing, b->version[v].kernel_ms);
        }
        report_timing(strrchr(kernels[v], '_') + 1, &timing,
                      4.0 * n, "GB/s", "n = %u", n);
    }
}

static void compare_rounding(const Lesson *cl, Bench *b, cl_uint n)
{
    // compare-rounding
    float *x = host_random_floats(n, 0, 1), chain = 0;
    double exact = 0;
    for (size_t i = 0; i < n; i++) {
        chain += x[i];
        exact += x[i];
    }
    lesson_write(cl, b->in, n * sizeof(float), x);
    float tree = reduce(cl, &b->version[0], b->in, n, b->spare);
    float want = exact;
    check_floats("fractions", &tree, &want, 1, 1e-5);
    report_text("chain_error", "%.1e", fabs(chain - exact) / exact);
    report_text("tree_error", "%.1e", fabs(tree - exact) / exact);
    free(x);
}

static void try_operation(const Lesson *cl, cl_uint n, bool maximum)
{
    cl_program program = lesson_build(cl, "kernels/reduction/reduce.cl",
                                      maximum ? "-DMAXIMUM" : NULL);
    Bench b = {.x = host_alloc(n, sizeof(float))};
    for (int v = 0; v < VERSIONS; v++) {
        cl_kernel kernel = lesson_kernel(program, kernels[v]);
        size_t local = lesson_group_size(cl, kernel, 256);
        b.version[v] = (Reducer){kernel, local, v ? PER_ITEM : 1, 0};
        size_t bytes = round_up(n, local) / local * sizeof(float);
        if (bytes > b.spare_bytes)
            b.spare_bytes = bytes;
    }
    b.in = lesson_buffer(cl, n * sizeof(float), NULL);
    for (int s = 0; s < 2; s++)
        b.spare[s] = lesson_buffer(cl, b.spare_bytes, NULL);
    const cl_uint sizes[] = {1, 100, 255, 257, 1031, n};
    for (size_t s = 0; s < COUNT_OF(sizes); s++)
        check(cl, &b, sizes[s], maximum);
    printf("%s: every version is exact\n", maximum ? "maximum" : "sum");
    if (!maximum) {
        time_all(cl, &b, n);
        compare_rounding(cl, &b, n);
    }
    for (int s = 0; s < 2; s++)
        CL_CHECK(clReleaseMemObject(b.spare[s]));
    CL_CHECK(clReleaseMemObject(b.in));
    for (int v = 0; v < VERSIONS; v++)
        CL_CHECK(clReleaseKernel(b.version[v].kernel));
    CL_CHECK(clReleaseProgram(program));
    free(b.x);
}

int main(void)
{
    Lesson cl = lesson_open();
    size_t wanted = lesson_size(&cl, 2048, 1 << 22, 1 << 26);
    cl_uint n = lesson_fit(&cl, wanted, sizeof(float)) + 1;
    try_operation(&cl, n, true);
    try_operation(&cl, n, false);
    lesson_close(&cl);
    return 0;
}
