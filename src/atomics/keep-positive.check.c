// Tangled from the chapter "atomics"; edit it there.
#include "lesson.h"

#define KERNEL "keep_positive"

static int ascending(const void *a, const void *b)
{
    return *(const int32_t *)a - *(const int32_t *)b;
}

static void check(const Lesson *cl, cl_kernel kernel, cl_uint n)
{
    size_t local = lesson_group_size(cl, kernel, 64);
    size_t room = round_up(n, local), bytes = room * sizeof(int32_t);
    int32_t *x = host_alloc(bytes, 1), *got = host_alloc(bytes, 1);
    int32_t *want = host_alloc(bytes, 1);
    cl_uint count = 0, kept = 0;
    for (size_t i = 0; i < room; i++) {
        x[i] = i < n ? (int32_t)(host_random() >> 26) - 32 : 99;
        if (i < n && x[i] > 0)
            want[kept++] = x[i];
    }
    cl_mem buffers[] = {lesson_buffer(cl, bytes, x),
                        lesson_buffer(cl, bytes, got),
                        lesson_buffer(cl, sizeof count, &count)};
    for (int k = 0; k < 3; k++)
        SET_ARG(kernel, k, buffers[k]);
    SET_ARG(kernel, 3, n);
    lesson_run(cl, kernel, 1, &room, &local);
    lesson_read(cl, buffers[1], bytes, got);
    lesson_read(cl, buffers[2], sizeof count, &count);
    check_uints(report_name("count, n = %u", n), &count, &kept, 1);
    qsort(got, kept, sizeof *got, ascending);
    qsort(want, kept, sizeof *want, ascending);
    check_ints(report_name("sorted out, n = %u", n), got, want, room);
    for (int k = 0; k < 3; k++)
        CL_CHECK(clReleaseMemObject(buffers[k]));
    free(want);
    free(got);
    free(x);
}

static const cl_uint sizes[] = {1, 63, 65, 1031};

// checker-main, from the chapter "reduction"
int main(int argc, char **argv)
{
    if (argc != 2)
        lesson_fail("usage: %s ANSWER.cl", argv[0]);
    Lesson cl = lesson_open();
    cl_program program = lesson_build(&cl, argv[1], NULL);
    cl_kernel kernel = lesson_kernel(program, KERNEL);
    for (size_t s = 0; s < COUNT_OF(sizes); s++)
        check(&cl, kernel, sizes[s]);
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    lesson_close(&cl);
    return 0;
}
