// Tangled from the chapter "half"; edit it there.
#include "half.h"

static float decode(cl_half bits)
{
    int exponent = bits >> 10 & 31, fraction = bits & 1023;
    float size = exponent ? ldexpf(1024 + fraction, exponent - 25)
                          : ldexpf(fraction, -24);
    if (exponent == 31)
        size = fraction ? NAN : INFINITY;
    return bits >> 15 ? -size : size;
}

static void check(const Lesson *cl, cl_kernel kernel, cl_uint n)
{
    enum { ROOM = 1088 };
    cl_half bits[ROOM];
    float got[ROOM], want[ROOM], factor = n % 4 == 1 ? 2.5f : -7;
    for (size_t i = 0; i < ROOM; i++) {
        bits[i] = host_random() % 0x7c00 | (i % 2) << 15;
        want[i] = decode(bits[i]);
        if (i < n)
            want[i] = round_to_half(
                fmaxf(-65504, fminf(factor * want[i], 65504)));
    }
    cl_mem data = lesson_buffer(cl, sizeof bits, bits);
    SET_ARG(kernel, 0, data);
    SET_ARG(kernel, 1, factor);
    SET_ARG(kernel, 2, n);
    size_t global = n, local = lesson_group_size(cl, kernel, 64);
    lesson_run(cl, kernel, 1, &global, &local);
    lesson_read(cl, data, sizeof bits, bits);
    for (size_t i = 0; i < ROOM; i++)
        got[i] = decode(bits[i]);
    check_floats(report_name("data, n = %u", n), got, want, ROOM, 0);
    CL_CHECK(clReleaseMemObject(data));
}

#define KERNEL_NAME "gain"

int main(int argc, char **argv)
{
    if (argc != 2)
        lesson_fail("usage: %s ANSWER.cl", argv[0]);
    Lesson cl = lesson_open();
    cl_program program = lesson_build(&cl, argv[1], NULL);
    cl_kernel kernel = lesson_kernel(program, KERNEL_NAME);
    const cl_uint sizes[] = {1, 63, 65, 1031};
    for (size_t s = 0; s < COUNT_OF(sizes); s++)
        check(&cl, kernel, sizes[s]);
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    lesson_close(&cl);
    return 0;
}
