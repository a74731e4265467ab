// Tangled from the chapter "scan"; edit it there.
#include "scanner.h"

static void compact(const Scanner *scanner, cl_program program,
                    cl_uint n, cl_uint limit)
{
    const Lesson *cl = scanner->cl;
    size_t bytes = n * sizeof(cl_uint);
    cl_uint *data = host_alloc(n, sizeof *data), expected = 0;
    cl_uint *want = host_alloc(n, sizeof *want);
    cl_uint *got = host_alloc(n, sizeof *got);
    for (size_t i = 0; i < n; i++) {
        data[i] = 1 + host_random() % 1000;
        if (data[i] < limit)
            want[expected++] = data[i];
    }

    // prepare-to-compact
    cl_mem in = lesson_buffer(cl, bytes, data);
    cl_mem places = lesson_buffer(cl, bytes, NULL);
    cl_mem out = lesson_buffer(cl, bytes, got);
    cl_mem count = lesson_buffer(cl, sizeof(cl_uint), &(cl_uint){~0U});
    cl_kernel flag = lesson_kernel(program, "flag");
    cl_kernel scatter = lesson_kernel(program, "scatter");
    cl_kernel both[] = {flag, scatter};
    for (size_t k = 0; k < COUNT_OF(both); k++) {
        SET_ARG(both[k], 0, in);
        SET_ARG(both[k], 1, places);
        SET_ARG(both[k], 2, n);
        SET_ARG(both[k], 3, limit);
    }
    SET_ARG(scatter, 4, out);
    SET_ARG(scatter, 5, count);

    // flag-scan-scatter
    enqueue(cl, flag, n, lesson_group_size(cl, flag, 256));
    scan(scanner, places, places, n, 0);
    enqueue(cl, scatter, n, lesson_group_size(cl, scatter, 256));
    cl_uint kept = 0;
    lesson_read(cl, count, sizeof kept, &kept);
    lesson_read(cl, out, bytes, got);

    check_uints("count", &kept, &expected, 1);
    check_uints("survivors", got, want, n);
    printf("%4u of %4u are below %u, in order\n", kept, n, limit);

    // finish-compacting
    CL_CHECK(clReleaseKernel(scatter));
    CL_CHECK(clReleaseKernel(flag));
    CL_CHECK(clReleaseMemObject(count));
    CL_CHECK(clReleaseMemObject(out));
    CL_CHECK(clReleaseMemObject(places));
    CL_CHECK(clReleaseMemObject(in));
    free(got);
    free(want);
    free(data);
}

int main(void)
{
    Lesson cl = lesson_open();
    cl_program scans = lesson_build(&cl, "kernels/scan/scan.cl", NULL);
    cl_program program =
        lesson_build(&cl, "kernels/scan/compact.cl", NULL);
    Scanner scanner = scanner_open(&cl, scans, SCAN_RUNS, 4099, 256);
    compact(&scanner, program, 1, 1001);
    compact(&scanner, program, 2047, 1);
    compact(&scanner, program, 2049, 1001);
    compact(&scanner, program, 4099, 250);
    scanner_close(&scanner);
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseProgram(scans));
    lesson_close(&cl);
    return 0;
}
