// Tangled from the chapter "sort"; edit it there.
#include "lesson.h"

enum { ROOM = 64 };
static const char NAME[] = "argsort";
static const cl_uint SIZES[] = {1, 13, 31, 33, 63, 64};

static void check(const Lesson *cl, cl_kernel kernel, cl_uint n)
{
    size_t group = lesson_group_size(cl, kernel, ROOM / 2);
    n = n < 2 * group ? n : 2 * group;
    cl_uint data[ROOM], want[ROOM], got[ROOM];
    for (size_t i = 0; i < ROOM; i++) {
        data[i] = host_random() % 16 * 0x11111111U;
        want[i] = got[i] = UINT32_MAX;
    }
    for (size_t i = 0; i < n; i++) {
        size_t place = 0;
        for (size_t j = 0; j < n; j++)
            place += j < i ? data[j] <= data[i] : data[j] < data[i];
        want[place] = i;
    }
    cl_mem keys = lesson_buffer(cl, n * sizeof *data, data);
    cl_mem order = lesson_buffer(cl, sizeof got, got);
    SET_ARG(kernel, 0, keys);
    SET_ARG(kernel, 1, order);
    SET_ARG(kernel, 2, n);
    size_t tile_bytes = 2 * group * sizeof(cl_ulong);
    CL_CHECK(clSetKernelArg(kernel, 3, tile_bytes, NULL));
    lesson_run(cl, kernel, 1, &group, &group);
    lesson_read(cl, order, sizeof got, got);
    check_uints(report_name("order, n = %u", n), got, want, ROOM);
    CL_CHECK(clReleaseMemObject(order));
    CL_CHECK(clReleaseMemObject(keys));
}

// check-each-size, from the chapter "scan"
int main(int argc, char **argv)
{
    if (argc != 2)
        lesson_fail("usage: %s.check ANSWER.cl", NAME);
    Lesson cl = lesson_open();
    cl_program program = lesson_build(&cl, argv[1], NULL);
    cl_kernel kernel = lesson_kernel(program, NAME);
    for (size_t s = 0; s < COUNT_OF(SIZES); s++)
        check(&cl, kernel, SIZES[s]);
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    lesson_close(&cl);
    return 0;
}
