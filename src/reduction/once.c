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

int main(int argc, char **argv)
{
    if (argc != 3)
        lesson_fail("usage: once COUNT GROUP_SIZE");
    cl_uint n = host_parse_number(argv[1], 1, 1024);
    size_t local = host_parse_number(argv[2], 1, 1024);
    Lesson cl = lesson_open();
    cl_program program =
        lesson_build(&cl, "kernels/reduction/reduce.cl", NULL);
    Reducer r = {lesson_kernel(program, "reduce_v1_tree"), local, 1, 0};
    if (local > lesson_group_size(&cl, r.kernel, 1024))
        lesson_skip("groups of %zu are too large here", local);
    float ones[1024], got[1024] = {0}, want[1024] = {0};
    for (size_t i = 0; i < n; i++) {
        ones[i] = 1;
        want[i / local] += 1;
    }
    size_t out_bytes = round_up(n, local) / local * sizeof(float);
    cl_mem in = lesson_buffer(&cl, n * sizeof(float), ones);
    cl_mem out = lesson_buffer(&cl, out_bytes, got);
    cl_uint groups = pass(&cl, &r, in, out, n);
    lesson_read(&cl, out, out_bytes, got);
    printf("%u ones in groups of %zu:", n, local);
    for (size_t g = 0; g < groups; g++)
        printf(" %g", got[g]);
    printf("\n");
    check_floats("sums", got, want, groups, 0);

    // release-one-pass
    CL_CHECK(clReleaseMemObject(out));
    CL_CHECK(clReleaseMemObject(in));
    CL_CHECK(clReleaseKernel(r.kernel));
    CL_CHECK(clReleaseProgram(program));
    lesson_close(&cl);

    return 0;
}
