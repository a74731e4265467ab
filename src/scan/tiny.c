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

int main(int argc, char **argv)
{
    enum { MOST = 64 };
    cl_uint n = argc - 3, in[MOST], got[MOST], want[MOST], v = 0;
    while (argc > 1 && v < VERSIONS && strcmp(argv[1], NAMES[v]) != 0)
        v++;
    if (argc < 4 || n > MOST || v == VERSIONS)
        lesson_fail("usage: tiny hillis|blelloch|runs GROUP NUMBER... "
                    "(up to %d numbers)", MOST);
    size_t group = host_parse_number(argv[2], 2, 256);
    for (size_t i = 0; i < n; i++)
        in[i] = host_parse_number(argv[i + 3], 0, 999);

    // scan-once
    Lesson cl = lesson_open();
    cl_program program = lesson_build(&cl, "kernels/scan/scan.cl", NULL);
    Scanner scanner = scanner_open(&cl, program, v, n, group);
    cl_mem data = lesson_buffer(&cl, n * sizeof *in, in);
    scan(&scanner, data, data, n, 0);
    lesson_read(&cl, data, n * sizeof *got, got);
    CL_CHECK(clReleaseMemObject(data));
    scanner_close(&scanner);
    CL_CHECK(clReleaseProgram(program));
    lesson_close(&cl);

    for (size_t i = 0; i < n; i++)
        printf("%u%c", got[i], i + 1 < n ? ' ' : '\n');
    scan_on_host(in, want, n);
    check_uints(NAMES[v], got, want, n);
    return 0;
}
