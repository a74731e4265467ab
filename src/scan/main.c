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

static const char *const NAMES[] = {"hillis", "blelloch", "runs"};
enum { VERSIONS = COUNT_OF(NAMES) };

int main(void)
{
    Lesson cl = lesson_open();
    size_t n = lesson_fit(&cl, lesson_size(&cl, 1100, 1 << 20, 1 << 25),
                          sizeof(cl_uint));
    size_t bytes = n * sizeof(cl_uint);
    cl_uint *data = host_alloc(n, sizeof *data);
    cl_uint *want = host_alloc(n, sizeof *want);
    cl_uint *got = host_alloc(n, sizeof *got);
    for (size_t i = 0; i < n; i++)
        data[i] = host_random();
    Timing loop = {0};
    while (timing_wants_more(&loop)) {
        double start = timing_now_ms();
        scan_on_host(data, want, n);
        timing_add(&loop, timing_now_ms() - start);
    }

    // try-each-version
    cl_program program = lesson_build(&cl, "kernels/scan/scan.cl", NULL);
    cl_mem in = lesson_buffer(&cl, bytes, data);
    cl_mem out = lesson_buffer(&cl, bytes, NULL);
    size_t group = lesson_size(&cl, 4, 256, 256);
    for (int v = 0; v < VERSIONS; v++) {
        Scanner scanner = scanner_open(&cl, program, v, n, group);

        // check-the-lengths
        size_t tile = scanner.group * scanner.per_item;
        const size_t lengths[] = {1,        1031,        tile - 1,        tile,
                                  tile + 1, tile * tile, tile * tile + 1, n};
        for (size_t k = 0; k < COUNT_OF(lengths); k++) {
            size_t length = lengths[k] < n ? lengths[k] : n;
            memset(got, 0xff, length * sizeof *got);
            lesson_write(&cl, out, length * sizeof *got, got);
            scan(&scanner, in, out, length, 0);
            lesson_read(&cl, out, length * sizeof *got, got);
            check_uints(NAMES[v], got, want, length);
        }

        // time-the-scan
        Timing timing = {0};
        while (timing_wants_more(&timing)) {
            double start = timing_now_ms();
            scan(&scanner, in, out, n, 0);
            CL_CHECK(clFinish(cl.queue));
            timing_add(&timing, timing_now_ms() - start);
        }
        report_timing(NAMES[v], &timing, 2.0 * bytes, "GB/s", "n = %zu", n);
        scanner_close(&scanner);
    }
    CL_CHECK(clReleaseMemObject(out));
    CL_CHECK(clReleaseMemObject(in));
    CL_CHECK(clReleaseProgram(program));

    report_timing("loop", &loop, 2.0 * bytes, "GB/s", "n = %zu", n);
    lesson_close(&cl);
    free(got);
    free(want);
    free(data);
    return 0;
}
