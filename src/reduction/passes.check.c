// Tangled from the chapter "reduction"; edit it there.
#include "answer.h"

float sum_of(const Lesson *cl, cl_kernel tree, cl_mem data, cl_uint n,
             size_t group);
static size_t bytes_read;

int main(void)
{
    Lesson cl = lesson_open();
    cl_program p = lesson_build(&cl, "kernels/reduction/reduce.cl", NULL);
    for (cl_uint n = 1; n < 2000; n = n * 4 + 4, bytes_read = 0) {
        cl_kernel tree = lesson_kernel(p, "reduce_v1_tree");
        size_t group = lesson_group_size(&cl, tree, n % 3 ? 8 : 16);
        if (group < 2)
            lesson_skip("needs work-groups of at least 2");
        float x[2000], after[2000], want = 0;
        for (cl_uint i = 0; i < n; i++)
            want += x[i] = 1 + host_random() % 9;
        cl_mem data = lesson_buffer(&cl, 4 * n, x);
        float got = sum_of(&cl, tree, data, n, group);
        check_that(got == want, "%u elements gave %g, not %g", n, got, want);
        check_that(bytes_read == 4, "%zu bytes were read back", bytes_read);
        lesson_read(&cl, data, 4 * n, after);
        check_that(memcmp(x, after, 4 * n) == 0, "data was changed");
        clReleaseMemObject(data), clReleaseKernel(tree);
    }
    clReleaseProgram(p);
    answer_close(&cl);
    return 0;
}

#undef lesson_read
#define lesson_read(cl, mem, n, to) lesson_read(cl, mem, (bytes_read += (n), n), to)
#define clEnqueueReadBuffer(q, mem, blocks, at, n, ...) \
    clEnqueueReadBuffer(q, mem, blocks, at, (bytes_read += (n), n), __VA_ARGS__)
