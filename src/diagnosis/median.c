// Tangled from the chapter "diagnosis"; edit it there.
#include "harness.h"

int main(int argc, char **argv)
{
    const char *path = "kernels/diagnosis/median.cl";
    Harness *h = harness_open(path, NULL);
    if (host_choose(argc, argv, "time|report")) {
        if (!lesson_ptx_version(h->cl.device))
            lesson_skip_device("needs NVIDIA's compiler");

        // ask-the-compiler
        cl_program program =
            OWN(h, lesson_build(&h->cl, path, "-cl-nv-verbose"));
        static char log[1 << 16];
        CL_CHECK(clGetProgramBuildInfo(program, h->cl.device,
                                       CL_PROGRAM_BUILD_LOG, sizeof log, log,
                                       NULL));
        size_t size;
        CL_CHECK(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size,
                                  &size, NULL));
        char *ptx = ZEROS(h, char, size + 1);
        CL_CHECK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof ptx,
                                  &ptx, NULL));

        // print-what-matters
        for (char *at = strtok(log, "\n"); at; at = strtok(NULL, "\n"))
            if (strstr(at, "properties") || strstr(at, "stack frame"))
                puts(at);
        int shown = 0;
        for (char *at = strtok(ptx, "\n"); at; at = strtok(NULL, "\n"))
            if (strstr(at, ".entry") || (strstr(at, ".local") && shown++ < 3))
                puts(at);

        return harness_close(h);
    }
    cl_uint n = lesson_size(&h->cl, 257, 100003, 2000003);
    float *in = harness_floats(h, n + 24, 0, 1);
    float *median = ZEROS(h, float, n), *largest = ZEROS(h, float, n);
    for (cl_uint i = 0; i < n; i++) {
        float window[25];
        host_sort_floats(memcpy(window, in + i, sizeof window), 25);
        median[i] = window[12];
        largest[i] = window[24];
    }
    const char *names[] = {"median_v1", "only_loads", "median_v2"};
    for (size_t v = 0; v < COUNT_OF(names); v++) {
        const float *want = v == 1 ? largest : median;
        CHECK(h, names[v], {n}, {harness_group(h, 256)},
              {IN(in, n + 24), OUT(want, n), VALUE(n)},
              .timed = {names[v], .size = "25 wide"});
    }
    return harness_close(h);
}
