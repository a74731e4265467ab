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

int main(int argc, char **argv)
{
    cl_uint n = argc > 1 ? host_parse_number(argv[1], 1, 1 << 24) : 100;
    float *ones = host_alloc(n, sizeof(float));
    for (size_t i = 0; i < n; i++)
        ones[i] = 1;
    Lesson cl = lesson_open();
    cl_program program =
        lesson_build(&cl, "kernels/reduction/reduce.cl", NULL);
    cl_kernel kernel = lesson_kernel(program, "reduce_v1_tree");
    Reducer r = {kernel, lesson_group_size(&cl, kernel, 8), 1, 0};
    cl_mem in = lesson_buffer(&cl, n * sizeof(float), ones);
    size_t room = round_up(n, r.local) / r.local * sizeof(float);
    cl_mem spare[2] = {lesson_buffer(&cl, room, NULL),
                       lesson_buffer(&cl, room, NULL)};
    float sum = reduce(&cl, &r, in, n, spare), want = n;
    printf("the sum of %u ones is %.0f\n", n, sum);
    check_floats("sum", &sum, &want, 1, 0);
    CL_CHECK(clReleaseMemObject(spare[1]));
    CL_CHECK(clReleaseMemObject(spare[0]));
    CL_CHECK(clReleaseMemObject(in));
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    lesson_close(&cl);
    free(ones);
    return 0;
}
